// Opening files: scenarios, tile levels, and the maps in WADs, zips and PK3s.

import type { RuleSet, Settings } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";
import { loadBeside, type OpenedFile, readMapFile, textOf } from "./file-contents.ts";
import { isLevel, openLevel, withoutCompanions } from "./levels.tsx";
import { MapsDialog } from "./maps-dialog.tsx";
import { readSource, sourceOf } from "./source.ts";

interface OpenOptions {
  /** The map to show, without asking. */
  map?: string;
  /** The file on disk, to follow. */
  handle?: FileSystemFileHandle;
  /** The IWAD, other WADs and patches to load with it. */
  beside?: File[];
}

/** Lets the page paint its busy message before the work blocks it. */
export async function busy(
  { layout, notices }: Stores,
  waiting: string,
  failure: string,
  work: () => Promise<void> | void,
) {
  layout.waiting.value = waiting;
  try {
    await new Promise((resolve) => setTimeout(resolve, 20));
    await work();
  } catch (error) {
    notices.fail(error, failure);
  } finally {
    layout.waiting.value = undefined;
  }
}

/** One file, or a Tiled map with its tilesets. */
export async function openWithTilesets(stores: Stores, files: File[], options?: OpenOptions): Promise<void> {
  const file = await withoutCompanions(stores, files).catch((error) =>
    stores.notices.fail(error, `${files[0].name} was not opened.`),
  );
  if (file) await openFile(stores, file, file === files[0] ? options : undefined);
}

/** A link, the grid's own notation or an ASCII level. The last two share characters, so the other reading is offered. */
async function openText(stores: Stores, name: string, text: string): Promise<void> {
  const { playback, doc, notices } = stores;
  if (/(#|%23)s(=|%3d)/i.test(text)) return playback.open(text);
  const asLevel = () => openLevel(stores, { name, text });
  const offer = (label: string, work: () => void) =>
    notices.say({
      text: `${name} is open.`,
      ...notices.current,
      action: { label, run: () => busy(stores, `Opening ${name}…`, `${name} was not opened.`, work) },
    });
  const looksLikeLevel = await isLevel(text);
  const isOpenLevel = name === doc.editor.legend()?.file;
  if (isOpenLevel || (looksLikeLevel && (/[@+]/.test(text) || !/\d/.test(text)))) {
    await asLevel();
    if (!isOpenLevel && /^[#.a-kx\s]+$/i.test(text))
      offer("Read its letters as volumes", () => doc.openTextGrid(text));
    return;
  }
  try {
    doc.openTextGrid(text);
  } catch (error) {
    notices.fail(error, `${name} was not opened.`);
  }
  if (looksLikeLevel) offer("Open it as a tile level", asLevel);
}

export function openFile(
  stores: Stores,
  file: File,
  { map, handle, beside = [] }: OpenOptions = {},
): Promise<void> {
  const { playback, layout } = stores;
  return busy(stores, `Opening ${file.name}…`, `${file.name} was not opened.`, async () => {
    const start = await file.slice(0, 256).text();
    if (/\.tm[xj]$/i.test(file.name)) return openLevel(stores, { name: file.name, text: await textOf(file) });
    if (/^\s*(\{|\/[/*])/.test(start) || /\.jsonc?$/i.test(file.name)) {
      const text = await textOf(file);
      return text.includes('"tilewidth"') && (await isLevel(text))
        ? openLevel(stores, { name: file.name, text })
        : playback.open(text);
    }
    if (/\.txt$/i.test(file.name)) return openText(stores, file.name, await textOf(file));
    if (start && !/^([IP]WAD|PK)|[\0\ufffd]/.test(start)) {
      const text = await textOf(file).catch(() => "");
      if (await isLevel(text)) return openLevel(stores, { name: file.name, text });
    }
    const opened = await readMapFile(file, handle);
    await loadBeside(opened, beside);
    const maps = opened.maps.maps();
    if (map || maps.length === 1) return showMap(stores, opened, map?.toUpperCase() || maps[0].name);
    const choose = (name: string) => {
      layout.closeDialog();
      busy(stores, `Opening ${name}…`, `${name} was not opened.`, () => showMap(stores, opened, name));
    };
    layout.openDialog(() => <MapsDialog name={file.name} maps={maps} onChoose={choose} />);
  });
}

export function showMap(
  stores: Stores,
  file: OpenedFile,
  map: string,
  rules?: RuleSet,
  settings?: Settings,
): void {
  const { playback, doc, tools, layout } = stores;
  const { source, json, patch } = readSource(file, map, rules);
  playback.openWith(() => doc.editor.open_map(json, source.rules, `${map} of ${file.name}`, patch, settings));
  playback.setPlaying(true);
  tools.use("noise");
  layout.showPanel("inspect");
  sourceOf(stores).attach(source);
}
