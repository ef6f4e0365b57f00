// Floors, shaded by height, with the alert flood over them, and doors and lifts as they move.

import { CachedLayer } from "../cached-layer.ts";
import { overlaps } from "../camera.ts";
import type { SectorShape } from "../map-geometry.ts";
import {
  ALERT,
  DOOR,
  FLOORS,
  LIFT,
  LOUD_FLOOR,
  MUTED,
  materialLook,
  NAME,
  PAPER,
  QUIET_FLOOR,
  WATER,
} from "../palette.ts";
import type { Pen } from "../pen.ts";
import type { Painter, Scene } from "../scene.ts";
import { visitedMarks } from "./visits.ts";

/** The flood is instant. It is shown spreading, over at most this many milliseconds, so that its route can be seen. */
const SPREAD = 450;
const LONGEST_HOP = 70;
/** An opening this high is drawn as fully open. */
const OPEN = 72;

export function floorLayer(): Painter {
  const cache = new CachedLayer();
  const spread = new Spread();
  return (scene) => {
    const { view } = scene;
    const own = () => (view.shows("alert") ? spread.marks(scene) : undefined);
    const marks = scene.floodPreview ?? (view.shows("visits") ? visitedMarks(scene) : own());
    const { about } = scene.playback;
    const zLevel = scene.view.zLevel.value;
    const cutAt =
      zLevel === undefined || !scene.view.shows("sound") ? undefined : (zLevel + 0.5) * about.grid.square;
    const key = `${scene.geometry.shapeKey} ${cutAt} ${marks ? checksum(marks) : ""}`;
    if (!cache.draw(scene.pen, key, (pen) => paintFloors(pen, scene.geometry.sectors, marks, cutAt)))
      scene.again();
    paintMovers(scene);
  };
}

function checksum(marks: Uint8Array): number {
  return marks.reduce((sum, mark) => (Math.imul(sum, 16777619) + mark + 1) | 0, 0);
}

/** Holds newly flooded sectors back, each for a time that follows its distance from the noise. */
class Spread {
  #shown: Uint8Array = new Uint8Array();
  #target: Uint8Array = new Uint8Array();
  #due: number[] = [];
  #jumps = -1;

  marks({ world, playback, pane, isAnimated, again, clock, isStill }: Scene): Uint8Array {
    const { marks } = world;
    const now = clock ?? performance.now();
    if (playback.jumps !== this.#jumps || !isAnimated || isStill) {
      this.#jumps = playback.jumps;
      this.#shown = marks.slice();
    } else if (marks.some((mark, sector) => mark !== this.#target[sector])) {
      const hops = playback.simulation.flood_hops(pane);
      const hop = Math.min(LONGEST_HOP, SPREAD / hops.reduce((most, count) => Math.max(most, count), 1));
      this.#due = Array.from(hops, (count) => now + count * hop);
    }
    this.#target = marks;
    marks.forEach((mark, sector) => {
      if (mark === this.#shown[sector]) return;
      if (this.#due[sector] > now) again();
      else this.#shown[sector] = mark;
    });
    return this.#shown;
  }
}

/** With `cutAt`, what is solid at that height is greyed. */
function paintFloors(
  pen: Pen,
  sectors: SectorShape[],
  marks: Uint8Array | undefined,
  cutAt: number | undefined,
): void {
  const floors = [...new Set(sectors.map((sector) => sector.floor))].sort((a, b) => a - b);
  // A map with few heights stays near the pale end.
  const shades = FLOORS.slice(
    Math.max(0, FLOORS.length - floors.length - 1),
    floors.length > 4 ? undefined : -1,
  );
  const shadeOf = new Map(
    floors.map((floor, rank) => [floor, shades[Math.floor((rank / floors.length) * shades.length)]]),
  );
  const floods = [undefined, ALERT, pen.hatch("stripes", ALERT), pen.hatch("dots", ALERT)];
  const strengths = pen.theme === "dark" ? [0, 0.17, 0.3, 0.6] : [0, 0.23, 0.38, 0.8];

  pen.box(pen.area).fill(FLOORS[3]);
  sectors.forEach(({ path, area, floor, ceiling, style }, index) => {
    if (!overlaps(area, pen.area)) return;
    pen.fill(shadeOf.get(floor) ?? PAPER, 1, path);
    if (style.water) pen.fill(WATER, 0.3, path);
    if (style.steps) pen.fill(style.steps < 0 ? QUIET_FLOOR : LOUD_FLOOR, 0.25, path);
    const moves = style.door || style.lift;
    if (cutAt !== undefined && !moves && (cutAt < floor || cutAt > ceiling)) pen.fill(MUTED, 0.35, path);
    const mark = marks?.[index] ?? 0;
    const flood = floods[mark];
    if (flood) pen.fill(flood, strengths[mark], path);
  });
}

function paintMovers({ pen, geometry, world }: Scene): void {
  geometry.sectors.forEach((sector, index) => {
    const [floor, ceiling] = [world.heights.floor[index], world.heights.ceiling[index]];
    const moved = floor !== sector.floor || ceiling !== sector.ceiling;
    const isDoor =
      !sector.style.lift && (sector.style.door || ceiling <= floor || ceiling !== sector.ceiling);
    if (!(isDoor || moved || sector.style.lift) || !overlaps(sector.area, pen.area)) return;

    if (isDoor) {
      const { door_material } = sector.style;
      pen.fill(
        door_material ? materialLook(door_material).colour : DOOR,
        0.1 + 0.8 * Math.max(0, 1 - (ceiling - floor) / OPEN),
        sector.path,
      );
      return;
    }
    pen.fill(LIFT, Math.min(0.6, Math.max(0.06, 0.42 + (floor - sector.floor) / 180)), sector.path);
    const [[left, bottom], [right, top]] = sector.area;
    if (Math.min(right - left, (top - bottom) * 1.5) * pen.scale < 44) return;
    const name = sector.style.lift ? "lift" : "floor";
    pen.text(`${name}\n${Math.round(floor)}`, sector.middle, { colour: moved ? MUTED : NAME, halo: "" });
  });
}
