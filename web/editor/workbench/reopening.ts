// Reading the open map again: as another game, or because its editor has saved it.

import type { MapFile } from "../../core/files.ts";
import type { RuleSet } from "../../core/types.ts";
import { mapsOf } from "../file-contents.ts";
import { openFile, type Source, showMap } from "../opening.ts";
import type { Workshop } from "../workshop.ts";

/** Milliseconds between looks at a followed file. */
const INTERVAL = 700;

interface FileAccess {
  showOpenFilePicker?(): Promise<FileSystemFileHandle[]>;
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

const followed = new WeakSet<MapFile>();

export const canFollow = () => "showOpenFilePicker" in window;
export const isFollowed = ({ file }: Source) => followed.has(file);

/** The game that the user chose in place of the guess, if they did. */
function overrideOf({ file, map, rules }: Source): RuleSet | undefined {
  return rules === file.guess(map).rules ? undefined : rules;
}

/** Whether the map is no longer as the file has it. */
export function isEdited({ core }: Workshop, { file, map, rules, exported }: Source): boolean {
  return core.can_undo() && ![exported, file.read(map, rules).map].includes(core.numbered_map().json);
}

/** Opens a map of the source, keeping the tool, the panel and the settings, and for the same map the view. */
export function reopen(
  workshop: Workshop,
  source: Source,
  change: Partial<Pick<Source, "file" | "map" | "rules">>,
): void {
  const { core, player, stage, tool, panel } = workshop;
  const { file = source.file, map = source.map, rules = overrideOf(source) } = change;
  const { viewing, playing } = player;
  const area = stage.camera.area(stage.size);
  // A weapon's name may mean nothing in another game.
  const { skill, chase, attack, wake_by } = core.setup().settings;

  showMap(workshop, source.name, file, map, rules, { skill, chase, attack, wake_by });
  if (map === source.map) stage.show(area, 0);
  player.view(viewing);
  player.setPlaying(playing);
  workshop.use(tool);
  workshop.set({ panel });
}

export async function pickAndFollow(workshop: Workshop): Promise<void> {
  try {
    const [handle] = (await (window as FileAccess).showOpenFilePicker?.()) ?? [];
    if (handle) await openAndFollow(workshop, await handle.getFile(), handle);
  } catch (error) {
    if ((error as Error).name !== "AbortError") workshop.fail(error, "The file was not opened.");
  }
}

/** It must be called within the drop event, while the browser still lends the file's handle. */
export async function openDropped(workshop: Workshop, { files, items }: DataTransfer): Promise<void> {
  const [file] = files;
  const item = [...items].find(({ kind }) => kind === "file") as FileAccess | undefined;
  // Chromium ends the page if a handle is asked for on plain http.
  const handle = isSecureContext ? await item?.getAsFileSystemHandle?.().catch(() => null) : null;
  if (handle?.kind === "file") await openAndFollow(workshop, file, handle as FileSystemFileHandle);
  else await openFile(workshop, file);
}

function openAndFollow(workshop: Workshop, file: File, handle: FileSystemFileHandle): Promise<void> {
  return openFile(workshop, file, { opened: (maps) => void follow(workshop, handle, file, maps) });
}

async function follow(
  workshop: Workshop,
  handle: FileSystemFileHandle,
  first: File,
  maps: MapFile,
): Promise<void> {
  const stampOf = ({ lastModified, size }: File) => `${lastModified} ${size}`;
  let [shown, seen] = [stampOf(first), stampOf(first)];
  followed.add(maps);

  async function reload(file: File): Promise<void> {
    try {
      const fresh = await mapsOf(file);
      if (workshop.source?.file !== maps) return;
      followed.add(fresh);
      reopen(workshop, workshop.source, { file: fresh });
      maps = fresh;
      workshop.say({ text: `${file.name} was saved, and has been read again.` });
    } catch (error) {
      workshop.fail(error, `${file.name} was saved, but was not read again.`);
    }
  }

  // At first the list of maps may be open, with none of them shown yet.
  do {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    // An editor may remove the file for a moment as it saves.
    const file = await handle.getFile().catch(() => undefined);
    const { source } = workshop;
    if (!file || source?.file !== maps) continue;
    // It is read once it has stopped changing, since a node builder writes it a second time.
    const settled = stampOf(file) === seen;
    seen = stampOf(file);
    if (!settled || seen === shown) continue;
    shown = seen;
    if (!isEdited(workshop, source)) await reload(file);
    else {
      const text = `${file.name} was saved. Reading it again will discard the changes made here.`;
      workshop.say({ text, error: true, action: { label: "Read it again", run: () => reload(file) } });
    }
  } while (workshop.source?.file === maps || workshop.dialog || workshop.waiting);
}
