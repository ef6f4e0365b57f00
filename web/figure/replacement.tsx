// Tells a figure's reader that steering has replaced recorded controls, and offers to take that back.

import { useEffect, useState } from "preact/hooks";
import type { Stage } from "../render/stage.ts";
import { ICONS, IconButton } from "../ui/icon.tsx";

export function Replacement({ stage }: { stage: Stage }) {
  const { player } = stage;
  const [text, setText] = useState<string>();
  useEffect(() => {
    const stops = [
      player.replaced.listen(setText),
      player.acted.listen(() => player.core.can_undo_stretch() || setText(undefined)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [player]);

  function undo() {
    stage.cancel();
    player.core.undo_stretch();
    player.rebuilt();
    setText(undefined);
  }
  return (
    <div class="notices" aria-live="polite">
      {text && (
        <div class="card notice">
          <p>{text}</p>
          <button type="button" onClick={() => player.guard(undo)}>
            Undo
          </button>
          <IconButton path={ICONS.close} label="Dismiss" onClick={() => setText(undefined)} />
        </div>
      )}
    </div>
  );
}
