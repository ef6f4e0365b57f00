// The lanes of the frame timeline, drawn for one stretch of time.

import { type Frame, frameAt, nameOf } from "../../sim/runners.ts";
import type { RunnerView, SoundCall } from "../../sim/types.ts";

/** Each lane's top and bottom, in pixels. */
export const LANES = {
  hops: [2, 20],
  ground: [22, 36],
  height: [41, 65],
  speed: [70, 106],
  timer: [111, 131],
  left: [135, 153],
  right: [153, 171],
  axis: [173, 188],
} as const;
type Lane = readonly [top: number, bottom: number];

/** From this many pixels a frame, frames are drawn as cells. */
const CELL = 5;
/** Roughly the width of a letter. */
const LETTER = 6.2;

export interface ChartProps {
  runner: RunnerView;
  frames: Frame[];
  calls: SoundCall[];
  start: number;
  span: number;
  width: number;
  now: number;
}

/** Where things go, in pixels. A frame is the cell that ends at its time. */
interface Scale {
  x(time: number): number;
  middle(time: number): number;
  cell: number;
  width: number;
}

export function describeCall({ cause, foot, family, variant, volume, dropped }: SoundCall): string {
  const what = `${cause}${foot ? `, ${foot} foot` : ""}, ${family}${variant} at ${rounded(volume)}`;
  return dropped ? `${what}, dropped` : what;
}

const rounded = (value: number) => Number(value.toFixed(2));

export function FrameChart({ runner, frames, calls, start, span, width, now }: ChartProps) {
  const x = (time: number) => rounded(((time - start) / span) * width);
  const scale: Scale = {
    x,
    middle: (time) => x(time - runner.frame / 2),
    cell: (runner.frame / span) * width,
    width,
  };
  const most = (value: (frame: Frame) => number, least: number) =>
    frames.reduce((found, frame) => Math.max(found, value(frame)), least);
  const lowest = -most(({ height }) => -height, -(frames[0]?.height ?? 0));
  const heights = range(
    LANES.height,
    lowest,
    most(({ height }) => height, lowest + 48),
  );
  const speeds = range(
    LANES.speed,
    0,
    most(({ speed }) => speed, 400),
  );
  const timers = range(
    LANES.timer,
    0,
    most(({ stepTimer }) => stepTimer, 400),
  );
  const silent = speeds(runner.silent_speed);
  const [top, bottom] = LANES.ground;

  return (
    <svg width={width} height={LANES.axis[1]} aria-hidden="true">
      <Axis {...{ runner, start, span, scale }} />
      {scale.cell >= CELL ? (
        <rect
          class="current"
          x={x((frameAt(runner, now) - 1) * runner.frame)}
          width={scale.cell}
          height={LANES.axis[0]}
        />
      ) : (
        <path class="playhead" d={`M${x(now)} 0V${LANES.axis[0]}`} />
      )}
      <rect class="silent" y={silent} width={width} height={LANES.speed[1] - silent} />
      <path class="threshold" d={`M0 ${silent}h${width}`} />
      <path class="ground" d={bars(frames, scale, (frame) => frame.onGround, [top + 5, bottom])} />
      <path class="ladder" d={bars(frames, scale, (frame) => frame.onLadder, [top + 5, bottom])} />
      <path
        class="press"
        d={bars(frames, scale, (frame) => frame.jumpDown || frame.duckDown, [top, top + 3])}
      />
      <path class="curve" d={curve(frames, scale, ({ height }) => heights(height))} />
      <path class="curve level" d={curve(frames, scale, ({ levelSpeed }) => speeds(levelSpeed))} />
      <path class="curve" d={curve(frames, scale, ({ speed }) => speeds(speed))} />
      <path class="curve" d={curve(frames, scale, ({ stepTimer }) => timers(stepTimer))} />
      <text class="note" x={width - 4} y={LANES.speed[1] - 3} text-anchor="end">
        silent at {runner.silent_speed} or less
      </text>
      <Hops frames={frames} scale={scale} />
      <Calls calls={calls.filter(({ foot }) => foot === "left")} lane={LANES.left} scale={scale} />
      <Calls calls={calls.filter(({ foot }) => foot !== "left")} lane={LANES.right} scale={scale} />
    </svg>
  );
}

function range([top, bottom]: Lane, least: number, most: number): (value: number) => number {
  return (value) => rounded(bottom - ((value - least) / (most - least)) * (bottom - top));
}

function curve(frames: Frame[], { x, middle, cell }: Scale, y: (frame: Frame) => number): string {
  const step = (frame: Frame) => `${rounded(x(frame.time) - cell)} ${y(frame)}H${x(frame.time)}`;
  const points = frames.map((frame) => (cell >= CELL ? step(frame) : `${middle(frame.time)} ${y(frame)}`));
  return points.length ? `M${points.join("L")}` : "";
}

/** A block for each frame that passes a test, or for each run of them where frames are too narrow to count. */
function bars(
  frames: Frame[],
  { x, cell }: Scale,
  passes: (frame: Frame) => boolean,
  [top, bottom]: Lane,
): string {
  let path = "";
  for (let at = 0; at < frames.length; at++) {
    if (!passes(frames[at])) continue;
    const left = x(frames[at].time) - cell;
    while (cell < CELL && at + 1 < frames.length && passes(frames[at + 1])) at++;
    const width = Math.max(1, x(frames[at].time) - left - (cell < CELL ? 0 : 1));
    path += `M${rounded(left)} ${top}h${rounded(width)}V${bottom}h${-rounded(width)}z`;
  }
  return path;
}

function Axis({
  runner,
  start,
  span,
  scale,
}: Pick<ChartProps, "runner" | "start" | "span"> & { scale: Scale }) {
  const { x, middle, cell } = scale;
  const multiples = (step: number) =>
    Array.from({ length: Math.ceil(span / step) + 1 }, (_, index) => Math.ceil(start / step) + index);
  const [top, bottom] = LANES.axis;
  const byFrame = cell >= CELL;
  const unit = byFrame ? runner.frame : 0.01;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find(
    (n) => (n * unit * cell) / runner.frame >= 64,
  );
  const step = (every ?? 5000) * unit;
  const isWhollyInView = (count: number) =>
    (byFrame ? middle(count * step) > 30 : true) && x(count * step) < x(start + span) - 30;
  const lines = byFrame ? runner.frame : step;
  const rules = [LANES.height, LANES.speed, LANES.timer, LANES.right].map(([, y]) => `M0 ${y + 0.5}H9999`);
  const columns = multiples(lines).map((count) => `M${Math.round(x(count * lines)) - 0.5} 0V${top}`);
  return (
    <>
      <path class="rule" d={rules.join("") + columns.join("")} />
      {multiples(step)
        .filter(isWhollyInView)
        .map((count) => (
          <text
            key={count}
            class="note"
            x={byFrame ? middle(count * step) : x(count * step) + 3}
            y={bottom - 4}
            text-anchor={byFrame ? "middle" : "start"}
          >
            {byFrame ? `frame ${Math.round((count * step) / runner.frame)}` : `${rounded(count * step)} s`}
          </text>
        ))}
    </>
  );
}

/** The first of some wordings that fits in so many pixels. */
function fitting(pixels: number, ...wordings: string[]): string | undefined {
  return wordings.find((words) => words.length * LETTER + 10 <= pixels);
}

function Hops({ frames, scale }: { frames: Frame[]; scale: Scale }) {
  const hops = frames.flatMap(({ time, takeOff }) => (takeOff ? { time, ...takeOff } : []));
  const [top, bottom] = LANES.hops;
  return hops.map((hop, index) => {
    const left = scale.middle(hop.time);
    const room = Math.min(scale.width, scale.middle(hops[index + 1]?.time ?? Infinity)) - left;
    const words = fitting(room, nameOf(hop), `${hop.fog ?? ""}`);
    return (
      <g key={hop.time} class="hop" data-time={hop.time} data-run-up={hop.fog === undefined || undefined}>
        <path d={`M${left} ${top + 2}V${bottom + 1}`} />
        <text x={left + 4} y={bottom - 6}>
          {words}
        </text>
      </g>
    );
  });
}

function Calls({ calls, lane: [top, bottom], scale }: { calls: SoundCall[]; lane: Lane; scale: Scale }) {
  return calls.map((call, index) => {
    const { time, family, variant, volume, cause, foot, dropped } = call;
    const left = scale.middle(time);
    const room = Math.min(scale.width, scale.middle(calls[index + 1]?.time ?? Infinity)) - left - 6;
    const sample = `${family}${variant}`;
    const full = `${sample} at ${rounded(volume)}`;
    const wordings = dropped
      ? [`${full}, dropped`, "dropped", "×"]
      : [cause === "step" ? full : `${full}, ${cause}`, ...(foot ? [full, sample, `${variant}`] : [cause])];
    return (
      <g key={`${time} ${cause}`} class="call" data-dropped={dropped || undefined}>
        <title>{describeCall(call)}</title>
        <circle cx={left} cy={(top + bottom) / 2} r={1.5 + 4.5 * volume} />
        <text x={left + 9} y={bottom - 5}>
          {fitting(room, ...wordings)}
        </text>
      </g>
    );
  });
}
