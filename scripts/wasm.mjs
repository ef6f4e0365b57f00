// Builds the wasm modules into pkg/, unless they are up to date.
// `--dev` builds in seconds, but large and slow. Names build only those modules.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePackages, ensureWasmTools, root, run, start } from "./tools.mjs";

const modules = {
  editor: { crate: "wasm", features: ["editor"] },
  player: { crate: "wasm", features: [], small: true },
  files: { crate: "wasm-files", features: [] },
};

const dev = process.argv.includes("--dev");
const asked = Object.keys(modules).filter((name) => process.argv.includes(name));

function fingerprint() {
  const sources = readdirSync(join(root, "crates"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !/[\\/]tests[\\/]/.test(path.slice(root.length)));
  const settings = [
    "Cargo.toml",
    "Cargo.lock",
    ".cargo/config.toml",
    "scripts/wasm.mjs",
    "scripts/small.toml",
    "scripts/snip-panics.mjs",
  ];
  const hash = createHash("sha256").update(String(dev));
  for (const path of [...sources.sort(), ...settings.map((file) => join(root, file))])
    hash.update(readFileSync(path));
  return hash.digest("hex");
}

// wasm-bindgen's glue keeps its instance in module variables. Inside a function, each figure gets its own.
function wrapGlueInFactory(folder) {
  const glue = readFileSync(join(folder, "noisebox.js"), "utf8");
  const names = [...glue.matchAll(/^export (?:class|function) (\w+)/gm)].map((match) => match[1]);
  const body = glue
    .replace(/^export (?=class|function)/gm, "")
    .replace(/^export \{.*\};?$/gm, "")
    .replace(/^export default .*$/gm, "")
    .replace(/new URL\(.*import\.meta\.url\)/, "undefined");
  writeFileSync(
    join(folder, "factory.js"),
    `export async function instantiate(compiled) {\n${body}
await __wbg_init({ module_or_path: compiled });
return { ${names.join(", ")} };\n}\n`,
  );
  writeFileSync(
    join(folder, "factory.d.ts"),
    `export function instantiate(
  compiled: WebAssembly.Module,
): Promise<Omit<typeof import("./noisebox.js"), "default" | "initSync">>;\n`,
  );
}

// wasm-pack would wait for wasm-opt. Here, one module is optimised while the next one compiles.
async function optimise(folder, small) {
  const file = join(folder, "noisebox_bg.wasm");
  const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue"];
  if (small) run("node", ["scripts/snip-panics.mjs", file]);
  await start("wasm-opt", [
    ...(small ? ["-Oz", "--gufa", "-Oz", "--strip-producers", "--strip-target-features"] : ["-Os"]),
    ...features.map((name) => `--enable-${name}`),
    file,
    "-o",
    file,
  ]);
}

ensurePackages();
const current = fingerprint();
const finishing = [];
for (const name of asked.length ? asked : Object.keys(modules)) {
  // An unoptimised link drops the types of code that nothing calls, so the editor stands in for the player.
  const { crate, features, small } = modules[dev && name === "player" ? "editor" : name];
  const folder = join(root, "pkg", name);
  const stamp = join(folder, "fingerprint");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) continue;

  ensureWasmTools();
  console.log(`Building the ${name} module.`);
  rmSync(stamp, { force: true });
  run("wasm-pack", [
    ...["--log-level", "warn", "build", join("crates", crate), "--target", "web", "--mode", "no-install"],
    ...["--no-pack", "--no-opt", "--out-dir", folder, "--out-name", "noisebox"],
    ...(dev ? ["--dev"] : ["--profile", "wasm"]),
    ...["--", "--features", features.join(",")],
    ...(small ? ["--config", join(root, "scripts", "small.toml")] : []),
  ]);
  wrapGlueInFactory(folder);
  const optimised = dev ? Promise.resolve() : optimise(folder, small);
  finishing.push(optimised.then(() => writeFileSync(stamp, current)));
}
await Promise.all(finishing);
