// Opening files that belong together: a WAD, its IWAD, other WADs, patches and a demo.

import { isCrash, messageOf } from "../../../sim/errors.ts";
import { loadFileTools } from "../../../sim/files-module.ts";
import type { Stores } from "../../state/stores.ts";
import { playDemo } from "./demos.ts";
import { bytesOf, isDemo, isPatch, loadBeside, readMapFile } from "./file-contents.ts";
import { type MapList, MapsDialog } from "./maps-dialog.tsx";
import { busy, openFile, openWithTilesets, sayLeftOut } from "./opening.tsx";
import { reopen } from "./reopening.ts";
import { sourceOf } from "./source.ts";

/** The IWADs among some files, and the other WADs and archives. */
async function wadsAmong(files: File[]): Promise<{ iwads: File[]; others: File[] }> {
  const marks = await Promise.all(files.map((file) => file.slice(0, 4).text()));
  const iwads = files.filter((_, index) => marks[index] === "IWAD");
  const isOther = (file: File, index: number) =>
    /^(PWAD|PK)/.test(marks[index]) || /\.(wad|zip|pk[37]|7z|rar)$/i.test(file.name);
  return { iwads, others: files.filter((file, index) => isOther(file, index) && !iwads.includes(file)) };
}

/** The maps of each file that can be read. The others' reasons go to `leftOut`. */
async function listMaps(wads: File[], leftOut: string[]): Promise<MapList[]> {
  const lists = [];
  for (const file of wads) {
    try {
      lists.push({ file, maps: (await loadFileTools()).listMaps(await bytesOf(file)) });
    } catch (error) {
      if (isCrash(error)) throw error;
      leftOut.push(`${file.name} was not opened. ${messageOf(error)}`);
    }
  }
  return lists;
}

/** If none of them has maps, they are for the WAD that is open. */
export async function openFiles(stores: Stores, files: File[], handle?: FileSystemFileHandle): Promise<void> {
  const { layout, notices } = stores;
  const [demo, patches, { iwads, others }] = [
    files.find(isDemo),
    files.filter(isPatch),
    await wadsAmong(files),
  ];
  const wads = [...iwads, ...others];
  const used = [...wads, ...patches, ...(demo ? [demo] : [])];
  if (!used.length || (files.length === 1 && wads.length)) return openWithTilesets(stores, files, { handle });

  if (notices.current?.error) notices.dismiss();
  const { name } = demo ?? wads.at(-1) ?? patches[0];
  const leftOut = files.filter((file) => !used.includes(file)).map(({ name }) => `${name} is not used.`);
  let open: (() => Promise<void>) | undefined;
  await busy(stores, `Opening ${name}…`, `${name} was not opened.`, async () => {
    const readable = await listMaps(wads, leftOut);
    const withMaps = readable.filter(({ maps }) => maps.length);
    const added = withMaps.filter(({ file }) => !iwads.includes(file));
    const lists = added.length ? added : withMaps.slice(-1);
    const last = lists.at(-1)?.file;
    const optionsFor = (chosen?: File) => ({
      handle: chosen?.name === handle?.name ? handle : undefined,
      beside: [...readable.map(({ file }) => file).filter((file) => file !== chosen), ...patches],
      leftOut,
    });
    if (lists.length > 1 && !demo) {
      const choose = (file: File, map: string) => {
        layout.closeDialog();
        openFile(stores, file, { ...optionsFor(file), map });
      };
      return layout.openDialog(() => <MapsDialog lists={lists} onChoose={choose} />);
    }
    if (last && !demo) {
      open = () => openFile(stores, last, optionsFor(last));
      return;
    }
    if (wads.length && !readable.length) return notices.say({ text: leftOut.join(" "), error: true });
    const source = sourceOf(stores).current;
    const file = last ? await readMapFile(last, optionsFor(last).handle) : source?.file;
    if (!file)
      throw new Error(
        wads.length
          ? "None of these files has a map. Drop them together with the WAD that they are for."
          : "Open the WAD that it is for first, or drop the two together.",
      );
    await loadBeside(file, optionsFor(last).beside);
    if (demo) playDemo(stores, file, name, await bytesOf(demo));
    else if (source) reopen(stores, source, {});
    sayLeftOut(stores, leftOut);
  });
  await open?.();
}
