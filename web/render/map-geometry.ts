// The map as it starts, as shapes to draw.

import { pointAt, valueAt } from "../sim/columns.ts";
import type { LineStyle, Point, SectorStyle, Simulation } from "../sim/types.ts";
import { type Area, areaOf } from "./camera.ts";

export interface LineShape {
  ends: [Point, Point];
  style: LineStyle;
}

export interface SectorShape {
  path: Path2D;
  area: Area;
  /** A point well inside it. */
  middle: Point;
  floor: number;
  ceiling: number;
  style: SectorStyle;
}

const EMPTY_PAGE: Area = [
  [-512, -320],
  [512, 320],
];

export class MapGeometry {
  readonly lines: LineShape[];
  readonly sectors: SectorShape[];
  readonly area: Area;

  constructor(simulation: Simulation, pane: number) {
    const { from, to, style } = simulation.lines(pane);
    this.lines = Array.from(style.index, (row, line) => ({
      ends: [pointAt(from, line), pointAt(to, line)],
      style: style.values[row],
    }));

    const sectors = simulation.sectors(pane);
    let [loop, corner] = [0, 0];
    this.sectors = Array.from(sectors.loop_count, (loops, sector) => {
      const path = new Path2D();
      const corners: Point[] = [];
      for (const count of sectors.corner_count.subarray(loop, loop + loops)) {
        for (let index = 0; index < count; index++) {
          const point = pointAt(sectors.corners, corner++);
          if (index) path.lineTo(...point);
          else path.moveTo(...point);
          corners.push(point);
        }
        path.closePath();
      }
      loop += loops;
      return {
        path,
        area: areaOf(corners),
        middle: pointAt(sectors.middle, sector),
        floor: sectors.floor[sector],
        ceiling: sectors.ceiling[sector],
        style: valueAt(sectors.style, sector),
      };
    });
    this.area = this.lines.length ? areaOf(this.lines.flatMap((line) => line.ends)) : EMPTY_PAGE;
  }
}

export function midpoint([from, to]: [Point, Point]): Point {
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}
