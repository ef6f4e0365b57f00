// The map as it starts, unpacked from the core's arrays into shapes.

import type { PlayerCore, Point } from "../sim/types.ts";
import { type Area, areaOf } from "./camera.ts";

/** Bits of a line's style, as crates/wasm/src/plan.rs packs them. */
export const LINE = {
  wall: 1,
  ledge: 2,
  impassable: 4,
  blocksSound: 8,
  ladder: 16,
  trigger: 32,
  control: 64,
  notSimulated: 128,
  ownMaterial: 256,
  use: 512,
  teleport: 1024,
} as const;

/** Bits of a sector's style. */
export const SECTOR = { door: 1, lift: 2, water: 4, padded: 8 } as const;

export interface PlanLine {
  ends: [Point, Point];
  style: number;
}

export interface PlanSector {
  path: Path2D;
  area: Area;
  /** A point well inside it. */
  middle: Point;
  floor: number;
  ceiling: number;
  style: number;
}

const EMPTY_PAGE: Area = [
  [-512, -320],
  [512, 320],
];

export class Plan {
  readonly lines: PlanLine[] = [];
  readonly sectors: PlanSector[] = [];
  readonly area: Area;

  constructor(core: PlayerCore, pane: number) {
    const lines = core.plan_lines(pane);
    for (let at = 0; at < lines.length; at += 5) {
      const ends: [Point, Point] = [
        [lines[at], lines[at + 1]],
        [lines[at + 2], lines[at + 3]],
      ];
      this.lines.push({ ends, style: lines[at + 4] });
    }

    const sectors = core.plan_sectors(pane);
    let at = 0;
    const next = () => sectors[at++];
    while (at < sectors.length) {
      const [floor, ceiling, style, middle] = [next(), next(), next(), [next(), next()] as Point];
      const path = new Path2D();
      const corners: Point[] = [];
      for (let loops = next(); loops > 0; loops--) {
        const points = Array.from({ length: next() }, (): Point => [next(), next()]);
        for (const [index, point] of points.entries()) {
          if (index) path.lineTo(...point);
          else path.moveTo(...point);
          corners.push(point);
        }
        path.closePath();
      }
      this.sectors.push({ path, area: areaOf(corners), middle, floor, ceiling, style });
    }
    this.area = this.lines.length ? areaOf(this.lines.flatMap((line) => line.ends)) : EMPTY_PAGE;
  }
}

export function midpoint([from, to]: [Point, Point]): Point {
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}
