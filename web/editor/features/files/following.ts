// Following a file on disk: its map is read again whenever its editor saves it.

import { signal } from "@preact/signals";
import type { Stores } from "../../state/stores.ts";
import { idOf, loadBeside, readMapFile } from "./file-contents.ts";
import { openFile } from "./opening.tsx";
import { isEdited } from "./reopening.ts";
import { openFiles } from "./several.tsx";
import { readSource, sourceOf } from "./source.ts";

/** Milliseconds between polls of a followed file. */
const INTERVAL = 700;

/** The parts of the File System Access API that only Chromium has. */
interface FileAccess {
  showOpenFilePicker?(): Promise<FileSystemFileHandle[]>;
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  requestPermission?(): Promise<PermissionState>;
}

/** After a reload, the browser grants access to a file again only if the user agrees. */
const refused = signal<FileSystemFileHandle>();

export const canFollow = () => "showOpenFilePicker" in window;
export const needsPermission = (handle: FileSystemFileHandle) => refused.value === handle;

export async function followAgain({ notices }: Stores, handle: FileSystemFileHandle): Promise<void> {
  if ((await (handle as FileAccess).requestPermission?.()) === "granted") refused.value = undefined;
  notices.dismiss();
}

export async function pickAndFollow(stores: Stores): Promise<void> {
  const { notices } = stores;
  try {
    const [handle] = (await (window as FileAccess).showOpenFilePicker?.()) ?? [];
    if (handle) await openFile(stores, await handle.getFile(), { handle });
  } catch (error) {
    if ((error as Error).name !== "AbortError") notices.fail(error, "The file was not opened.");
  }
}

/** It must be called within the drop event, while the file's handle is still available. */
export async function openDropped(stores: Stores, { files, items }: DataTransfer): Promise<void> {
  const dropped = [...files];
  const item = [...items].find(({ kind }) => kind === "file") as FileAccess | undefined;
  // Chromium kills the page if a handle is requested on plain http.
  const handle = isSecureContext ? await item?.getAsFileSystemHandle?.().catch(() => null) : null;
  await openFiles(stores, dropped, handle?.kind === "file" ? (handle as FileSystemFileHandle) : undefined);
}

/** Watches whichever file is attached, until `signal` aborts. */
export async function followSource(stores: Stores, signal: AbortSignal): Promise<void> {
  const { notices } = stores;
  let seen: string | undefined;
  let handled: string | undefined;
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    const source = sourceOf(stores).current;
    const handle = source?.file.handle;
    const file = handle && !needsPermission(handle) && (await look(stores, handle));
    if (!file || sourceOf(stores).current !== source) continue;
    // It is read once it has stopped changing, since a node builder writes it a second time.
    const hasSettled = idOf(file) === seen;
    seen = idOf(file);
    if (!hasSettled || seen === source.file.id || seen === handled) continue;
    handled = seen;
    const run = () => readAgain(stores, handle);
    if (!isEdited(stores, source)) await run();
    else {
      const text = `${file.name} was saved. Reading it again will replace the changes made to the map here.`;
      notices.say({ text, error: true, action: { label: "Read it again", run } });
    }
  }
}

async function look(stores: Stores, handle: FileSystemFileHandle): Promise<File | undefined> {
  const { notices } = stores;
  try {
    return await handle.getFile();
  } catch (error) {
    // Any other error may be temporary, since an editor can remove the file for a moment as it saves.
    if ((error as Error).name !== "NotAllowedError") return undefined;
    refused.value = handle;
    notices.say({
      text: `The browser needs your permission to go on following ${handle.name}.`,
      stays: true,
      action: { label: "Follow it again", run: () => followAgain(stores, handle) },
    });
  }
}

/** An edit like any other, so the script stays and it can be undone. */
async function readAgain(stores: Stores, handle: FileSystemFileHandle): Promise<void> {
  const { doc, notices } = stores;
  try {
    const file = await readMapFile(await handle.getFile(), handle);
    await loadBeside(file, sourceOf(stores).current?.file.beside ?? []);
    const before = sourceOf(stores).current;
    if (before?.file.handle !== handle) return;
    const { source, json, patch } = readSource(file, before.map, before.rules);
    notices.dismiss();
    if (!doc.edit([{ "replace-map": json }, { patch }])) return;
    sourceOf(stores).attach(source);
    notices.say({
      ...notices.current,
      text: `${file.name} was saved, and has been read again. ${notices.current?.text ?? ""}`.trim(),
    });
  } catch (error) {
    notices.fail(error, `${handle.name} was saved, but was not read again.`);
  }
}
