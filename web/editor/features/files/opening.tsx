// Opening files: scenarios, and the maps in WADs, zips and PK3s.

import type { RuleSet, Settings } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";
import { type OpenedFile, readMapFile, textOf } from "./file-contents.ts";
import { MapsDialog } from "./maps-dialog.tsx";
import { readSource, sourceOf } from "./source.ts";

interface OpenOptions {
  /** The map to show, without asking. */
  map?: string;
  /** The file on disk, to follow. */
  handle?: FileSystemFileHandle;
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

export function openFile(stores: Stores, file: File, { map, handle }: OpenOptions = {}): Promise<void> {
  const { playback, doc, layout } = stores;
  return busy(stores, `Opening ${file.name}…`, `${file.name} was not opened.`, async () => {
    const start = await file.slice(0, 256).text();
    if (/^\s*(\{|\/[/*])/.test(start) || /\.jsonc?$/i.test(file.name))
      return playback.open(await textOf(file));
    if (/\.txt$/i.test(file.name)) {
      const text = await textOf(file);
      return /(#|%23)s(=|%3d)/i.test(text) ? playback.open(text) : doc.openTextGrid(text);
    }
    const opened = await readMapFile(file, handle);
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
  const { source, json } = readSource(file, map, rules);
  playback.openWith(() => doc.editor.open_map(json, source.rules, `${map} of ${file.name}`, settings));
  playback.setPlaying(true);
  tools.use("noise");
  layout.showPanel("inspect");
  sourceOf(stores).attach(source);
}
