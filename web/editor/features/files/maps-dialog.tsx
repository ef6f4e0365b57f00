// The list of a file's maps.

import { useMemo } from "preact/hooks";
import { Dialog } from "../../common/dialog.tsx";
import type { WorkshopProps } from "../../state/stores.ts";
import type { OpenedFile } from "./file-contents.ts";
import { busy, showMap } from "./opening.ts";

export function MapsDialog({ workshop, file }: WorkshopProps & { file: OpenedFile }) {
  const maps = useMemo(() => file.maps.maps(), [file]);
  function open(map: string) {
    workshop.set({ dialog: undefined });
    busy(workshop, `Opening ${map}…`, `${map} was not opened.`, () => showMap(workshop, file, map));
  }
  return (
    <Dialog workshop={workshop} title={`Maps in ${file.name}`} wide>
      <div class="map-list">
        {maps.map((map) => (
          <button key={map.name} type="button" onClick={() => open(map.name)}>
            <b>{map.name}</b>
            <small>
              {map.sectors.toLocaleString("en")} sectors, {map.things.toLocaleString("en")} things
            </small>
          </button>
        ))}
      </div>
      <p class="muted">The file stays in your browser.</p>
    </Dialog>
  );
}
