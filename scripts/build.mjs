// Writes the static site to dist/ and the package's types to lib/, and holds a figure and the grid to their sizes.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { progress, root, runPackage } from "./programs.mjs";
import { AIM, CEILING, GRID_CEILING, weigh, weighFrom } from "./site/weight.mjs";
import { buildModule } from "./wasm.mjs";

await Promise.all(["editor", "player", "files", "grid"].map((name) => buildModule(name)));
progress("Bundling the site.");

// Only now is it sure to be installed.
const { build } = await import("vite");
const { output } = await build({ root, logLevel: "warn" });
await writeTypes();

const files = weigh(output, join(root, "dist"));
// A browser test holds this list to what a page really asks for.
writeFileSync(join(root, "target", "figure-files.json"), JSON.stringify(files.map(([name]) => name)));
report("To play a scenario, a page loads", files, AIM, CEILING);
report("noisebox/grid is", weighFrom(["grid.js"], output, join(root, "dist")), GRID_CEILING, GRID_CEILING);

function report(what, files, aim, ceiling) {
  const bytes = files.reduce((sum, [, size]) => sum + size, 0);
  const kB = (size) => `${(size / 1000).toFixed(1)} kB`;
  for (const [name, size] of files) console.log(`${kB(size).padStart(10)}  ${name}`);
  console.log(`${what} ${kB(bytes)} gzipped. The aim is ${aim / 1000} kB.`);
  if (bytes > ceiling) {
    console.error(`That is above the ceiling of ${ceiling / 1000} kB.`);
    process.exit(1);
  }
}

/** The declarations of the entry points, and the scenario format's without the classes that follow them. */
async function writeTypes() {
  const [all, lib] = [join(root, "target", "declarations"), join(root, "lib")];
  await runPackage("typescript", "tsc", ["--project", "scripts/site/tsconfig.json", "--outDir", all]);
  rmSync(lib, { recursive: true, force: true });
  mkdirSync(lib);
  const sources = {
    element: join(all, "element", "noise-box.d.ts"),
    headless: join(all, "headless", "index.d.ts"),
    types: join(all, "headless", "types.d.ts"),
    grid: join(all, "headless", "grid.d.ts"),
    "grid-types": join(all, "headless", "grid-types.d.ts"),
    format: join(root, "pkg", "player", "noisebox.d.ts"),
  };
  for (const [name, path] of Object.entries(sources)) {
    const text = readFileSync(path, "utf8")
      .replace(/(\/\*\*(?:(?!\*\/).)*\*\/\s*)?export class .*/s, "")
      .replaceAll('"../sim/types.ts"', '"./format.js"')
      .replaceAll('"./grid-types.ts"', '"./grid-types.js"')
      .replace(/"[./\w]*\/types\.ts"/g, '"./types.js"');
    writeFileSync(join(lib, `${name}.d.ts`), text);
  }
}
