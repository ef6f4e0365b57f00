// Finds the Rust-to-wasm tools, and installs into the user's cache any that are missing.

import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "noisebox", "tools");
process.env.PATH = [join(cache, "bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);

// npm's commands are batch files on Windows, which only a shell starts.
const shell = process.platform === "win32";

/** Runs a command in the project's root, and exits with its status if it fails. */
export function run(command, args, env = {}, stdio = "inherit") {
  const options = { cwd: root, stdio, shell, env: { ...process.env, ...env } };
  const { status, error } = spawnSync(command, args, options);
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** As `run`, but without waiting. */
export function start(command, args) {
  return new Promise((done) => {
    spawn(command, args, { cwd: root, stdio: "inherit", shell }).on("exit", (status) =>
      status === 0 ? done() : process.exit(status ?? 1),
    );
  });
}

/** What a command prints, or "" if it cannot be run. */
export function output(command, args) {
  return spawnSync(command, args, { cwd: root, encoding: "utf8", shell }).stdout?.trim() ?? "";
}

/** Installs the npm packages if this is a fresh clone. */
export function ensurePackages() {
  if (!output("wasm-opt", ["--version"]) || !output("vite", ["--version"]))
    run("npm", ["ci", "--ignore-scripts"]);
}

/** Makes sure that `run("wasm-pack", ...)` will work. */
export function ensureWasmTools() {
  if (!output("cargo", ["--version"])) {
    console.error("noisebox needs Rust. Install it from https://rustup.rs and try again.");
    process.exit(1);
  }
  ensurePackages();
  if (!output("rustup", ["target", "list", "--installed"]).includes("wasm32-unknown-unknown")) {
    run("rustup", ["target", "add", "wasm32-unknown-unknown"]);
  }

  // The command and the crate write and read one private format, so their versions must be equal.
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const [, bindgen] = lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  if (output("wasm-bindgen", ["--version"]).split(" ")[1] !== bindgen) {
    install("wasm-bindgen-cli", ["--version", bindgen, "--bin", "wasm-bindgen"]);
  }

  // Custom profiles came with 0.14.
  const [major, minor] = (output("wasm-pack", ["--version"]).match(/\d+/g) ?? [0, 0]).map(Number);
  if (major === 0 && minor < 14) install("wasm-pack", []);
}

function install(crate, args) {
  console.log(`Installing ${crate} into ${cache}. This happens once, and takes a few minutes.`);
  run("cargo", ["install", crate, ...args, "--root", cache, "--force"]);
}
