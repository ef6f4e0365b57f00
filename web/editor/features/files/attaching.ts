// Giving the open map its original file back: from the browser's storage, or from the user.

import type { Workshop } from "../../state/stores.ts";
import type { Origin } from "../storage/database.ts";
import type { Shelf } from "../storage/save-queue.ts";
import { readMapFile } from "./file-contents.ts";
import { busy, readSource } from "./opening.ts";

/** A file that the storage lacks is asked for at the export. */
export async function restoreSource(workshop: Workshop, shelf: Shelf, origin: Origin): Promise<void> {
  const { fileId, fileName, map, rules } = origin;
  let isCurrent = true;
  const stopListening = workshop.player.opened.listen(() => (isCurrent = false));
  try {
    const stored = await shelf.getFile(fileId);
    if (!stored) return;
    const file = await readMapFile(new File([stored.bytes], fileName), stored.handle);
    if (isCurrent)
      workshop.set({ source: readSource({ ...file, id: fileId, isStored: true }, map, rules).source });
  } catch (error) {
    workshop.fail(error, `${fileName} was not attached again.`);
  } finally {
    stopListening();
  }
}

/** Leaves the open map as it is. The file must have a map of that name. */
export function attach(workshop: Workshop, file: File, map: string): Promise<void> {
  return busy(workshop, `Attaching ${file.name}…`, `${file.name} was not attached.`, async () => {
    const rules = workshop.address?.keeper.origin?.rules ?? workshop.player.about.rules;
    workshop.set({ source: readSource(await readMapFile(file), map, rules).source });
  });
}
