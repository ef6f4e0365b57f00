// The world from the side, in a band above the map and at the same scale.

import type { Point, SideView } from "../../sim/types.ts";
import type { Area } from "../camera.ts";
import type { MapGeometry } from "../map-geometry.ts";
import { DOOR, DOTS, FLOORS, INK, MUTED, PAPER, WALL, WATER } from "../palette.ts";
import type { Scene } from "../scene.ts";
import { paintForcesFromSide } from "./forces.ts";

/** Map units between the map and the band, the rock round the band, and the most that it shows of any height. */
const GAP = 24;
const RIM = 12;
const TALLEST = 1024;

/** Where the band lies, and what to add to a height to get its y. It goes by the heights that the map starts with. */
export function sideBand({ stretches }: SideView, { area, sectors }: MapGeometry) {
  if (!stretches.length) return undefined;
  const lowest = Math.min(...stretches.map(({ sector }) => sectors[sector].floor));
  const highest = Math.max(...stretches.map(({ sector }) => sectors[sector].ceiling));
  const bottom = area[1][1] + GAP;
  const band: Area = [
    [stretches[0].west - RIM, bottom],
    [stretches[stretches.length - 1].east + RIM, bottom + Math.min(TALLEST, highest - lowest) + 2 * RIM],
  ];
  return { band, lift: bottom + RIM - lowest };
}

export function sideLayer(scene: Scene): void {
  const { pen, view, playback, pane, geometry, world } = scene;
  const side = view.shows("side") && playback.simulation.side_view(pane);
  const place = side && sideBand(side, geometry);
  if (!side || !place) return;
  const { band, lift } = place;
  const box = (west: number, east: number, low: number, high: number): Area => [
    [west, low + lift],
    [east, high + lift],
  ];
  pen.ctx.save();
  pen.box(band).fill(DOTS);
  pen.ctx.clip();
  const air = new Path2D();
  for (const { west, east, floor, ceiling } of side.stretches)
    air.rect(west, floor + lift, east - west, ceiling - floor);
  // The inner half of the outline is covered, and with it the joints between sectors.
  pen.stroke(WALL, 5, air);
  pen.fill(FLOORS[3], 1, air);
  for (const { sector, west, east, floor, surface, wind, current } of side.stretches) {
    pen.box(box(west, east, floor, surface)).fill(WATER, 0.4);
    const boxes = { wind: box(west, east, ...wind), current: box(west, east, ...current) };
    if (view.shows("forces")) paintForcesFromSide(scene, sector, boxes);
  }
  for (const x of side.ladders) {
    const beside = side.stretches.filter(({ west, east }) => west === x || east === x);
    if (!beside.length) continue;
    const floors = beside.map(({ floor }) => floor);
    const [low, high] = [Math.min(...floors), Math.max(...floors)];
    const [foot, top] = box(x, x, low, high > low ? high : beside[0].ceiling);
    pen.ctx.lineCap = "butt";
    pen.line([foot, top]).stroke(DOOR, 12, undefined, [2, 5]);
  }
  for (const { thing: id, z, height } of side.bodies) {
    const thing = world.thing(id);
    if (!thing || thing.glyph === "marker") continue;
    const [x] = world.shownAt(thing);
    const { radius, glyph } = thing;
    const isPerson = ["player", "doll", "runner"].includes(glyph);
    const head = isPerson ? Math.min(radius * 0.6, height / 5) : 0;
    const crown: Point = [x, z + lift + height - head];
    pen.ctx.beginPath();
    pen.ctx.roundRect(x - radius * 0.8, z + lift, radius * 1.6, height - 2.2 * head, radius / 2);
    pen.fill(isPerson ? INK : PAPER);
    pen.stroke(isPerson ? PAPER : MUTED, 1.5);
    if (isPerson) pen.circle(crown, head).fill(INK);
  }
  pen.ctx.restore();
}
