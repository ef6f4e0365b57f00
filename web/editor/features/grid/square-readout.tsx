// The level of the square under the pointer, and what is in it.

import { tileAt } from "../../../sim/tiles.ts";
import { useClock } from "../../../ui/use-clock.ts";
import { useStores } from "../../state/stores.ts";

export function SquareReadout() {
  const { stage, playback, doc } = useStores();
  useClock(playback, 100);
  const at = stage.view.shows("sound") && stage.hovered.value;
  const square = at && playback.readGrid(() => doc.analysis.square(at, stage.view.zLevel.value));
  if (!at || !square) return null;
  return (
    <p class="card square-readout">
      {/* A preview covers the sound that there is. */}
      {!stage.fieldPreviews.value.length && <b>Sound level {Math.round(square.level)}</b>} {square.contents}
      {playback.about.has_tiles && <span class="muted"> at {tileAt(at).join(", ")}</span>}
    </p>
  );
}
