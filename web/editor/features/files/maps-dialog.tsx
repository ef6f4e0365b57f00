// The list of a file's maps.

import type { MapSummary } from "../../../sim/files-module.ts";
import { Dialog } from "../../common/dialog.tsx";

export function MapsDialog({
  name,
  maps,
  onChoose,
}: {
  name: string;
  maps: MapSummary[];
  onChoose(map: string): void;
}) {
  return (
    <Dialog title={`Maps in ${name}`} wide>
      <div class="map-list">
        {maps.map((map) => (
          <button key={map.name} type="button" onClick={() => onChoose(map.name)}>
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
