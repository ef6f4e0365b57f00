// The probe: a place whose level is followed through time.

import type { Player } from "./playback.ts";
import type { EditorCore, Point } from "./types.ts";

/** Seconds of the past that are plotted. */
export const PLOTTED = 6;

/** Milliseconds that replaying them may take. After that, only what is played through is plotted. */
const PATIENCE = 600;

export class Probe {
  /** The level in each step, oldest first, ending with the current one. */
  #levels: number[] = [];
  #read = { step: -1, world: "" };
  #isTooHeavy = false;

  constructor(
    readonly player: Player<EditorCore>,
    readonly at: Point,
  ) {}

  /** Replays only the steps that it has not seen. */
  levels(): number[] {
    const { now, about, viewing, jumps } = this.player;
    if (!this.player.steady) return this.#levels;
    const step = Math.floor(now / about.grid.step + 1e-6);
    const oldest = Math.max(0, step - Math.ceil(PLOTTED / about.grid.step));
    const world = `${jumps} ${viewing.zLevel}`;
    const last = this.#read;
    this.#read = { step, world };

    const first = world === last.world ? Math.max(oldest, Math.min(step, last.step + 1)) : oldest;
    const kept =
      world === last.world && last.step >= oldest
        ? this.#levels.slice(0, first > last.step ? undefined : -1)
        : [];
    this.#levels = [...kept, ...this.#replay(first, step)].slice(oldest - step - 1);
    return this.#levels;
  }

  /** The levels in some steps, of which the last is the current one. Those that it has no time for are 0. */
  #replay(first: number, last: number): number[] {
    const { core, now, about, viewing } = this.player;
    const level = () => core.probe(this.at, viewing.zLevel)?.level ?? 0;
    const levels = [...Array<number>(last - first).fill(0), level()];
    if (first === last || this.#isTooHeavy || this.player.heavy) return levels;

    const deadline = performance.now() + PATIENCE;
    for (let step = first; step <= last; step++) {
      // Just before the step's end, when the sounds that began during it are there too.
      const end = Math.min(now, (step + 1) * about.grid.step - 1e-4);
      while (!core.seek(end) && performance.now() < deadline);
      if (performance.now() >= deadline) {
        this.#isTooHeavy = true;
        // Not at once: this is called while the page is being drawn.
        queueMicrotask(() => this.player.guard(() => this.player.seek(now)));
        break;
      }
      levels[step - first] = level();
    }
    return levels;
  }
}
