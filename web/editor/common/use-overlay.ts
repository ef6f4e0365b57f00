// A component's own drawing over the map.

import { useLayoutEffect } from "preact/hooks";
import type { Painter } from "../../render/scene.ts";
import { useStores } from "../state/stores.ts";

/** Draws over the map for as long as a component is shown. */
export function useOverlay(painter: Painter): void {
  const { stage } = useStores();
  useLayoutEffect(() => {
    stage.overlays.add(painter);
    stage.redraw();
    return () => {
      stage.overlays.delete(painter);
      stage.redraw();
    };
  });
}
