// A small link that shows where something is, and leaves the selection alone.

import { useState } from "preact/hooks";
import { SELECTED } from "../../../render/palette.ts";
import type { Selection } from "../../../sim/types.ts";
import { areaOfSelection, paintSelection } from "../../common/picking.ts";
import { useOverlay } from "../../common/use-overlay.ts";
import { useStores } from "../../state/stores.ts";

/** The handlers by which a control outlines a place while it is pointed at or focused. */
export function useHighlight(place: Selection) {
  const stores = useStores();
  const [lit, setLit] = useState(false);
  useOverlay((scene) => lit && paintSelection(stores, scene, place, SELECTED));
  const [on, off] = [() => setLit(true), () => setLit(false)];
  return { onPointerEnter: on, onPointerLeave: off, onFocus: on, onBlur: off };
}

export function Place({ place }: { place: Selection }) {
  const stores = useStores();
  function show() {
    const area = areaOfSelection(stores, place);
    if (area) stores.stage.zoomTo(area);
  }
  return (
    <button type="button" class="link" onClick={show} {...useHighlight(place)}>
      Where?
    </button>
  );
}
