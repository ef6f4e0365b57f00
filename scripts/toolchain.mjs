// Checks Rust and Node, and puts wasm-pack and wasm-bindgen into the user's cache at the versions that are locked.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, fail, progress, root, run } from "./programs.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const RELEASES = "https://github.com/wasm-bindgen";
/** Milliseconds. A firewall may leave a request unanswered, and compiling the tools takes about as long. */
const DOWNLOAD_TIME = 60_000;
/** The platforms for which both tools have prebuilt releases. */
const TRIPLES = {
  "linux x64": "x86_64-unknown-linux-musl",
  "linux arm64": "aarch64-unknown-linux-musl",
  "darwin x64": "x86_64-apple-darwin",
  "darwin arm64": "aarch64-apple-darwin",
  "win32 x64": "x86_64-pc-windows-msvc",
};
const TOOL_SOURCES = ["Cargo.lock", "src/bin/wasm-pack.rs", "src/bin/wasm-bindgen.rs"];

const read = (...path) => readFileSync(join(root, ...path), "utf8");

export function lockedVersion(lockFile, crate) {
  return read(lockFile).match(new RegExp(`name = "${crate}"\\s+version = "(.+)"`))[1];
}

export function isOlder(version, minimum) {
  return version.localeCompare(minimum, "en", { numeric: true }) < 0;
}

/** Stops with a plain message if Node or Rust is missing or too old, and adds Rust's wasm target. */
export async function ensureCompilers() {
  const node = JSON.parse(read("package.json")).engines.node.replace(">=", "");
  if (isOlder(process.versions.node, node))
    fail(`noisebox needs Node ${node} or later, and this is ${process.versions.node}.`);

  const [, needed] = read("Cargo.toml").match(/rust-version = "(.+)"/);
  const found = (await attempt("rustc", ["--version"])).output.split(" ")[1];
  if (!found) fail("noisebox needs Rust. Install it from https://rustup.rs and try again.");
  if (isOlder(found, needed))
    fail(`noisebox needs Rust ${needed} or later, and this is ${found}. Run \`rustup update\`.`);

  const { output } = await attempt("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (existsSync(output.trim())) return;
  progress("Adding Rust's WebAssembly target.");
  await run("rustup", ["target", "add", WASM_TARGET]);
}

/** Unpacks the makers' releases into `folder`. Throws if one cannot be had, or does not run here. */
export async function downloadTools(folder, releases = RELEASES) {
  const triple = TRIPLES[`${process.platform} ${process.arch}`];
  if (!triple) throw new Error("there are none for this platform");
  const [pack, bindgen] = ["wasm-pack", "wasm-bindgen"].map((name) =>
    lockedVersion("tools/Cargo.lock", name),
  );
  mkdirSync(folder, { recursive: true });
  for (const [name, version, tag] of [
    ["wasm-pack", pack, `v${pack}`],
    ["wasm-bindgen", bindgen, bindgen],
  ]) {
    const url = `${releases}/${name}/releases/download/${tag}/${name}-${tag}-${triple}.tar.gz`;
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIME) });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    // Through a pipe, since Git's tar on Windows takes a drive letter for the name of a host.
    const input = Buffer.from(await response.arrayBuffer());
    await attempt("tar", ["-xzf", "-", "--strip-components=1"], { cwd: folder, input });
    const { output } = await attempt(join(folder, name), ["--version"]);
    if (output.split(/\s+/)[1] !== version) throw new Error(`the download is not ${name} ${version}`);
  }
}

/** Returns the folder that holds both programs. */
export async function ensureWasmTools() {
  const hash = createHash("sha256").update(TOOL_SOURCES.map((file) => read("tools", file)).join(""));
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "noisebox");
  const folder = join(cache, `tools-${hash.digest("hex").slice(0, 12)}`);
  if (existsSync(folder)) return folder;

  // The folder appears only when it is complete, so an interrupted run leaves nothing half installed.
  mkdirSync(cache, { recursive: true });
  const staging = mkdtempSync(join(cache, "installing-"));
  let programs = join(staging, "download");
  progress(`Downloading wasm-pack and wasm-bindgen into ${cache}. This happens once.`);
  try {
    await downloadTools(programs);
  } catch (error) {
    const cause = error.cause?.code ?? error.message;
    progress(`The download failed (${cause}). Compiling both from locked sources, which takes some minutes.`);
    const targets = ["--target-dir", join(root, "target", "tools")];
    await run("cargo", ["install", "--path", "tools", "--locked", "--debug", "--root", staging, ...targets], {
      // Cargo advises adding the folder to PATH, unless it is there.
      env: withOnPath(join(staging, "bin")),
    });
    programs = join(staging, "bin");
  }
  if (!existsSync(folder)) renameSync(programs, folder);
  rmSync(staging, { recursive: true, force: true });
  return folder;
}

/** The environment with a folder first on its PATH, which Windows spells in any letter case. */
export function withOnPath(folder, env = process.env) {
  const key = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  return { ...env, [key]: folder + delimiter + env[key] };
}
