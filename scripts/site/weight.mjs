// What a figure loads to play a scenario, from the built site's own files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** Bytes, gzipped. */
export const BUDGET = 250_000;

/** The modules that a figure asks for as it starts, besides its entry point. The last is only for a runner. */
const ON_THE_WAY = ["web/element/mount.tsx", "web/footsteps/frame-timeline.tsx"];

/** Each file and its gzipped size. Style sheets are inside the scripts. The scenario itself is not counted. */
export function weigh(output, folder) {
  const chunks = new Map(output.map((file) => [file.fileName, file]));
  const isOnTheWay = ({ moduleIds = [] }) =>
    moduleIds.some((id) => ON_THE_WAY.some((path) => id.endsWith(path)));
  const files = new Set(["noisebox.js", ...output.filter(isOnTheWay).map((file) => file.fileName)]);
  for (const name of files) {
    const { imports = [], viteMetadata } = chunks.get(name);
    for (const needed of [...imports, ...(viteMetadata?.importedAssets ?? [])]) files.add(needed);
  }
  return [...files].map((name) => [name, gzipSync(readFileSync(join(folder, name)), { level: 9 }).length]);
}
