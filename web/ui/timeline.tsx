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
/** Pixels. */
const SIDEWAYS = 12;
const SPANS = [10, 20, 30, 60, 120];

function spanOf(playback: Playback): number {
  const furthest = Math.max(
    playback.simulation.furthest(),
    playback.about.script_end,
    ...playback.about.steps.map(({ time = 0 }) => time),
  );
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

  // The browser moves the slider under a finger that may be about to scroll the page. So a touch counts only once
  // it has lifted or moved sideways.
  const touch = useRef<{ x: number; tic?: number }>(undefined);
  function takeTouch(): void {
    if (!touch.current) return;
    const { tic } = touch.current;
    touch.current = undefined;
    playback.setPlaying(false);
    if (tic !== undefined) playback.seek(tic * TIC);
  }

  return (
    <div class="timeline" style={{ "--played": `${Math.min(100, (playback.now / span) * 100)}%` }}>
      <canvas ref={marks} />
      {playback.about.steps.map(({ time = 0 }, index) => (
        <i key={index} class="step-mark" style={{ "--along": Math.min(1, time / span) }} />
      ))}
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${playback.now.toFixed(playback.playing ? 0 : 2)} seconds`}
        min={0}
        max={Math.round(span / TIC)}
        value={playback.tic}
        onPointerDown={({ pointerType, clientX }) => {
          setHeldSpan(span);
          touch.current = pointerType === "touch" ? { x: clientX } : undefined;
          if (!touch.current) playback.setPlaying(false);
        }}
        onPointerMove={({ clientX }) =>
          touch.current && Math.abs(clientX - touch.current.x) > SIDEWAYS && takeTouch()
        }
        onPointerUp={() => {
          takeTouch();
          setHeldSpan(undefined);
        }}
        onPointerCancel={() => {
          touch.current = undefined;
          setHeldSpan(undefined);
        }}
        onInput={({ currentTarget }) => {
          if (touch.current) touch.current.tic = currentTarget.valueAsNumber;
          else playback.seek(currentTarget.valueAsNumber * TIC);
        }}
      />
    </div>
  );
}
