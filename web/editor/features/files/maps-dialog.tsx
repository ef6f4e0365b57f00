// The list of the maps in a file, or in several.

import { Fragment } from "preact";
import type { MapSummary } from "../../../sim/files-module.ts";
import { Dialog } from "../../common/dialog.tsx";

export interface MapList {
  file: File;
  maps: MapSummary[];
}

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function MapsDialog({
  lists,
  onChoose,
}: {
  lists: MapList[];
  onChoose(file: File, map: string): void;
}) {
  const isOne = lists.length === 1;
  return (
    <Dialog title={`Maps in ${isOne ? lists[0].file.name : `${lists.length} files`}`} wide>
      {lists.map(({ file, maps }) => (
        <Fragment key={file}>
          {!isOne && <h3>{file.name}</h3>}
          <div class="map-list">
            {maps.map((map) => (
              <button key={map.name} type="button" onClick={() => onChoose(file, map.name)}>
                <b>{map.name}</b>
                <small>
                  {counted(map.sectors, "sector")}, {counted(map.things, "thing")}
                </small>
              </button>
            ))}
          </div>
        </Fragment>
      ))}
      <p class="muted">
        {isOne
          ? "The file stays in your browser."
          : "The other files are loaded with the map that you choose. They all stay in your browser."}
      </p>
    </Dialog>
  );
}
