// Following a file on disk: its map is read again whenever its editor saves it.

import type { Workshop } from "../../state/stores.ts";
import { idOf, readMapFile } from "./file-contents.ts";
import { openFile, readSource } from "./opening.ts";
import { isEdited } from "./reopening.ts";

/** Milliseconds between looks at a followed file. */
const INTERVAL = 700;

/** The parts of the File System Access API that only Chromium has. */
interface FileAccess {
  showOpenFilePicker?(): Promise<FileSystemFileHandle[]>;
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  requestPermission?(): Promise<PermissionState>;
}

/** After a reload the browser lends a file again only if the user agrees. */
const refused = new WeakSet<FileSystemFileHandle>();

export const canFollow = () => "showOpenFilePicker" in window;
export const needsPermission = (handle: FileSystemFileHandle) => refused.has(handle);

export async function followAgain(workshop: Workshop, handle: FileSystemFileHandle): Promise<void> {
  if ((await (handle as FileAccess).requestPermission?.()) === "granted") refused.delete(handle);
  workshop.say(undefined);
}

export async function pickAndFollow(workshop: Workshop): Promise<void> {
  try {
    const [handle] = (await (window as FileAccess).showOpenFilePicker?.()) ?? [];
    if (handle) await openFile(workshop, await handle.getFile(), { handle });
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
  await openFile(workshop, file, {
    handle: handle?.kind === "file" ? (handle as FileSystemFileHandle) : undefined,
  });
}

/** Watches whichever file is attached, until `signal` aborts. */
export async function followSource(workshop: Workshop, signal: AbortSignal): Promise<void> {
  let seen: string | undefined;
  let handled: string | undefined;
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    const { source } = workshop;
    const handle = source?.file.handle;
    const file = handle && !refused.has(handle) && (await look(workshop, handle));
    if (!file || workshop.source !== source) continue;
    // It is read once it has stopped changing, since a node builder writes it a second time.
    const hasSettled = idOf(file) === seen;
    seen = idOf(file);
    if (!hasSettled || seen === source.file.id || seen === handled) continue;
    handled = seen;
    const run = () => readAgain(workshop, handle);
    if (!isEdited(workshop, source)) await run();
    else {
      const text = `${file.name} was saved. Reading it again will replace the changes made to the map here.`;
      workshop.say({ text, error: true, action: { label: "Read it again", run } });
    }
  }
}

async function look(workshop: Workshop, handle: FileSystemFileHandle): Promise<File | undefined> {
  try {
    return await handle.getFile();
  } catch (error) {
    // Any other error may pass, since an editor can remove the file for a moment as it saves.
    if ((error as Error).name !== "NotAllowedError") return undefined;
    refused.add(handle);
    workshop.say({
      text: `The browser needs your permission to go on following ${handle.name}.`,
      stays: true,
      action: { label: "Follow it again", run: () => followAgain(workshop, handle) },
    });
  }
}

/** An edit like any other, so the script stays and it can be undone. */
async function readAgain(workshop: Workshop, handle: FileSystemFileHandle): Promise<void> {
  try {
    const file = await readMapFile(await handle.getFile(), handle);
    const before = workshop.source;
    if (before?.file.handle !== handle) return;
    const { source, json } = readSource(file, before.map, before.rules);
    workshop.say(undefined);
    if (!workshop.edit({ "replace-map": json })) return;
    workshop.set({ source });
    const { notice } = workshop;
    workshop.say({
      ...notice,
      text: `${file.name} was saved, and has been read again. ${notice?.text ?? ""}`.trim(),
    });
  } catch (error) {
    workshop.fail(error, `${handle.name} was saved, but was not read again.`);
  }
}
