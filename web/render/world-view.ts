// One pane's world at the current time, as things to draw.

import { pointAt, valueAt } from "../sim/columns.ts";
import { type Playback, TIC } from "../sim/playback.ts";
import type { EventView, Listener, Point, SectorHeights, ThingLook } from "../sim/types.ts";
import { distance } from "./camera.ts";

export interface ThingView extends ThingLook {
  id: number;
  at: Point;
  /** Radians anticlockwise from east. */
  angle: number;
  radius: number;
  /** How near its ears are to bursting, from 0 to 1. */
  dose: number;
}

/** Seconds for which an event leaves a mark on the map. */
export const EFFECT_TIME = 0.9;
const MOST_EFFECTS = 200;
const TRAIL_TIME = { missile: 0.45, runner: 1.5 };
/** Things move at most 30 units a tic on each axis, so a longer jump is a teleport, which is not smoothed. */
const LONGEST_GLIDE = 64;

export class WorldView {
  things: ThingView[] = [];
  heights: SectorHeights = { floor: new Float32Array(), ceiling: new Float32Array() };
  /** Per sector: 0 no sound target, 1 reached freely, 2 reached behind one block. */
  marks: Uint8Array = new Uint8Array();
  spentLines: Uint32Array = new Uint32Array();
  recent: EventView[] = [];
  /** The meter of each thing that hears by the grid. */
  listeners = new Map<number, Listener>();
  readonly trails = new Map<number, { at: Point; time: number }[]>();

  #byId = new Map<number | undefined, ThingView>();
  /** As of the tic before. */
  #before = this.#byId;
  #read = { tic: -1, jumps: -1, revision: -1, events: -1, now: -1, hasArrived: true };

  constructor(
    readonly playback: Playback,
    readonly pane: number,
  ) {}

  refresh(): void {
    const { simulation, now, tic, jumps, revision, hasArrived } = this.playback;
    const read = { tic, jumps, revision, events: simulation.event_count(this.pane), now, hasArrived };
    const last = this.#read;
    const jumped = jumps !== last.jumps || revision !== last.revision;
    const happened = jumped || read.events !== last.events || hasArrived !== last.hasArrived;
    this.#read = read;
    if (!happened && now === last.now) return;

    if (jumped) this.trails.clear();
    if (jumped || read.tic !== last.tic) this.#before = jumped ? new Map() : this.#byId;
    if (happened || read.tic !== last.tic || this.playback.about.has_runner) this.#readThings();
    if (happened || read.tic !== last.tic) this.heights = simulation.heights(this.pane);
    const listeners = this.playback.readGrid(() => simulation.listeners(this.pane));
    if (listeners) this.listeners = new Map(listeners.map((listener) => [listener.thing, listener]));
    if (!happened) return;
    this.marks = simulation.marks(this.pane);
    this.spentLines = simulation.spent_lines(this.pane);
    const first = Math.max(
      simulation.events_before(this.pane, now - EFFECT_TIME),
      read.events - MOST_EFFECTS,
    );
    this.recent = simulation.events(this.pane, first, read.events);
  }

  thing(id: number | undefined): ThingView | undefined {
    return this.#byId.get(id);
  }

  /** Where to draw a thing: between its last two tics while playing, and exactly in place when paused. */
  shownAt({ id, at, glyph }: ThingView): Point {
    const from = this.#before.get(id)?.at;
    if (!from || !this.playback.playing || glyph === "runner" || distance(from, at) > LONGEST_GLIDE)
      return at;
    const along = this.playback.now / TIC - this.#read.tic;
    return [from[0] + (at[0] - from[0]) * along, from[1] + (at[1] - from[1]) * along];
  }

  #readThings(): void {
    const { simulation, now } = this.playback;
    const things = simulation.things(this.pane);
    this.#byId = new Map();
    this.things = Array.from(things.id, (id, row) => {
      const thing = {
        ...valueAt(things.look, row),
        id,
        at: pointAt(things.at, row),
        angle: things.angle[row],
        radius: things.radius[row],
        dose: things.dose[row],
      };
      this.#byId.set(id, thing);
      return thing;
    });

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
