// File > Export WAD: the map as a PWAD, and what it could not carry.

import { useRef } from "preact/hooks";
import { loadFileTools } from "../../../sim/files-module.ts";
import { Dialog } from "../../common/dialog.tsx";
import { download, fileStem, slug } from "../../common/saving.ts";
import { type Stores, useStores } from "../../state/stores.ts";
import { readMapFile } from "./file-contents.ts";
import { busy } from "./opening.tsx";
import { readSource, sourceOf } from "./source.ts";

export function exportWad(stores: Stores): void {
  const { doc } = stores;
  const map = sourceOf(stores).current ? "" : doc.editor.numbered_map().name;
  if (map) stores.layout.openDialog(() => <UnattachedDialog map={map} />);
  else writeWad(stores);
}

function UnattachedDialog({ map }: { map: string }) {
  const stores = useStores();
  const { layout } = stores;
  const picker = useRef<HTMLInputElement>(null);
  const name = sourceOf(stores).origin?.fileName;
  async function attachAndWrite(file: File) {
    layout.closeDialog();
    await attach(stores, file, map);
    if (sourceOf(stores).current) await writeWad(stores);
  }
  return (
    <Dialog title={`${name ?? "The original file"} is not attached`}>
      <p>
        {map} was imported from a file that this browser does not have. Attach it, and the export is that
        whole file with your changes. Without it, the export lacks the file's other maps, textures, music and
        scripts.
      </p>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          Attach {name ?? "the file"}…
        </button>
        <button type="button" onClick={() => writeWad(stores)}>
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

/** Leaves the open map as it is. The file must have a map of that name. */
function attach(stores: Stores, file: File, map: string): Promise<void> {
  return busy(stores, `Attaching ${file.name}…`, `${file.name} was not attached.`, async () => {
    const rules = sourceOf(stores).origin?.rules ?? stores.playback.about.rules;
    sourceOf(stores).attach(readSource(await readMapFile(file), map, rules).source);
  });
}

function writeWad(stores: Stores): Promise<void> {
  const { doc } = stores;
  return busy(stores, "Exporting…", "No WAD was made.", async () => {
    const source = sourceOf(stores).current;
    const { json, rules, name: map, notes: losses } = doc.editor.numbered_map();
    // Flags are written back as they were read, so that nothing else in the file changes.
    const exported = source
      ? source.file.maps.export(json, source.rules)
      : (await loadFileTools()).exportMap(json, rules);
    // Never the original's name, which a browser would offer to overwrite.
    const stem = source?.file.name.replace(/\.[^.]*$/, "") ?? fileStem(stores);
    const part = source && exported.is_alone ? `-${slug(source.map.split(" (")[0])}` : "";
    const name = `${stem}${part}-noisebox.wad`;
    const notes = [...exported.notes, ...losses];
    if (map && !source)
      notes.unshift(`Only ${map} is written. The rest of the file that it came from is left out.`);
    download(name, exported.bytes, "application/x-doom");
    if (source) source.exported = json;
    stores.layout.openDialog(() => (
      <Dialog title={`Exported ${name}`}>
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
    ));
  });
}
