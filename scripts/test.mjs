// Every check, the quickest first.

import { join } from "node:path";
import { ensurePackages, progress, root, run, runNode, runPackage } from "./programs.mjs";
import { missingInputs } from "./test-inputs.mjs";
import { ensureCompilers } from "./toolchain.mjs";

const cargo = (...args) => run("cargo", args);
const STRICT = ["--locked", "--all-targets", "--", "-D", "warnings"];

await ensureCompilers();
await ensurePackages();

progress("Checking formatting and lints.");
for (const workspace of [".", "fuzz", "tools"])
  await cargo("fmt", "--all", "--check", "--manifest-path", join(workspace, "Cargo.toml"));
await runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings", "."]);
await cargo("clippy", "--workspace", "--all-features", ...STRICT);
await cargo(
  "clippy",
  "--manifest-path=tools/Cargo.toml",
  "--target-dir",
  join(root, "target", "tools"),
  ...STRICT,
);
// In the workspace's own folder, where clippy has just checked most of its dependencies.
await cargo("check", "--locked", "--manifest-path=fuzz/Cargo.toml", "--target-dir", join(root, "target"));

progress("Running the Rust tests.");
const RUST_TESTS = ["test", "--locked", "--workspace", "--features", "noisebox-scenario/schema"];
const missing = missingInputs();
await cargo(...RUST_TESTS);
progress("Running the ignored Rust tests whose inputs are present.");
for (const { word, what } of missing) console.error(`Tests named *${word}* stay ignored: they need ${what}.`);
await cargo(...RUST_TESTS, "--tests", "--", "--ignored", ...missing.map(({ word }) => `--skip=${word}`));

await runNode("scripts/build.mjs");
progress("Checking types.");
await runPackage("typescript", "tsc", []);

progress("Running the script and browser tests.");
await runPackage("@playwright/test", "playwright", ["test"]);
