// A small link that shows where something is, and leaves the selection alone.

import { useState } from "preact/hooks";
import { SELECTED } from "../../../render/palette.ts";
import type { Selection } from "../../../sim/types.ts";
import { areaOfSelection, paintSelection } from "../../common/picking.ts";
import { useOverlay } from "../../common/use-overlay.ts";
import { useStores } from "../../state/stores.ts";

export function Place({ place }: { place: Selection }) {
  const stores = useStores();
  const { stage } = stores;
  const [lit, setLit] = useState(false);
  useOverlay((scene) => lit && paintSelection(stores, scene, place, SELECTED));
  function show() {
    const area = areaOfSelection(stores, place);
    if (area) stage.zoomTo(area);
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
