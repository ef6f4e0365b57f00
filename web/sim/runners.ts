// Runners and their recorded frames.

import { valueAt } from "./columns.ts";
import type { Playback } from "./playback.ts";
import type { FrameFlags, RunnerView, TakeOff } from "./types.ts";

export interface Frame extends FrameFlags {
  /** When it ended. */
  time: number;
  height: number;
  levelSpeed: number;
  /** In three dimensions, as the step check takes it. */
  speed: number;
  /** Milliseconds. */
  stepTimer: number;
}

/** The recorded frames that end between two times. */
export function framesOf({ simulation }: Playback, thing: number, from: number, to: number): Frame[] {
  const frames = simulation.runner_frames(thing, from, to);
  return Array.from(frames.time, (time, row) => ({
    time,
    height: frames.height[row],
    levelSpeed: frames.level_speed[row],
    speed: frames.speed[row],
    stepTimer: frames.step_timer[row],
    ...valueAt(frames.flags, row),
  }));
}

export function nameOf({ fog, doubleDuck }: TakeOff): string {
  if (fog === undefined) return doubleDuck ? "double duck" : "jump";
  return `${doubleDuck ? "duck, " : ""}FOG ${fog}`;
}

/** How many frames have ended by a time. */
export function frameAt({ frame }: RunnerView, seconds: number): number {
  return Math.floor(seconds / frame + 1e-6);
}

const known = new WeakMap<Playback, { revision: number; runners: RunnerView[] }>();

export function runnersOf(playback: Playback): RunnerView[] {
  let entry = known.get(playback);
  if (entry?.revision !== playback.revision) {
    entry = { revision: playback.revision, runners: playback.simulation.runners() };
    known.set(playback, entry);
  }
  return entry.runners;
}
