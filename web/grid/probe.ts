// The probe: a place whose level is followed through time.

import type { Player } from "../core/player.ts";
import type { EditorCore, Point } from "../core/types.ts";

/** Seconds of the past that are plotted. */
export const PLOTTED = 6;

export class Probe {
  /** The level in each step, oldest first, ending with the current one. */
  #levels: number[] = [];
  #read = { step: -1, world: "" };

  constructor(
    readonly player: Player<EditorCore>,
    readonly at: Point,
  ) {}

  /** Replays only the steps that it has not seen. */
  levels(): number[] {
    const { core, now, about, viewing, jumps } = this.player;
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
    const fresh =
      first === step
        ? [core.probe(this.at, viewing.zLevel)?.level ?? 0]
        : core.probe_since(this.at, viewing.zLevel, first * about.grid.step);
    this.#levels = [...kept, ...fresh].slice(oldest - step - 1);
    return this.#levels;
  }
}
