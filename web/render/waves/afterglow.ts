// Between the grid's steps: each new step fades in, and the one before leaves a short tail. It is only for the eye.

import type { Field } from "./shade.ts";

/** Seconds in which the tail behind a front halves, and the most of it that is left after one step. */
const HALF_LIFE = 0.085;
const MOST_KEPT = 0.7;

const PARTS = ["front", "echo"] as const;

export class Afterglow {
  /** The picture at the start of the current step, and at its end. */
  #from: Field | undefined;
  #to: Field | undefined;
  #blend = { front: new Float32Array(), echo: new Float32Array() };

  /** Takes the levels of a step that is so many steps after the last, or the same step again if 0. */
  add(field: Field, steps: number, stepTime: number): void {
    if (String(this.#to?.squares) !== String(field.squares)) this.clear();
    if (steps) this.#from = this.#to;
    const kept = Math.min(MOST_KEPT, 0.5 ** (stepTime / HALF_LIFE)) ** Math.max(1, steps);
    const [front, echo] = PARTS.map((part) => {
      const before = this.#from?.[part];
      const levels = new Float32Array(field[part] ?? []);
      if (before)
        for (let at = 0; at < levels.length; at++) {
          const tail = before[at] * kept;
          if (tail > levels[at] && tail > 1) levels[at] = tail;
        }
      return levels;
    });
    this.#to = { ...field, front, echo };
  }

  clear(): void {
    this.#from = this.#to = undefined;
  }

  /** The picture so far through the current step, from 0 to 1. */
  at(share: number): Field | undefined {
    const [from, to] = [this.#from, this.#to];
    if (!from || !to) return to;
    for (const part of PARTS) {
      const [before = [], after = []] = [from[part], to[part]];
      if (this.#blend[part].length !== after.length) this.#blend[part] = new Float32Array(after.length);
      const blend = this.#blend[part];
      for (let at = 0; at < blend.length; at++) blend[at] = before[at] + (after[at] - before[at]) * share;
    }
    return { ...to, ...this.#blend };
  }
}
