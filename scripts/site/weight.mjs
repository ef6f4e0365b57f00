// What a figure loads to play a scenario, from the built site's own files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** Bytes, gzipped. The aim is missed (see docs/performance.md), so the build fails only on further growth. */
export const AIM = 400_000;
export const CEILING = 660_000;

/** The same for `noisebox/grid`. */
export const GRID_CEILING = 60_000;
/** What the entry point asks for as a figure starts. Audio, a runner's frames and editing wait for the reader. */
const MOUNT = "web/element/mount.tsx";

/** Each file and its gzipped size. Style sheets are inside the scripts. The scenario itself is not counted. */
export function weigh(output, folder) {
  const mount = output.find(({ moduleIds }) => moduleIds?.some((id) => id.endsWith(MOUNT)));
  return weighFrom(["noisebox.js", mount.fileName], output, folder);
}

/** The same for some files and all that they import. */
export function weighFrom(entries, output, folder) {
  const chunks = new Map(output.map((file) => [file.fileName, file]));
  const files = new Set(entries);
  for (const name of files) {
    const { imports = [], viteMetadata } = chunks.get(name);
    for (const needed of [...imports, ...(viteMetadata?.importedAssets ?? [])]) files.add(needed);
  }
  return [...files].map((name) => [name, gzipSync(readFileSync(join(folder, name)), { level: 9 }).length]);
}
