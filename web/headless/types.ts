// The types that the element and the headless API have in common. All of them are public.

import type { Details } from "../sim/types.ts";

export type { Action, Fire, Point, RuleSet, Scenario, ThingNow } from "../sim/types.ts";

/** Something that happened in the world. Numbers of things, lines and sectors are the map's own. */
export interface Happening extends Details {
  /** Counts from 0, in the order of happening. */
  id: number;
  /** Seconds from the start. */
  time: number;
  /** Such as "woke" or "line-fired". Later releases may add kinds. */
  kind: string;
  /** A sentence for people. Its wording may change between releases. */
  text: string;
  /** The id of the happening that led to this one. */
  cause?: number;
  thing?: number;
  line?: number;
  sector?: number;
  at?: [x: number, y: number];
}
