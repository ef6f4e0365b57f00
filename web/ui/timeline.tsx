// A slider through time, with events as marks.

import { useEffect, useRef, useState } from "preact/hooks";
import { ALERT, AWAKE, EMITTER, MUTED, TRIGGER } from "../render/palette.ts";
import { type Player, TIC } from "../sim/playback.ts";
import { useSignal } from "./hooks.ts";

/** In the order of `Topic` in crates/wasm/src/events.rs. */
export const TOPIC_COLOURS = { sound: EMITTER, other: MUTED, alert: ALERT, line: TRIGGER, woke: AWAKE };
const MARKS = Object.values(TOPIC_COLOURS);
const SPANS = [10, 20, 30, 60, 120];

function spanOf(player: Player): number {
  const furthest = Math.max(player.core.furthest(), player.about.script_end);
  if (player.loop && furthest <= player.loop + 0.5) return player.loop;
  return SPANS.find((span) => span > furthest + 0.5) ?? Math.ceil((furthest + 0.5) / 120) * 120;
}

export function Timeline({ player }: { player: Player }) {
  useSignal(player.moved, 30);
  // While it is dragged the scale holds, or the end would run away from the pointer.
  const [heldSpan, setHeldSpan] = useState<number>();
  const span = heldSpan ?? spanOf(player);
  const marks = useRef<HTMLCanvasElement>(null);
  const known = player.core.events_before(0, player.core.furthest() + 1);

  useEffect(() => {
    const canvas = marks.current;
    const ctx = canvas?.getContext("2d");
    if (!canvas || !ctx) return;
    const columns = Math.max(1, Math.round(canvas.clientWidth / 2));
    Object.assign(canvas, { width: columns, height: 8 });
    player.core.event_marks(0, span, columns).forEach((mark, column) => {
      if (!mark) return;
      ctx.fillStyle = MARKS[mark - 1];
      ctx.fillRect(column, mark > 2 ? 0 : 6, 1, 8);
    });
  }, [player, span, known, player.revision]);

  return (
    <div class="timeline" style={{ "--played": `${Math.min(100, (player.now / span) * 100)}%` }}>
      <canvas ref={marks} />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${player.now.toFixed(player.playing ? 0 : 2)} seconds`}
        min={0}
        max={Math.round(span / TIC)}
        value={player.tic}
        onPointerDown={() => {
          setHeldSpan(span);
          player.setPlaying(false);
        }}
        onPointerUp={() => setHeldSpan(undefined)}
        onPointerCancel={() => setHeldSpan(undefined)}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber * TIC)}
      />
    </div>
  );
}
