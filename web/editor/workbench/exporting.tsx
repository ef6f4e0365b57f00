// File > Export WAD: the map as a PWAD, and what it could not carry.

import { loadFileTools } from "../../core/files.ts";
import { Dialog } from "../dialogs/dialog.tsx";
import { busy } from "../opening.ts";
import { download, fileStem } from "../saving.ts";
import type { Workshop } from "../workshop.ts";

export function exportWad(workshop: Workshop): Promise<void> {
  return busy(workshop, "Exporting…", "No WAD was made.", async () => {
    const { source, core } = workshop;
    const { json, rules, notes: losses } = core.numbered_map();
    // Flags are written back as they were read, so that nothing else in the file changes.
    const exported = source
      ? source.file.export(json, source.rules)
      : (await loadFileTools()).exportMap(json, rules);
    // Never the original's name, which a browser would offer to overwrite.
    const name = `${source?.name.replace(/\.[^.]*$/, "") ?? fileStem(workshop)}-noisebox.wad`;
    const notes = [...exported.notes, ...losses];
    download(name, exported.bytes, "application/x-doom");
    if (source) source.exported = json;
    workshop.set({
      dialog: () => (
        <Dialog workshop={workshop} title={`Exported ${name}`}>
          <p>
            It is in your downloads.{source && ` ${source.name} itself is untouched.`}
            {!notes.length && " Everything was carried over."}
          </p>
          {notes.length > 0 && (
            <ul class="export-notes">
              {notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          )}
        </Dialog>
      ),
    });
  });
}
