// The map as it starts, as shapes to draw.

import { dequal } from "dequal";
import { pointAt, valueAt } from "../sim/columns.ts";
import type { GridLayout, LineStyle, Patch, Point, SectorStyle, Simulation } from "../sim/types.ts";
import { type Area, areaOf } from "./camera.ts";

export interface LineShape {
  ends: [Point, Point];
  area: Area;
  style: LineStyle;
}

export interface SectorShape {
  path: Path2D;
  /** The corners of each closed part of its border. */
  loops: Point[][];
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

type Columns = [ReturnType<Simulation["lines"]>, ReturnType<Simulation["sectors"]>];

export class MapGeometry {
  readonly lines: LineShape[];
  readonly sectors: SectorShape[];
  readonly area: Area;
  /** Changes only when the lines or the sectors do, so that their pictures outlast a drag of anything else. */
  readonly shapeKey: number;
  readonly grid: GridLayout;
  /** What is painted on the grid. */
  readonly patches: Patch[];
  /** The names of all that its walls, doors and solid paint are made of. */
  readonly materials: string[];
  readonly #columns: Columns;
  /** The lines, things and sectors that would do more in the game than they do here. */
  readonly omitted: { at: Point; label: string; sector?: SectorShape }[];

  constructor(simulation: Simulation, pane: number, earlier?: MapGeometry) {
    ({ grid: this.grid, patches: this.patches } = simulation.about(pane));
    this.#columns = [simulation.lines(pane), simulation.sectors(pane)];
    const [lines, sectors] = this.#columns;
    const same = earlier && dequal(earlier.#columns, this.#columns) ? earlier : undefined;
    this.shapeKey = same?.shapeKey ?? (earlier?.shapeKey ?? 0) + 1;
    this.lines = same?.lines ?? lineShapes(lines);
    this.sectors = same?.sectors ?? sectorShapes(sectors);
    this.area =
      same?.area ?? (this.lines.length ? areaOf(this.lines.flatMap((line) => line.ends)) : EMPTY_PAGE);
    const omitted = simulation.omitted(pane);
    this.omitted = [
      ...omitted.sectors.map(([id, label]) => ({
        at: this.sectors[id].middle,
        label,
        sector: this.sectors[id],
      })),
      ...Array.from(omitted.label.index, (row, mark) => ({
        at: pointAt(omitted.at, mark),
        label: omitted.label.values[row],
      })),
    ];
    const named = [
      ...lines.style.values.map(({ material }) => material),
      ...sectors.style.values.map(({ door_material }) => door_material),
      ...this.patches.map(({ solid }) => solid),
    ];
    this.materials = [...new Set(named)].filter(Boolean).sort();
  }
}

function lineShapes({ from, to, style }: Columns[0]): LineShape[] {
  return Array.from(style.index, (row, line) => {
    const ends: [Point, Point] = [pointAt(from, line), pointAt(to, line)];
    return { ends, area: areaOf(ends), style: style.values[row] };
  });
}

function sectorShapes(sectors: Columns[1]): SectorShape[] {
  let [loop, corner] = [0, 0];
  return Array.from(sectors.loop_count, (loopCount, sector) => {
    const path = new Path2D();
    const loops: Point[][] = [];
    for (const end = loop + loopCount; loop < end; loop++) {
      const corners: Point[] = [];
      for (const end = corner + sectors.corner_count[loop]; corner < end; corner++) {
        const point = pointAt(sectors.corners, corner);
        if (corners.length) path.lineTo(point[0], point[1]);
        else path.moveTo(point[0], point[1]);
        corners.push(point);
      }
      path.closePath();
      loops.push(corners);
    }
    return {
      path,
      loops,
      area: areaOf(loops.length === 1 ? loops[0] : loops.flat()),
      middle: pointAt(sectors.middle, sector),
      floor: sectors.floor[sector],
      ceiling: sectors.ceiling[sector],
      style: valueAt(sectors.style, sector),
    };
  });
}

export function edgesOf({ loops }: SectorShape): [Point, Point][] {
  return loops.flatMap((corners) =>
    corners.map((from, index): [Point, Point] => [from, corners[(index + 1) % corners.length]]),
  );
}

export function midpoint([from, to]: [Point, Point]): Point {
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}
