// Tells a figure's reader that steering has replaced recorded controls, and offers to undo that.

import { useEffect, useState } from "preact/hooks";
import type { Stage } from "../render/stage.ts";
import { ICONS, IconButton } from "../ui/icon.tsx";

export function Replacement({ stage }: { stage: Stage }) {
  const { playback } = stage;
  const [text, setText] = useState<string>();
  useEffect(() => {
    const stops = [
      playback.on("replaced", setText),
      playback.on("acted", () => playback.simulation.can_undo_stretch() || setText(undefined)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [playback]);

  function undo() {
    stage.cancel();
    playback.simulation.undo_stretch();
    playback.rebuilt();
    setText(undefined);
  }
  return (
    <div class="notices" aria-live="polite">
      {text && (
        <div class="card notice">
          <p>{text}</p>
          <button type="button" onClick={() => playback.guard(undo)}>
            Undo
          </button>
          <IconButton path={ICONS.close} label="Dismiss" onClick={() => setText(undefined)} />
        </div>
      )}
    </div>
  );
}
