// Opening files: scenarios, and the maps in WADs, zips and PK3s.

import type { MapFile, Problem } from "../core/files.ts";
import type { RuleSet, Settings } from "../core/types.ts";
import { openTextGrid } from "../grid/text-dialog.tsx";
import { noiseTool } from "../tools/play.ts";
import { MapsDialog } from "./dialogs/maps.tsx";
import { mapsOf, textOf } from "./file-contents.ts";
import type { Workshop } from "./workshop.ts";

/** An opened map file, and which of its maps is shown. */
export interface Source {
  name: string;
  file: MapFile;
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
  opened?(file: MapFile): void;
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
    const opened = await mapsOf(file);
    const maps = opened.maps();
    wish.opened?.(opened);
    if (wish.map || maps.length === 1)
      showMap(workshop, file.name, opened, wish.map?.toUpperCase() || maps[0].name);
    else workshop.set({ dialog: (props) => MapsDialog({ ...props, name: file.name, file: opened }) });
  });
}

export function showMap(
  workshop: Workshop,
  name: string,
  file: MapFile,
  map: string,
  rules?: RuleSet,
  settings?: Settings,
): void {
  const guess = file.guess(map);
  const chosen = rules ?? (guess.rules as RuleSet);
  const { map: json, problems } = file.read(map, chosen);
  workshop.player.leaving.emit();
  workshop.core.open_map(json, chosen, `${map} of ${name}`, settings);
  workshop.player.begin();
  workshop.player.setPlaying(true);
  workshop.use(noiseTool);
  workshop.set({
    source: { name, file, map, rules: chosen, guess: guess.why, problems },
    panel: "inspect",
  });
}
