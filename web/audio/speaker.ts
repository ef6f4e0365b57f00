// Plays a playback's events as they happen, each at its own frame's time.

import { effect } from "@preact/signals";
import type { Stage } from "../render/stage.ts";
import type { Playback } from "../sim/playback.ts";
import type { EventView } from "../sim/types.ts";
import { type Call, Mixer } from "./mixer.ts";
import { audioOf } from "./output.ts";
import { recallOwnSteps } from "./own-steps.ts";

/**
 * Events arrive in batches, up to an animation frame late. Sounding them this many seconds later still keeps
 * the gaps between them exact. The two clocks are matched again only when the lead leaves its range.
 */
const LEAD = { usual: 0.05, least: 0.004, most: 0.15 };
/** Sounds quieter than this are left out. */
const FAINTEST = 0.02;

/** Returns the function that stops it. Sounds are panned, and fade beyond the view. */
export function connectSpeaker(context: BaseAudioContext, playback: Playback, stage: Stage): () => void {
  const limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, release: 0.1 });
  limiter.connect(context.destination);
  const mixer = new Mixer(context, limiter);
  const { ear } = audioOf(stage);
  let { jumps, playing } = playback;
  /** The audio clock's time at the world's time 0. */
  let origin = -Infinity;
  void recallOwnSteps();

  function follow(): void {
    if (playback.jumps !== jumps || (playing && !playback.playing)) mixer.silence();
    ({ jumps, playing } = playback);
  }

  function sound(calls: (Call & { time: number })[]): void {
    if (!calls.length) return;
    const first = calls[0].time / playback.speed;
    const lead = origin + first - context.currentTime;
    if (lead < LEAD.least || lead > LEAD.most) origin = context.currentTime + LEAD.usual - first;
    for (const call of calls) mixer.play(call, origin + call.time / playback.speed);
  }

  const stops = [
    playback.on(
      "happened",
      (events) => ear.value || sound(events.flatMap((event) => callOf(event, stage) ?? [])),
    ),
    playback.on("moved", () => sound(ear.value?.() ?? [])),
    effect(follow),
  ];
  return () => {
    for (const stop of stops) stop();
    mixer.silence();
  };
}

function callOf(
  { audible, at, thing, time }: EventView,
  stage: Stage,
): (Call & { time: number }) | undefined {
  if (!audible) return undefined;
  const call = { ...audible, time, channel: audible.variant ? thing : undefined };
  if (!at || !stage.size.width) return call;
  const { camera, size } = stage;
  const [x, y] = camera.toScreen(at, size);
  // The view runs from -1 to 1. Half a view beyond its edge there is silence.
  const [across, down] = [(2 * x) / size.width - 1, (2 * y) / size.height - 1];
  const volume = call.volume * Math.min(1, 2 - Math.max(Math.abs(across), Math.abs(down)));
  return volume < FAINTEST ? undefined : { ...call, volume, pan: Math.max(-1, Math.min(1, across)) / 2 };
}
