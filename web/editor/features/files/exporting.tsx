// File > Export WAD: the map as a PWAD, and what it could not carry.

import { useRef } from "preact/hooks";
import { loadFileTools } from "../../../sim/files-module.ts";
import { Dialog } from "../../common/dialog.tsx";
import { download, fileStem } from "../../common/saving.ts";
import type { Workshop, WorkshopProps } from "../../state/stores.ts";
import { attach } from "./attaching.ts";
import { busy } from "./opening.ts";

export function exportWad(workshop: Workshop): void {
  const map = workshop.source ? "" : workshop.core.numbered_map().name;
  if (map) workshop.set({ dialog: (props) => UnattachedDialog({ ...props, map }) });
  else writeWad(workshop);
}

function UnattachedDialog({ workshop, map }: WorkshopProps & { map: string }) {
  const picker = useRef<HTMLInputElement>(null);
  const name = workshop.address?.keeper.origin?.fileName;
  async function attachAndWrite(file: File) {
    workshop.set({ dialog: undefined });
    await attach(workshop, file, map);
    if (workshop.source) await writeWad(workshop);
  }
  return (
    <Dialog workshop={workshop} title={`${name ?? "The original file"} is not attached`}>
      <p>
        {map} was imported from a file that this browser does not have. Attach it, and the export is that
        whole file with your changes. Without it, the export lacks the file's other maps, textures, music and
        scripts.
      </p>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          Attach {name ?? "the file"}…
        </button>
        <button type="button" onClick={() => writeWad(workshop)}>
          Export {map} alone
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget: { files } }) => files?.[0] && attachAndWrite(files[0])}
      />
    </Dialog>
  );
}

function writeWad(workshop: Workshop): Promise<void> {
  return busy(workshop, "Exporting…", "No WAD was made.", async () => {
    const { source, core } = workshop;
    const { json, rules, name: map, notes: losses } = core.numbered_map();
    // Flags are written back as they were read, so that nothing else in the file changes.
    const exported = source
      ? source.file.maps.export(json, source.rules)
      : (await loadFileTools()).exportMap(json, rules);
    // Never the original's name, which a browser would offer to overwrite.
    const name = `${source?.file.name.replace(/\.[^.]*$/, "") ?? fileStem(workshop)}-noisebox.wad`;
    const notes = [...exported.notes, ...losses];
    if (map && !source)
      notes.unshift(`Only ${map} is written. The rest of the file that it came from is left out.`);
    download(name, exported.bytes, "application/x-doom");
    if (source) source.exported = json;
    workshop.set({
      dialog: () => (
        <Dialog workshop={workshop} title={`Exported ${name}`}>
          <p>
            It is in your downloads.{source && ` ${source.file.name} itself is untouched.`}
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
