// A place as two fields: in tiles on a tile level, and otherwise in map units.

import { middleOfTile, tileAt } from "../../sim/tiles.ts";
import type { Point } from "../../sim/types.ts";
import { useStores } from "../state/stores.ts";
import { NumberField } from "./fields.tsx";

/** `onChange` gets map units either way. */
export function PlaceFields({ at, onChange }: { at: Point; onChange(axis: number, units: number): void }) {
  const inTiles = useStores().playback.about.has_tiles;
  const field = (label: string, axis: number) =>
    inTiles ? (
      <NumberField
        key={label}
        label={label}
        min={-500}
        max={499}
        value={tileAt(at)[axis]}
        onChange={(tiles) => onChange(axis, middleOfTile([tiles, tiles])[axis])}
      />
    ) : (
      <NumberField
        key={label}
        label={label}
        step="any"
        value={at[axis]}
        onChange={(units) => onChange(axis, units)}
      />
    );
  return <>{(inTiles ? ["Column", "Row"] : ["X", "Y"]).map(field)}</>;
}
