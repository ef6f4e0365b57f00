// A slider through time, with events as marks.

import { useEffect, useRef, useState } from "preact/hooks";
import { ALERT, AWAKE, EMITTER, MUTED, TRIGGER } from "../render/palette.ts";
import { type Playback, TIC } from "../sim/playback.ts";
import type { Topic } from "../sim/types.ts";
import { useClock } from "./use-clock.ts";

export const TOPIC_COLOURS: Record<Topic, string> = {
  sound: EMITTER,
  other: MUTED,
  alert: ALERT,
  line: TRIGGER,
  woke: AWAKE,
};
const SPANS = [10, 20, 30, 60, 120];

function spanOf(playback: Playback): number {
  const furthest = Math.max(playback.simulation.furthest(), playback.about.script_end);
  if (playback.loop && furthest <= playback.loop + 0.5) return playback.loop;
  return SPANS.find((span) => span > furthest + 0.5) ?? Math.ceil((furthest + 0.5) / 120) * 120;
}

export function Timeline({ playback }: { playback: Playback }) {
  useClock(playback, 30);
  // While it is dragged the scale holds, or the end would run away from the pointer.
  const [heldSpan, setHeldSpan] = useState<number>();
  const span = heldSpan ?? spanOf(playback);
  const marks = useRef<HTMLCanvasElement>(null);
  const known = playback.simulation.events_before(0, playback.simulation.furthest() + 1);

  useEffect(() => {
    const canvas = marks.current;
    const ctx = canvas?.getContext("2d");
    if (!canvas || !ctx) return;
    const columns = Math.max(1, Math.round(canvas.clientWidth / 2));
    Object.assign(canvas, { width: columns, height: 8 });
    playback.simulation.event_marks(0, span, columns).forEach((mark, column) => {
      if (!mark) return;
      ctx.fillStyle = TOPIC_COLOURS[mark];
      ctx.fillRect(column, mark === "sound" || mark === "other" ? 6 : 0, 1, 8);
    });
  }, [playback, span, known, playback.revision]);

  return (
    <div class="timeline" style={{ "--played": `${Math.min(100, (playback.now / span) * 100)}%` }}>
      <canvas ref={marks} />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${playback.now.toFixed(playback.playing ? 0 : 2)} seconds`}
        min={0}
        max={Math.round(span / TIC)}
        value={playback.tic}
        onPointerDown={() => {
          setHeldSpan(span);
          playback.setPlaying(false);
        }}
        onPointerUp={() => setHeldSpan(undefined)}
        onPointerCancel={() => setHeldSpan(undefined)}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber * TIC)}
      />
    </div>
  );
}
