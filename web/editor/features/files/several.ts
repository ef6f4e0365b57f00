// Opening files that belong together: a WAD, its IWAD, its patches and a demo.

import type { Stores } from "../../state/stores.ts";
import { playDemo } from "./demos.ts";
import { bytesOf, isDemo, isPatch, loadBeside, readMapFile } from "./file-contents.ts";
import { busy, openFile, openWithTilesets } from "./opening.tsx";
import { reopen } from "./reopening.ts";
import { sourceOf } from "./source.ts";

/** The WADs and archives among some files, with any IWAD first. */
async function inLoadingOrder(files: File[]): Promise<File[]> {
  const marks = await Promise.all(files.map((file) => file.slice(0, 4).text()));
  const marked = (mark: RegExp) => files.filter((_, index) => mark.test(marks[index]));
  return [...marked(/^IWAD/), ...marked(/^(PWAD|PK)/)];
}

/** The last WAD has the maps. Without one, a demo or a patch is for the WAD that is open. */
export async function openFiles(stores: Stores, files: File[], handle?: FileSystemFileHandle): Promise<void> {
  const [demo, patches, wads] = [files.find(isDemo), files.filter(isPatch), await inLoadingOrder(files)];
  const last = wads.pop();
  const beside = [...wads, ...patches];
  const followed = last?.name === handle?.name ? handle : undefined;
  if (last && !demo) return openFile(stores, last, { handle: followed, beside });
  const { name } = demo ?? patches[0] ?? {};
  if (!name) return openWithTilesets(stores, files, { handle });
  return busy(stores, `Opening ${name}…`, `${name} was not opened.`, async () => {
    const source = sourceOf(stores).current;
    const file = last ? await readMapFile(last, followed) : source?.file;
    if (!file) throw new Error("Open the WAD that it is for first, or drop the two together.");
    await loadBeside(file, beside);
    if (demo) playDemo(stores, file, name, await bytesOf(demo));
    else if (source) reopen(stores, source, {});
  });
}
