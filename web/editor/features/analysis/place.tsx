// A small link that shows where something is, and leaves the selection alone.

import { useState } from "preact/hooks";
import { SELECTED } from "../../../render/palette.ts";
import type { Selection } from "../../../sim/types.ts";
import { areaOfSelection, paintSelection } from "../../common/picking.ts";
import type { WorkshopProps } from "../../state/stores.ts";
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
