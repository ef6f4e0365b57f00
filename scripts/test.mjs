// Every check, the quickest first.

import { join } from "node:path";
import { ensurePackages, progress, root, run, runNode, runPackage } from "./programs.mjs";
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

progress("Running the Rust tests.");
await cargo("test", "--locked", "--workspace", "--features", "noisebox-world/schema", "--", "--nocapture");

await runNode("scripts/build.mjs");
progress("Checking types.");
await runPackage("typescript", "tsc", []);

progress("Running the script and browser tests.");
// Here, so that the browser tests which compare with it do not wait on the compiler.
await cargo("build", "--locked", "--bin", "noisebox");
await runPackage("@playwright/test", "playwright", ["test"]);
