// Scenarios without a page: for Node, workers, tests and games.

import { createSimulation } from "../sim/player-module.ts";
import { happeningOf } from "./happening.ts";
import type { Action, Happening, Point, Scenario, ThingNow } from "./types.ts";

export type * from "./types.ts";

/** A scenario running. It gives the same results as the sandbox and the command line. */
export interface Simulation {
  /** Seconds from the start. */
  readonly time: number;
  /** Moves to a time, forward or back. */
  seek(seconds: number): void;
  /**
   * Does something now, and adds it to the script. No other action is removed, except that `steer` and `drive`
   * replace the rest of a recorded stretch of the same thing's controls that they overlap.
   */
  act(action: Action): void;
  /** What has happened up to now, from this id on. The oldest of a long run are not kept. */
  happenings(from?: number): Happening[];
  /** Every thing that is in play, where it is now and in what state. */
  things(): ThingNow[];
  /** One thing, by its number. Nothing if it is not in play. */
  thing(id: number): ThingNow | undefined;
  /** The grid's level at a place, from 0 to 20: on one z-level, or else the loudest of the column. */
  levelAt(at: Point, zLevel?: number): number;
  /** Equal for equal worlds, on any machine, within one release. */
  digest(): string;
  /** The scenario as a file's JSON, with what has been done to it. */
  save(): string;
  /** The same as a link's payload: what follows `#s=`, and what the `scenario` attribute takes. */
  payload(): string;
}

/** Starts a scenario: an object, its JSON or a link. A refusal is an Error that names the cause. */
export async function simulate(scenario: Scenario | string): Promise<Simulation> {
  const simulation = await createSimulation();
  simulation.open(typeof scenario === "string" ? scenario : JSON.stringify(scenario));
  const seek = (seconds: number) => {
    while (!simulation.advance_toward(seconds));
  };
  seek(0);
  const { origin, square, columns, rows } = simulation.about(0).grid;
  return {
    get time() {
      return simulation.now();
    },
    seek(seconds) {
      if (!Number.isFinite(seconds)) throw new TypeError("seek takes a number of seconds.");
      seek(seconds);
    },
    act(action) {
      simulation.act(action);
      seek(simulation.now());
    },
    happenings: (from = 0) =>
      simulation.events(0, Math.max(0, from), simulation.event_count(0)).map(happeningOf),
    things: () => simulation.things_now(),
    thing: (id) => simulation.things_now().find((thing) => thing.id === id),
    levelAt(at, zLevel) {
      const [column, row] = [0, 1].map((axis) => Math.floor((at[axis] - origin[axis]) / square));
      const onGrid = column >= 0 && column < columns && row >= 0 && row < rows;
      return onGrid ? simulation.sound_levels(0, [column, row, 1, 1], zLevel, false)[0] : 0;
    },
    digest: () => simulation.digest(0),
    save: () => simulation.save(undefined),
    payload: () => simulation.link(undefined),
  };
}
