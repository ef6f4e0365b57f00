// What the grid brings to one place, as sounds to play: each front when it gets there, and each echo.

import type { Reading, ThingLook } from "../sim/types.ts";
import type { Call } from "./mixer.ts";

/** Hertz. A sound that has lost nothing but to the air is clear, and one that has lost nearly all is a thud. */
const CUTOFF = { clear: 16_000, dullest: 250 };
/** Decibels of playback for each level. The grid's own 8 would make all but the loudest inaudible. */
const DECIBELS_A_LEVEL = 2;
const FULL_LEVEL = 16;
/** The share of a level that dulled ears get. */
const DULLED = 0.6;

export interface Conditions {
  time: number;
  /** The levels that a sound loses to the air in a second. */
  lossPerSecond: number;
  ears: ThingLook["ears"];
  /** From -1, left, to 1. */
  pan?: number;
}

export class Arrivals {
  /** The sounds whose fronts were in the square at the last step. */
  #fronts = new Set<number>();

  /** Called once for each of the grid's steps. */
  of({ parts }: Reading, { time, lossPerSecond, ears, pan }: Conditions): (Call & { time: number })[] {
    const known = this.#fronts;
    this.#fronts = new Set(parts.flatMap(({ event, echoes }) => (event && !echoes ? event.id : [])));
    if (ears === "deaf" || ears === "burst") return [];
    return parts.flatMap(({ event, echoes, level }) => {
      if (!event?.audible || (!echoes && known.has(event.id))) return [];
      const heard = level * (ears === "dulled" ? DULLED : 1);
      const inOpenAir = (event.grid_volume ?? heard) - lossPerSecond * (time - event.time);
      const clarity = Math.min(1, heard / Math.max(inOpenAir, 0.1));
      return {
        ...event.audible,
        time,
        pan: echoes ? undefined : pan,
        volume: Math.min(1, 10 ** (((heard - FULL_LEVEL) * DECIBELS_A_LEVEL) / 20)),
        cutoff: CUTOFF.dullest * (CUTOFF.clear / CUTOFF.dullest) ** clarity,
      };
    });
  }
}
