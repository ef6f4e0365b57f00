// A runner's frames, unpacked from the core's array.

import type { Player } from "./playback.ts";
import type { RunnerView } from "./types.ts";

export interface Frame {
  /** When it ended. */
  time: number;
  onGround: boolean;
  onLadder: boolean;
  ducked: boolean;
  jumpDown: boolean;
  duckDown: boolean;
  height: number;
  levelSpeed: number;
  /** In three dimensions, as the step check takes it. */
  speed: number;
  /** Milliseconds. */
  stepTimer: number;
  takeOff: TakeOff | undefined;
}

export interface TakeOff {
  /** Undefined after a run-up. */
  fog: number | undefined;
  doubleDuck: boolean;
}

/** The recorded frames that end between two times, as crates/wasm/src/runners.rs packs them. */
export function framesOf({ core }: Player, thing: number, from: number, to: number): Frame[] {
  const packed = core.runner_frames(thing, from, to);
  const frames: Frame[] = [];
  for (let at = 0; at < packed.length; at += 7) {
    const has = (bit: number) => Boolean(packed[at + 1] & (1 << bit));
    frames.push({
      time: packed[at],
      onGround: has(0),
      onLadder: has(1),
      ducked: has(2),
      jumpDown: has(3),
      duckDown: has(4),
      height: packed[at + 2],
      levelSpeed: packed[at + 3],
      speed: packed[at + 4],
      stepTimer: packed[at + 5],
      takeOff: has(5) ? { doubleDuck: has(6), fog: has(7) ? undefined : packed[at + 6] } : undefined,
    });
  }
  return frames;
}

export function nameOf({ fog, doubleDuck }: TakeOff): string {
  if (fog === undefined) return doubleDuck ? "double duck" : "jump";
  return `${doubleDuck ? "duck, " : ""}FOG ${fog}`;
}

/** How many frames have ended by a time. */
export function frameAt({ frame }: RunnerView, seconds: number): number {
  return Math.floor(seconds / frame + 1e-6);
}

const known = new WeakMap<Player, { revision: number; runners: RunnerView[] }>();

export function runnersOf(player: Player): RunnerView[] {
  let entry = known.get(player);
  if (entry?.revision !== player.revision) {
    entry = { revision: player.revision, runners: player.core.runners() };
    known.set(player, entry);
  }
  return entry.runners;
}
