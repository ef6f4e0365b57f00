// A sound's route, a pinned shot and the hearing regions, drawn over the map.

import { CachedLayer } from "../../../render/cached-layer.ts";
import { angleTo, distance, overlaps } from "../../../render/camera.ts";
import { AWAKE, BLOCK, INK, MUTED, PAPER } from "../../../render/palette.ts";
import { type Pen, toward } from "../../../render/pen.ts";
import type { Painter, Scene } from "../../../render/scene.ts";
import type { Point, Route, SoundRoute } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";

const STOPS = {
  "second-block": "second block line",
  door: "shut",
  "no-opening": "no opening",
  "no-two-sided-flag": "no two-sided flag",
};
/** Pixels between a route's arrowheads. */
const ARROW_GAP = 64;
/** Turning by this many degrees keeps any few hues far apart. */
const GOLDEN_ANGLE = 137.5;

/** The points of some legs, in a new list after each portal. */
function unbroken(legs: Route["legs"]): Point[][] {
  const stretches: Point[][] = [];
  for (const { points } of legs) {
    const last = stretches.at(-1);
    if (last && String(last.at(-1)) === String(points[0])) last.push(...points);
    else stretches.push([...points]);
  }
  return stretches;
}

/** Solid as far as the sound gets, and dotted from where it is stopped. */
export function paintRoute({ pen, geometry }: Scene, { legs, stop, lines, blocks }: Route): void {
  const covered = legs.slice(0, stop?.legs);
  for (const stretch of unbroken(legs)) pen.faded(0.85, () => pen.line(stretch).stroke(PAPER, 5.5));
  for (const stretch of unbroken(legs.slice(covered.length)))
    pen.line(stretch).stroke(MUTED, 2, undefined, [0.1, 5]);
  for (const { points, leaps } of covered) pen.line(points).stroke(INK, 2.25, undefined, leaps ? [7, 6] : []);
  for (const stretch of unbroken(covered)) paintArrowheads(pen, stretch);
  pen.circle(legs[0].points[0], 4.5 * pen.px).fill(INK);

  blocks.forEach((line, index) => {
    const at = legs[lines.indexOf(line)].points.at(-1);
    if (!at || line === stop?.line) return;
    paintBadge(pen, at, String(index + 1), BLOCK);
  });
  const ends = stop && geometry.lines[stop.line]?.ends;
  if (!stop || !ends) return;
  pen.line(ends).stroke(AWAKE, 3.5);
  paintBadge(pen, stop.at, "×", AWAKE);
  pen.text(STOPS[stop.obstacle], stop.at, { colour: AWAKE, weight: 650, down: 20 });
}

/** A grid sound's way to a listener, with what it loses where. */
export function paintSoundRoute(pen: Pen, { points, losses, arrives }: SoundRoute): void {
  pen.faded(0.85, () => pen.line(points).stroke(PAPER, 5.5));
  pen.line(points).stroke(INK, 2, undefined, arrives ? [] : [6, 5]);
  paintArrowheads(pen, points);
  losses.forEach(({ at, text }, index) => {
    pen.circle(at, 4 * pen.px).fill(AWAKE);
    pen.stroke(PAPER, 1.5);
    // Above and below in turn, since losses are often close together.
    // Moved toward the source, away from the listener and its meter.
    const aside = Math.sign(points[0][0] - at[0]) * text.length * 3.2 * pen.px;
    pen.text(text, [at[0] + aside, at[1]], {
      colour: AWAKE,
      size: 12,
      weight: 650,
      down: index % 2 ? -15 : 17,
    });
  });
}

export function paintBadge(pen: Pen, at: Point, text: string, colour: string): void {
  pen.circle(at, 8 * pen.px).fill(colour);
  pen.stroke(PAPER, 1.5);
  pen.text(text, at, { colour: PAPER, weight: 700, halo: "", down: 0.5 });
}

export function paintArrowheads(pen: Pen, points: Point[]): void {
  const gap = ARROW_GAP * pen.px;
  let ahead = gap / 2;
  points.slice(1).forEach((to, index) => {
    const from = points[index];
    const [length, angle] = [distance(from, to), angleTo(from, to)];
    for (; ahead < length; ahead += gap) {
      const tip = toward(from, angle, ahead);
      if (!overlaps([tip, tip], pen.area)) continue;
      const [left, right] = [0.6, -0.6].map((turn) => toward(tip, angle + turn, -7 * pen.px));
      pen.line([left, tip, right]).stroke(INK, 2);
    }
    ahead -= length;
  });
}

export function paintPin(pen: Pen, at: Point): void {
  pen.circle(at, 9 * pen.px).fill(PAPER);
  pen.stroke(INK, 2);
  pen.circle(at, 4 * pen.px).fill(INK);
}

export function regionPainter({ playback, doc }: Stores): Painter {
  const cache = new CachedLayer();
  let [world, key, regions]: [string, string, Uint32Array] = ["", "", new Uint32Array()];

  function paint(pen: Pen, { geometry, world: { heights } }: Scene): void {
    const hues = new Map<number, number>();
    geometry.sectors.forEach(({ path, area }, sector) => {
      if (heights.ceiling[sector] <= heights.floor[sector]) return;
      const hue = hues.get(regions[sector]) ?? 250 + hues.size * GOLDEN_ANGLE;
      hues.set(regions[sector], hue);
      if (overlaps(area, pen.area))
        pen.fill(`oklch(${pen.theme === "dark" ? 0.38 : 0.87} 0.085 ${hue})`, 1, path);
    });
  }

  return (scene) => {
    const now = [playback.revision, playback.tic, playback.jumps].join();
    if (now !== world) {
      [world, regions] = [now, doc.analysis.regions()];
      key = `${playback.revision} ${regions.join()}`;
    }
    // This way of blending leaves the walls and things beneath as clear as they were.
    scene.pen.ctx.globalCompositeOperation = scene.pen.theme === "dark" ? "screen" : "multiply";
    if (!cache.draw(scene.pen, key, (pen) => paint(pen, scene))) scene.again();
    scene.pen.ctx.globalCompositeOperation = "source-over";
  };
}
