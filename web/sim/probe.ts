// The probe: a place whose level is followed through time.

import type { Playback } from "./playback.ts";
import type { Analysis, Point } from "./types.ts";

/** Seconds of the past that are plotted. */
export const PLOTTED = 6;

/** Milliseconds that replaying them may take. After that, only what is played through is plotted. */
const REPLAY_BUDGET = 600;

export class Probe {
  /** The level in each step, oldest first, ending with the current one. */
  #levels: number[] = [];
  #read = { step: -1, world: "" };
  #isTooHeavy = false;

  constructor(
    readonly playback: Playback,
    readonly analysis: Analysis,
    readonly at: Point,
  ) {}

  /** On one z-level, or else the loudest of the column. It replays only the steps that it has not seen. */
  levels(zLevel: number | undefined): number[] {
    const { now, about, jumps, hasArrived } = this.playback;
    if (!hasArrived) return this.#levels;
    const step = Math.floor(now / about.grid.step + 1e-6);
    const oldest = Math.max(0, step - Math.ceil(PLOTTED / about.grid.step));
    const world = `${jumps} ${zLevel}`;
    const last = this.#read;
    this.#read = { step, world };

    const first = world === last.world ? Math.max(oldest, Math.min(step, last.step + 1)) : oldest;
    const kept =
      world === last.world && last.step >= oldest
        ? this.#levels.slice(0, first > last.step ? undefined : -1)
        : [];
    const current = this.analysis.probe(this.at, zLevel)?.level ?? 0;
    this.#levels = [...kept, ...this.#replay(first, step, zLevel), current].slice(oldest - step - 1);
    return this.#levels;
  }

  /** The levels from one step until another, found in a second world. Those not reached by the deadline are 0. */
  #replay(first: number, until: number, zLevel: number | undefined): number[] {
    const { analysis, playback } = this;
    const levels = Array<number>(until - first).fill(0);
    const deadline = performance.now() + REPLAY_BUDGET;
    for (let step = first; step < until && !this.#isTooHeavy && !playback.heavy; step++) {
      // Just before the step's end, when the sounds that began during it are there too.
      const end = (step + 1) * playback.about.grid.step - 1e-4;
      let level: number | undefined;
      while (level === undefined && performance.now() < deadline)
        level = analysis.past_level(this.at, zLevel, end);
      this.#isTooHeavy = level === undefined;
      levels[step - first] = level ?? 0;
    }
    return levels;
  }
}
