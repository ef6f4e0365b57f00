// Every check, the quickest first.

import { ensurePackages, run } from "./tools.mjs";

ensurePackages();
run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]);
run("biome", ["ci", "--error-on-warnings", "."]);
run("cargo", ["clippy", "--workspace", "--all-targets", "--all-features", "--", "-D", "warnings"]);
run("cargo", ["test", "--workspace", "--features", "noisebox-world/schema", "--", "--nocapture"]);
run("node", ["scripts/build.mjs"]);
run("tsc", []);
// Here, so that the browser tests which compare with it do not wait on the compiler.
run("cargo", ["build", "--bin", "noisebox"]);
run("playwright", ["test"]);
