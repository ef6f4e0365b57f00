// A runner's frames on a timeline that zooms to single frames, and scrubs the world.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Playback } from "../../sim/playback.ts";
import { type Frame, frameAt, framesOf, nameOf, runnersOf } from "../../sim/runners.ts";
import type { RunnerView } from "../../sim/types.ts";
import { ICONS, Icon, IconButton } from "../icon.tsx";
import { useClock } from "../use-clock.ts";
import { describeCall, FrameChart, LANES } from "./frame-chart.tsx";
import styles from "./frame-timeline.css?inline";
import { TimeWindow } from "./time-window.ts";

export const FRAME_TIMELINE_CSS = styles;

/** Seconds either side of now in which another hop is looked for. */
const HOP_SEARCH = 30;

export interface FrameTimelineProps {
  playback: Playback;
  /** The runner to turn to. The reader may still choose another. */
  thing?: number;
  /** On somebody else's page, the wheel alone scrolls the page. */
  isEmbedded?: boolean;
  /** Whether it is folded away, until the reader says otherwise. */
  folded?: boolean;
  /** More buttons for its bar. */
  children?: ComponentChildren;
}

/** Shows nothing unless the scenario has a runner. */
export function FrameTimeline({
  playback,
  thing,
  isEmbedded = false,
  folded = false,
  children,
}: FrameTimelineProps) {
  const [unfolded, setOpen] = useState<boolean>();
  const open = unfolded ?? !folded;
  const [chosen, setChosen] = useState(thing);
  const [view] = useState(() => new TimeWindow());
  const runners = runnersOf(playback);
  useLayoutEffect(() => {
    if (runnersOf(playback).some((runner) => runner.thing === thing)) setChosen(thing);
  }, [playback, thing]);
  useLayoutEffect(() => playback.on("opened", () => view.reset()), [playback, view]);
  const runner = runners.find((runner) => runner.thing === chosen) ?? runners[0];
  if (!runner) return null;

  view.frame = runner.frame;
  const zoom = (factor: number) => view.zoom(factor, playback.now);
  const toHop = (way: number) => goToHop(playback, runner, view, way);
  return (
    <section class="frames" aria-label="Frame timeline">
      <div class="frames-bar">
        <button type="button" class="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon path={ICONS.forward} />
          Frames
        </button>
        {open && runners.length > 1 && (
          <select
            aria-label="Runner"
            value={runner.thing}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          >
            {runners.map(({ thing }) => (
              <option key={thing} value={thing}>
                Runner {thing}
              </option>
            ))}
          </select>
        )}
        <Summary playback={playback} runner={runner} />
        {open && (
          <>
            <IconButton path="M17 6l-6 6 6 6M7 6v12" label="Previous hop" onClick={() => toHop(-1)} />
            <IconButton path="M7 6l6 6-6 6M17 6v12" label="Next hop" onClick={() => toHop(1)} />
            <IconButton path={ICONS.minus} label="Show more time" onClick={() => zoom(1 / 2)} />
            <IconButton path={ICONS.plus} label="Show less time" onClick={() => zoom(2)} />
          </>
        )}
        {children}
      </div>
      {open && <Lanes {...{ playback, runner, view, isEmbedded }} />}
    </section>
  );
}

/** Pauses at the next take-off one way or the other, close enough to count its frames. */
function goToHop(playback: Playback, runner: RunnerView, view: TimeWindow, way: number): void {
  const near = playback.now + (way * runner.frame) / 2;
  const search = () => {
    const [from, to] = way > 0 ? [near, near + HOP_SEARCH] : [near - HOP_SEARCH, near];
    const hops = framesOf(playback, runner.thing, from, to).filter((frame) => frame.takeOff);
    return hops.at(way > 0 ? 0 : -1);
  };
  const { now } = playback;
  playback.setPlaying(false);
  // Frames are recorded only once they have been played.
  if (way > 0 && !search()) playback.seek(now + 2);
  const hop = search();
  playback.seek(hop?.time ?? now);
  if (hop) view.closeUp(hop.time);
}

function currentFrame(playback: Playback, runner: RunnerView): Frame | undefined {
  const time = frameAt(runner, playback.now) * runner.frame;
  return framesOf(playback, runner.thing, time, time)[0];
}

function placeOf({ onLadder, onGround }: Frame): string {
  return onLadder ? "ladder" : onGround ? "yes" : "no";
}

function describeNow(playback: Playback, runner: RunnerView): string {
  const frame = currentFrame(playback, runner);
  const number = `Frame ${frameAt(runner, playback.now)}`;
  if (!frame || playback.playing) return number;
  const notes = [
    frame.takeOff && nameOf(frame.takeOff),
    ...playback.simulation.runner_calls(runner.thing, frame.time, frame.time).map(describeCall),
    frame.jumpDown && "jump pressed",
    frame.duckDown ? "duck pressed" : frame.ducked && "ducked",
  ];
  return [number, ...notes].filter(Boolean).join(" · ");
}

function Summary({ playback, runner }: { playback: Playback; runner: RunnerView }) {
  useClock(playback, 50);
  const words = describeNow(playback, runner);
  return (
    <p class="muted" title={words}>
      {words}
    </p>
  );
}

function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

function Lanes(props: { playback: Playback; runner: RunnerView; view: TimeWindow; isEmbedded: boolean }) {
  const { playback, runner, view, isEmbedded } = props;
  useClock(playback);
  const [ref, width] = useWidth();
  const touchedAt = useRef<number>(undefined);
  const { now } = playback;
  view.follow(now, playback.playing);
  const { start, span } = view;
  const stretch = [runner.thing, start - runner.frame, start + span + runner.frame] as const;
  const frames = framesOf(playback, ...stretch);
  const frame = currentFrame(playback, runner);
  const number = frameAt(runner, now);

  const timeAt = ({ clientX }: MouseEvent) =>
    view.start + ((clientX - (ref.current?.getBoundingClientRect().left ?? 0)) / width) * view.span;
  const goTo = (wanted: number) =>
    playback.guard(() => {
      playback.setPlaying(false);
      // Going on by one frame plays it, so that it can be heard.
      if (wanted === number + 1) playback.playTo(wanted * runner.frame);
      else if (wanted * runner.frame !== playback.now) playback.seek(wanted * runner.frame);
    });
  const scrub = (event: PointerEvent) => goTo(Math.ceil(timeAt(event) / runner.frame));

  function press(event: PointerEvent): void {
    if (event.button) return;
    const hop = (event.target as Element).closest<SVGElement>(".hop")?.dataset.time;
    if (hop) {
      goTo(frameAt(runner, Number(hop)));
      view.closeUp(Number(hop));
      return;
    }
    ref.current?.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page, so it counts once it lifts or has moved sideways.
    touchedAt.current = event.pointerType === "touch" ? event.clientX : undefined;
    if (touchedAt.current === undefined) scrub(event);
  }

  function drag(event: PointerEvent): void {
    const isUndecided =
      event.type === "pointermove" && Math.abs(event.clientX - (touchedAt.current ?? NaN)) < 12;
    if (isUndecided || !ref.current?.hasPointerCapture(event.pointerId)) return;
    touchedAt.current = undefined;
    scrub(event);
  }

  function wheel(event: WheelEvent): void {
    const pinch = event.ctrlKey || event.metaKey;
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (isEmbedded && !pinch && !sideways) return;
    event.preventDefault();
    const pixels = ((sideways && event.deltaX) || event.deltaY) * (event.deltaMode ? 30 : 1);
    if (sideways) view.pan((pixels / width) * view.span);
    else view.zoom(Math.exp(-Math.max(-0.5, Math.min(0.5, pixels * (pinch ? 0.01 : 0.004)))), timeAt(event));
  }

  function key(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[key];
    if (ctrlKey || metaKey || altKey) return;
    if (way) goTo(number + way * (shiftKey ? 10 : 1));
    else if (key === "PageUp" || key === "PageDown")
      goToHop(playback, runner, view, key === "PageUp" ? -1 : 1);
    else if (key === "+" || key === "=" || key === "-") view.zoom(key === "-" ? 1 / 2 : 2, now);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const labels: [keyof typeof LANES, string, string | undefined, string][] = [
    ["hops", "Hops", "", "FOG: the frames on ground before each hop. Click one to see its frames."],
    [
      "ground",
      "On ground",
      frame && placeOf(frame),
      "Frames that end on the ground. Above them, presses of jump or duck.",
    ],
    ["height", "Height", frame?.height.toFixed(1), "Of the feet"],
    [
      "speed",
      "Speed",
      frame?.speed.toFixed(1),
      "In 3D, as the step check takes it. The faint line is horizontal speed.",
    ],
    ["timer", "Step timer", frame && `${frame.stepTimer}`, "Milliseconds until a step may sound"],
    ["left", "Left foot", "", "Sound calls: a larger dot is louder, and a hollow one is dropped"],
    ["right", "Right foot", "", "Sound calls, and splashes, which have no foot"],
  ];
  return (
    <div class="lanes">
      <dl>
        {labels.map(([lane, name, value, title]) => (
          <div key={lane} title={title} style={{ top: `${(LANES[lane][0] + LANES[lane][1]) / 2}px` }}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div
        ref={ref}
        class="chart"
        role="slider"
        tabIndex={0}
        aria-label="Frame"
        aria-valuemin={0}
        aria-valuemax={Math.max(number, frameAt(runner, playback.simulation.furthest()))}
        aria-valuenow={playback.playing ? number - (number % 100) : number}
        aria-valuetext={playback.playing ? "playing" : describeNow(playback, runner)}
        style={{ height: `${LANES.axis[1]}px` }}
        onPointerDown={press}
        onPointerMove={drag}
        onPointerUp={(event) => touchedAt.current === undefined || drag(event)}
        onWheel={wheel}
        onKeyDown={key}
      >
        {width > 0 && (
          <FrameChart
            {...{ runner, frames, start, span, width, now }}
            calls={playback.simulation.runner_calls(...stretch)}
          />
        )}
        {!frames.length && <p class="muted">Play, or drag here, to see each frame.</p>}
      </div>
    </div>
  );
}
