// A small link that shows where something is, and leaves the selection alone.

import { useState } from "preact/hooks";
import type { Selection } from "../../core/types.ts";
import { SELECTED } from "../../stage/palette.ts";
import { areaOfSelection, paintSelection } from "../../tools/picking.ts";
import type { WorkshopProps } from "../workshop.ts";
import { useOverlay } from "./painting.ts";

export function Place({ workshop, place }: WorkshopProps & { place: Selection }) {
  const [lit, setLit] = useState(false);
  useOverlay(workshop, (scene) => lit && paintSelection(workshop, scene, place, SELECTED));
  function show() {
    const area = areaOfSelection(workshop, place);
    if (area) workshop.stage.zoomTo(area);
  }
  return (
    <button
      type="button"
      class="link"
      onClick={show}
      onPointerEnter={() => setLit(true)}
      onPointerLeave={() => setLit(false)}
      onFocus={() => setLit(true)}
      onBlur={() => setLit(false)}
    >
      Where?
    </button>
  );
}
