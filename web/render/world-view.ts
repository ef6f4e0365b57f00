// One pane's world at the current time, unpacked from the core's arrays.

import { type Player, TIC } from "../sim/playback.ts";
import type { EventView, Point } from "../sim/types.ts";
import { distance } from "./camera.ts";

/** In the order of crates/wasm/src/moment.rs. */
const GLYPHS = [
  "player",
  "monster",
  "missile",
  "object",
  "pickup",
  "scenery",
  "marker",
  "destination",
  "emitter",
  "shooter",
  "creature",
  "runner",
  "doll",
] as const;
const STATES = ["idle", "awake", "attacking", "dead", "exploding"] as const;
const EARS = ["well", "dulled", "deafened", "burst"] as const;

export const TRAIT = { ambush: 1, emits: 2, shoots: 4, protected: 8, dampens: 16, amplifies: 32 } as const;

export interface ThingNow {
  id: number;
  glyph: (typeof GLYPHS)[number];
  name: string;
  at: Point;
  /** Radians anticlockwise from east. */
  angle: number;
  radius: number;
  state: (typeof STATES)[number];
  traits: number;
  ears: (typeof EARS)[number];
  /** How near its ears are to bursting, from 0 to 1. */
  dose: number;
  /** For a listener that is not deaf: the lowest level that it notices now, and the decibels that it bears. */
  hearing?: { from: number; tolerance: number };
}

/** Seconds for which an event leaves a mark on the map. */
export const EFFECT_TIME = 0.9;
const MOST_EFFECTS = 200;
const TRAIL_TIME = { missile: 0.45, runner: 1.5 };
/** Things move at most 30 units a tic on each axis, so a longer jump is a teleport, which is not smoothed. */
const LONGEST_GLIDE = 64;

export class Moment {
  things: ThingNow[] = [];
  /** Floor and ceiling of each sector. */
  heights: Float32Array = new Float32Array();
  /** Per sector: 0 no sound target, 1 reached freely, 2 reached behind one block. */
  marks: Uint8Array = new Uint8Array();
  spentLines: Uint32Array = new Uint32Array();
  recent: EventView[] = [];
  readonly trails = new Map<number, { at: Point; time: number }[]>();

  #byId = new Map<number | undefined, ThingNow>();
  /** As of the tic before. */
  #before = this.#byId;
  #names: string[] = [];
  #read = { tic: -1, jumps: -1, events: -1, now: -1, settled: true };

  constructor(
    readonly player: Player,
    readonly pane: number,
  ) {}

  refresh(): void {
    const { core, now, tic, jumps, settled } = this.player;
    const read = { tic, jumps, events: core.event_count(this.pane), now, settled };
    const last = this.#read;
    const jumped = jumps !== last.jumps;
    const happened = jumped || read.events !== last.events || settled !== last.settled;
    this.#read = read;
    if (!happened && now === last.now) return;

    if (jumped) this.trails.clear();
    if (jumped || read.tic !== last.tic) this.#before = jumped ? new Map() : this.#byId;
    if (happened || read.tic !== last.tic || this.player.about.has_runner) this.#readThings();
    if (happened || read.tic !== last.tic) this.heights = core.heights(this.pane);
    if (!happened) return;
    this.marks = core.marks(this.pane);
    this.spentLines = core.spent_lines(this.pane);
    const first = Math.max(core.events_before(this.pane, now - EFFECT_TIME), read.events - MOST_EFFECTS);
    this.recent = core.events(this.pane, first, read.events);
  }

  thing(id: number | undefined): ThingNow | undefined {
    return this.#byId.get(id);
  }

  /** Where to draw a thing: between its last two tics while playing, and exactly in place when paused. */
  shownAt({ id, at, glyph }: ThingNow): Point {
    const from = this.#before.get(id)?.at;
    if (!from || !this.player.playing || glyph === "runner" || distance(from, at) > LONGEST_GLIDE) return at;
    const along = this.player.now / TIC - this.#read.tic;
    return [from[0] + (at[0] - from[0]) * along, from[1] + (at[1] - from[1]) * along];
  }

  #readThings(): void {
    const { core, now } = this.player;
    const packed = core.things(this.pane);
    this.things = [];
    for (let at = 0; at < packed.length; at += 13) {
      const name = packed[at + 2];
      this.#names[name] ??= core.thing_name(name);
      this.things.push({
        id: packed[at],
        glyph: GLYPHS[packed[at + 1]],
        name: this.#names[name],
        at: [packed[at + 3], packed[at + 4]],
        angle: packed[at + 5],
        radius: packed[at + 6],
        state: STATES[packed[at + 7]],
        traits: packed[at + 8],
        ears: EARS[packed[at + 9]],
        dose: packed[at + 10],
        hearing: packed[at + 11] ? { from: packed[at + 11], tolerance: packed[at + 12] } : undefined,
      });
    }

    this.#byId = new Map(this.things.map((thing) => [thing.id, thing]));
    for (const { id, at, glyph } of this.things) {
      if (glyph !== "missile" && glyph !== "runner") continue;
      const trail = this.trails.get(id) ?? [];
      this.trails.set(id, trail);
      trail.push({ at, time: now + TRAIL_TIME[glyph] });
    }
    for (const [id, trail] of this.trails) {
      while (trail.length && trail[0].time < now) trail.shift();
      if (!trail.length) this.trails.delete(id);
    }
  }
}
