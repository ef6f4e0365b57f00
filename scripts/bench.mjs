// Runs every benchmark in scripts/bench, or those named: `npm run bench -- grid`.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensurePackages, root, runNode } from "./programs.mjs";

const folder = join(root, "scripts", "bench");
const all = readdirSync(folder).flatMap((file) => file.match(/^(.+)\.mjs$/)?.[1] ?? []);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark named ${unknown}. There are: ${all.join(", ")}.`);
  process.exit(2);
}

await ensurePackages();
for (const name of asked.length ? asked : all) await runNode(join(folder, `${name}.mjs`));
