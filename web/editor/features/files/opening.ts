// Opening files: scenarios, and the maps in WADs, zips and PK3s.

import type { Problem } from "../../../sim/files-module.ts";
import type { RuleSet, Settings } from "../../../sim/types.ts";
import { noiseTool } from "../../../ui/play-tools.ts";
import type { Workshop } from "../../state/stores.ts";
import { openTextGrid } from "../grid/text-dialog.tsx";
import { type OpenedFile, readMapFile, textOf } from "./file-contents.ts";
import { MapsDialog } from "./maps-dialog.tsx";

/** An opened map file, and which of its maps is shown. */
export interface Source {
  file: OpenedFile;
  map: string;
  /** The game that it was read as. */
  rules: RuleSet;
  /** Why it was taken to be for this game. */
  guess: string;
  problems: Problem[];
  /** The map as it was last exported, so that those changes are not lost with it. */
  exported?: string;
}

interface Wish {
  /** The map to show, without asking. */
  map?: string;
  /** The file on disk, to follow. */
  handle?: FileSystemFileHandle;
}

/** Lets the page show what it is waiting for before the work blocks it. */
export async function busy(
  workshop: Workshop,
  waiting: string,
  failure: string,
  work: () => Promise<void> | void,
) {
  workshop.set({ waiting });
  try {
    await new Promise((resolve) => setTimeout(resolve, 20));
    await work();
  } catch (error) {
    workshop.fail(error, failure);
  } finally {
    workshop.set({ waiting: undefined });
  }
}

export function openFile(workshop: Workshop, file: File, wish: Wish = {}): Promise<void> {
  return busy(workshop, `Opening ${file.name}…`, `${file.name} was not opened.`, async () => {
    const start = await file.slice(0, 256).text();
    if (/^\s*\{/.test(start) || /\.json$/i.test(file.name)) {
      workshop.player.open(await textOf(file));
      return;
    }
    if (/\.txt$/i.test(file.name)) {
      const text = await textOf(file);
      if (/#s=/i.test(text)) workshop.player.open(text);
      else openTextGrid(workshop, text);
      return;
    }
    const opened = await readMapFile(file, wish.handle);
    const maps = opened.maps.maps();
    if (wish.map || maps.length === 1) showMap(workshop, opened, wish.map?.toUpperCase() || maps[0].name);
    else workshop.set({ dialog: (props) => MapsDialog({ ...props, file: opened }) });
  });
}

/** Reads one map of a file, as the given game or else the one that it looks made for. */
export function readSource(file: OpenedFile, map: string, rules?: RuleSet): { source: Source; json: string } {
  const guess = file.maps.guess(map);
  const chosen = rules ?? (guess.rules as RuleSet);
  const { map: json, problems } = file.maps.read(map, chosen);
  return { json, source: { file, map, rules: chosen, guess: guess.why, problems } };
}

export function showMap(
  workshop: Workshop,
  file: OpenedFile,
  map: string,
  rules?: RuleSet,
  settings?: Settings,
): void {
  const { source, json } = readSource(file, map, rules);
  workshop.player.leaving.emit();
  workshop.core.open_map(json, source.rules, `${map} of ${file.name}`, settings);
  workshop.player.begin();
  workshop.player.setPlaying(true);
  workshop.use(noiseTool);
  workshop.set({ source, panel: "inspect" });
}
