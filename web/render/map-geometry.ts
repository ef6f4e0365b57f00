// The map as it starts, as shapes to draw.

import { pointAt, valueAt } from "../sim/columns.ts";
import type { GridLayout, LineStyle, Patch, Point, SectorStyle, Simulation } from "../sim/types.ts";
import { type Area, areaOf } from "./camera.ts";

export interface LineShape {
  ends: [Point, Point];
  style: LineStyle;
}

export interface SectorShape {
  path: Path2D;
  edges: [Point, Point][];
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
  readonly grid: GridLayout;
  /** What is painted on the grid. */
  readonly patches: Patch[];
  /** The names of all that its walls, doors and solid paint are made of. */
  readonly materials: string[];

  constructor(simulation: Simulation, pane: number) {
    ({ grid: this.grid, patches: this.patches } = simulation.about(pane));
    const { from, to, style } = simulation.lines(pane);
    this.lines = Array.from(style.index, (row, line) => ({
      ends: [pointAt(from, line), pointAt(to, line)],
      style: style.values[row],
    }));

    const sectors = simulation.sectors(pane);
    let [loop, corner] = [0, 0];
    this.sectors = Array.from(sectors.loop_count, (loops, sector) => {
      const path = new Path2D();
      const edges: [Point, Point][] = [];
      for (const count of sectors.corner_count.subarray(loop, loop + loops)) {
        const corners = Array.from({ length: count }, () => pointAt(sectors.corners, corner++));
        corners.forEach((point, index) => {
          if (index) path.lineTo(...point);
          else path.moveTo(...point);
          edges.push([point, corners[(index + 1) % count]]);
        });
        path.closePath();
      }
      loop += loops;
      return {
        path,
        edges,
        area: areaOf(edges.map(([from]) => from)),
        middle: pointAt(sectors.middle, sector),
        floor: sectors.floor[sector],
        ceiling: sectors.ceiling[sector],
        style: valueAt(sectors.style, sector),
      };
    });
    const named = [
      ...style.values.map(({ material }) => material),
      ...sectors.style.values.map(({ door_material }) => door_material),
      ...this.patches.map(({ solid }) => solid),
    ];
    this.materials = [...new Set(named)].filter(Boolean).sort();
    this.area = this.lines.length ? areaOf(this.lines.flatMap((line) => line.ends)) : EMPTY_PAGE;
  }
}

export function midpoint([from, to]: [Point, Point]): Point {
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}
