// What the map shows for runners: the surfaces under them, and their paths.

import { runnersOf } from "../../sim/runners.ts";
import type { Point, SectorSurface } from "../../sim/types.ts";
import { CachedLayer } from "../cached-layer.ts";
import { angleTo, distance, overlaps } from "../camera.ts";
import { type MapGeometry, midpoint } from "../map-geometry.ts";
import { INK, NAME, PAPER } from "../palette.ts";
import { newSurface, type Pen, toward } from "../pen.ts";
import type { Painter } from "../scene.ts";

/** A path on a tile of 16 pixels. Colours have their meanings already, so surfaces differ by texture. */
const TEXTURES: Record<string, string> = {
  metal: "M2 6l4-4M10 10l4 4",
  dirt: "M2 3h1M9 5h2M5 10h1M13 12h1M7 14h2M14 1h.5",
  vent: "M2.5 0v16M6.5 0v16",
  grate: "M0 0l16 16M16 0L0 16M8 0l8 8-8 8-8-8z",
  tile: "M.5 0v16M0 .5h16",
  slosh: "M0 8q4-5 8 0t8 0",
  snow: "M8 4.5v7M5 6.2l6 3.6M11 6.2L5 9.8",
  wood: "M0 .5h16M0 8.5h16M4.5 1v7",
  grass: "M3 7L2 3M4 7l2-4M11 15l-1-4M12 15l2-4",
  glass: "M3 10l7-7M7 11l4-4",
};
const TEXTURE = "#8a857a";

function patternOf(pen: Pen, surface: string): CanvasPattern | string {
  const side = Math.round(16 * pen.ratio);
  const tile = newSurface(side, side);
  tile.scale(side / 16, side / 16);
  tile.strokeStyle = TEXTURE;
  tile.stroke(new Path2D(TEXTURES[surface]));
  const pattern = pen.ctx.createPattern(tile.canvas, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(pen.px / pen.ratio, -pen.px / pen.ratio));
  return pattern ?? TEXTURE;
}

function paintSurfaces(pen: Pen, geometry: MapGeometry, surfaces: SectorSurface[]): void {
  const patterns: Record<string, CanvasPattern | string> = {};
  for (const { sector, surface } of surfaces) {
    const { path, area, middle } = geometry.sectors[sector];
    if (!overlaps(area, pen.area)) continue;
    patterns[surface] ??= patternOf(pen, surface);
    pen.fill(patterns[surface], 0.5, path);
    const [[left, bottom], [right, top]] = area;
    if ((right - left) * pen.scale < 40 || (top - bottom) * pen.scale < 18) continue;
    // Off the middle, where a path is likely to run.
    const aside: Point = [middle[0], middle[1] - (top - bottom) / 4];
    const fits = pen.ctx.isPointInPath(path, ...onCanvas(pen, aside), "evenodd");
    pen.text(surface, fits ? aside : middle, { colour: NAME });
  }
}

function onCanvas({ ctx }: Pen, [x, y]: Point): Point {
  const place = ctx.getTransform().transformPoint({ x, y });
  return [place.x, place.y];
}

export function surfaceLayer(): Painter {
  const cache = new CachedLayer();
  let read: { geometry: MapGeometry; surfaces: SectorSurface[] } | undefined;
  return ({ pen, geometry, playback, again }) => {
    if (read?.geometry !== geometry) read = { geometry, surfaces: playback.simulation.surfaces() };
    const { surfaces } = read;
    if (!surfaces.length) return;
    if (!cache.draw(pen, `${playback.revision}`, (pen) => paintSurfaces(pen, geometry, surfaces))) again();
  };
}

/** A runner's start and path. A loop goes back to the path's first point, not to the start. */
export function paintRoute(pen: Pen, route: Point[], loops: boolean, colour: string): void {
  // If it ends at the start, the way back is drawn already.
  const closes = loops && route.length > 2 && distance(route[0], route[route.length - 1]) > 0;
  const points = closes ? [...route, route[1]] : route;
  pen.line(points).stroke(colour, 1.25, undefined, [5, 5]);
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1], points[at]];
    if (distance(from, to) * pen.scale < 40) continue;
    const back = angleTo(to, from);
    const tip = midpoint([midpoint([from, to]), to]);
    const wing = (turn: number) => toward(tip, back + turn, 7 * pen.px);
    pen.line([wing(-0.5), tip, wing(0.5)]).stroke(colour, 1.5);
  }
  pen.circle(route[0], 3 * pen.px).fill(PAPER);
  pen.stroke(colour, 1.25);
  pen.circle(points[points.length - 1], 2.5 * pen.px).fill(colour);
}

export const routeLayer: Painter = ({ pen, playback }) => {
  for (const { route, loops } of runnersOf(playback)) {
    if (route.length > 1) pen.faded(0.45, () => paintRoute(pen, route, loops, INK));
  }
};
