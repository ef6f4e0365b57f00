// Writes the static site to dist/, and prints what a page loads to play a scenario.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root, run } from "./tools.mjs";

run("node", ["scripts/wasm.mjs", ...process.argv.slice(2)]);
run("vite", ["build"]);

const sizeOf = (path) => gzipSync(readFileSync(path), { level: 9 }).length;
const assets = join(root, "dist", "assets");
const script = readdirSync(assets).find((name) => /^index-.*\.js$/.test(name));
const bytes = sizeOf(join(assets, script)) + sizeOf(join(root, "pkg", "player", "noisebox_bg.wasm"));
console.log(
  `To play a scenario, a page loads ${(bytes / 1000).toFixed(1)} kB gzipped. The budget is 250 kB.`,
);
