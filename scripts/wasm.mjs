// Builds the wasm modules with wasm-pack. Cargo decides what is out of date.

import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ensurePackages, progress, root, run, runPackage } from "./programs.mjs";
import { ensureCompilers, ensureWasmTools, WASM_TARGET, withOnPath } from "./toolchain.mjs";

const CRATES = {
  editor: "wasm-editor",
  player: "wasm-player",
  files: "wasm-files",
  grid: "wasm-grid",
  bench: "bench",
};

/** What Rust's wasm target uses. wasm-opt accepts only what it is told of. */
const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue"];

/** A panic's message names its source file, which would put the builder's home folder into a published site. */
const WITHOUT_HOME = `target.${WASM_TARGET}.rustflags=${JSON.stringify([
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
])}`;

/** Where a module goes. The quick builds are apart, so that `npm start` and `npm test` never undo each other. */
export const folderOf = (name, quick) => join(root, "pkg", ...(quick ? ["quick", name] : [name]));

let prepared;
let tools;
let compiling = Promise.resolve();

/**
 * Builds a module unless it is up to date. A quick one has no link-time optimisation and no wasm-opt.
 * Modules compile in the order asked for, while tools are installed and earlier modules are optimised.
 */
export async function buildModule(name, { quick = false } = {}) {
  prepared ??= ensureCompilers().then(ensurePackages);
  await prepared;
  tools ??= ensureWasmTools();

  const profile = quick ? "wasm-quick" : ["player", "grid"].includes(name) ? "wasm-player" : "wasm";
  const path = join(root, "crates", CRATES[name]);
  const folder = folderOf(name, quick);
  const cargoOptions = ["--locked", ...(quick ? [] : ["--config", WITHOUT_HOME])];
  const stampFile = join(folder, "built-from");

  compiling = compiling.then(async () => {
    progress(`Compiling the ${name} module.`);
    const artifact = await compile(path, ["--profile", profile, ...cargoOptions]);
    const toolFolder = await tools;
    const stamp = [artifact, import.meta.filename, toolFolder].map((file) => statSync(file).mtimeMs).join();
    if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return undefined;

    progress(`Writing the ${name} module's bindings.`);
    rmSync(stampFile, { force: true });
    const options = [
      ...["--log-level", "warn", "build", path, "--target", "web", "--mode", "no-install", "--no-pack"],
      ...["--no-opt", "--out-dir", folder, "--out-name", "noisebox", "--profile", profile],
      ...["--", "--quiet", ...cargoOptions],
    ];
    await run(join(toolFolder, "wasm-pack"), options, { env: withOnPath(toolFolder) });
    return stamp;
  });
  const stamp = await compiling;
  if (!stamp) return;
  await writeFactory(folder);
  if (!quick) await optimise(name, join(folder, "noisebox_bg.wasm"));
  writeFileSync(stampFile, stamp);
}

/** Compiles as wasm-pack will, and returns the path of the result. */
async function compile(path, options) {
  const format = "--message-format=json-render-diagnostics";
  const messages = await run("cargo", ["build", "--lib", "--target", WASM_TARGET, format, ...options], {
    cwd: path,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const files = messages.match(/^\{.*/gm).flatMap((line) => JSON.parse(line).filenames ?? []);
  return files.findLast((file) => file.endsWith(".wasm"));
}

/** wasm-bindgen's glue keeps its instance in module variables. Inside a function, each figure gets its own. */
async function writeFactory(folder) {
  const { build } = await import("rolldown");
  await build({
    input: join(folder, "noisebox.js"),
    output: {
      file: join(folder, "factory.js"),
      format: "iife",
      name: "bindings",
      exports: "named",
      postBanner: "export async function instantiate(compiled) {",
      postFooter: "await bindings.default({ module_or_path: compiled });\nreturn bindings;\n}",
    },
  });
  const bindings = 'Omit<typeof import("./noisebox.js"), "default" | "initSync">';
  const declaration = `export function instantiate(compiled: WebAssembly.Module): Promise<${bindings}>;\n`;
  writeFileSync(join(folder, "factory.d.ts"), declaration);
}

// Not wasm-pack's own wasm-opt step, which would hold up the next module and download an unlocked copy.
function optimise(name, file) {
  progress(`Optimising the ${name} module.`);
  const enabled = FEATURES.map((feature) => `--enable-${feature}`);
  return runPackage("binaryen", "wasm-opt", ["-Os", ...enabled, file, "-o", file]);
}
