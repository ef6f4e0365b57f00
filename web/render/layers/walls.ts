// The void, the walls and every line, drawn over the sound so that its squares end at the walls.

import type { LineStyle } from "../../sim/types.ts";
import { CachedLayer } from "../cached-layer.ts";
import { angleTo, distance, grown, overlaps } from "../camera.ts";
import { type LineShape, type MapGeometry, midpoint } from "../map-geometry.ts";
import {
  BLOCK,
  DOOR,
  DOTS,
  FAINT,
  FORCE,
  INK,
  MUTED,
  materialLook,
  PAPER,
  TRIGGER,
  VOID,
  WALL,
} from "../palette.ts";
import { type Pen, toward } from "../pen.ts";
import type { Painter } from "../scene.ts";

/** Map units: enough to fill a wall 16 thick from its two faces. */
const WALL_DEPTH = 8;

export function wallLayer(): Painter {
  const cache = new CachedLayer();
  return ({ pen, geometry, world, again }) => {
    if (!cache.draw(pen, `${geometry.shapeKey}`, (pen) => paintWalls(pen, geometry))) again();
    const spent = pathOf(Array.from(world.spentLines, (line) => geometry.lines[line]));
    pen.stroke(PAPER, markWidth(pen) + 1.5, spent);
    pen.stroke(FAINT, markWidth(pen), spent, [1, 5]);
  };
}

export function pathOf(lines: LineShape[]): Path2D {
  const path = new Path2D();
  for (const { ends } of lines) {
    path.moveTo(...ends[0]);
    path.lineTo(...ends[1]);
  }
  return path;
}

/** Joins lines end to start, so that their corners are mitred. */
function chained(lines: LineShape[]): Path2D {
  const starting = new Map<string, LineShape[]>();
  for (const line of lines)
    starting.set(`${line.ends[0]}`, [...(starting.get(`${line.ends[0]}`) ?? []), line]);
  const path = new Path2D();
  for (const { ends } of lines) {
    let at = ends[0];
    let next = starting.get(`${at}`)?.pop();
    if (!next) continue;
    path.moveTo(...at);
    for (; next; next = starting.get(`${at}`)?.pop()) {
      at = next.ends[1];
      path.lineTo(...at);
    }
    if (distance(at, ends[0]) === 0) path.closePath();
  }
  return path;
}

function markWidth(pen: Pen): number {
  return Math.min(3, 1.2 + pen.scale * 2.5);
}

function paintWalls(pen: Pen, geometry: MapGeometry): void {
  const { ctx } = pen;
  const near = grown(pen.area, WALL_DEPTH);
  const lines = geometry.lines.filter((line) => overlaps(line.area, near));
  const having = (flag: keyof LineStyle) => lines.filter(({ style }) => style[flag]);
  const walls = pathOf(having("wall"));

  pen.box(pen.area).fill(VOID);
  paintDots(pen, DOTS);
  if (pen.scale > 0.2) {
    Object.assign(ctx, { lineJoin: "miter", miterLimit: 2 });
    pen.stroke(WALL, 2 * WALL_DEPTH * pen.scale, chained(having("wall")));
    ctx.lineJoin = "round";
    for (const material of geometry.materials) paintMaterial(pen, material, madeOf(having("wall"), material));
  }
  // One path, so that no seam shows between neighbours.
  const floor = new Path2D();
  for (const { path, area } of geometry.sectors) if (overlaps(area, pen.area)) floor.addPath(path);
  ctx.globalCompositeOperation = "destination-out";
  ctx.fill(floor);
  ctx.globalCompositeOperation = "source-over";

  const hair = Math.min(1, 0.4 + pen.scale * 2);
  pen.stroke(FAINT, hair, pathOf(lines.filter(({ style }) => !style.wall && !style.ledge)));
  pen.stroke(MUTED, hair, pathOf(having("ledge")));
  pen.stroke(INK, hair * 1.5, pathOf(having("impassable").filter(({ style }) => !style.wall)), [1, 3]);
  pen.stroke(WALL, hair * 1.4, walls);

  const width = markWidth(pen);
  for (const material of geometry.materials.filter((name) => materialLook(name).dashes)) {
    const { colour } = materialLook(material);
    const own = madeOf(lines, material);
    pen.stroke(colour, hair * 1.6, pathOf(own.filter(({ style }) => style.wall)));
    pen.stroke(colour, width, pathOf(own.filter(({ style }) => !style.wall)));
  }
  pen.stroke(MUTED, width * 0.7, pathOf(having("not_simulated")), [width * 2, width * 2]);
  pen.stroke(FORCE, width, pathOf(having("control")));
  pen.stroke(TRIGGER, width * 0.4, pathOf(having("usable")));
  pen.stroke(TRIGGER, width, pathOf(having("trigger")));
  pen.stroke(BLOCK, width, pathOf(having("blocks_sound")), [width * 2.5, width * 2.2]);
  ctx.lineCap = "butt";
  pen.stroke(DOOR, width * 3, pathOf(having("ladder")), [2, 3]);
  ctx.lineCap = "round";
  if (pen.scale > 0.35) for (const line of having("trigger")) paintFrontTick(pen, line);
}

const madeOf = (lines: LineShape[], material: string) =>
  lines.filter(({ style }) => style.material === material);

/** Fills the near half of a thin wall, since each face has its own material. */
function paintMaterial(pen: Pen, material: string, walls: LineShape[]): void {
  const { colour, dashes } = materialLook(material);
  if (!dashes) return;
  const inside = (depth: number) =>
    pathOf(
      walls.map((line) => {
        const behind = angleTo(...line.ends) + Math.PI / 2;
        return { ...line, ends: line.ends.map((end) => toward(end, behind, depth)) as LineShape["ends"] };
      }),
    );
  pen.ctx.lineCap = "square";
  pen.stroke(colour, WALL_DEPTH * pen.scale, inside(WALL_DEPTH / 2));
  pen.ctx.lineCap = "round";
  pen.faded(0.75, () => pen.stroke("#fff", Math.min(1.75, pen.scale * 1.4), inside(WALL_DEPTH / 2), dashes));
}

/** The tick that map editors put on a line's front. A teleporter works only from there, so it has an arrow. */
function paintFrontTick(pen: Pen, { ends, style }: LineShape): void {
  if (distance(...ends) * pen.scale < 16) return;
  const front = angleTo(ends[0], ends[1]) - Math.PI / 2;
  const out = (pixels: number) => toward(midpoint(ends), front, pixels * pen.px);
  if (style.teleport) pen.arrow(out(14), out(-12), TRIGGER, 1.5);
  else pen.line([out(0), out(6)]).stroke(TRIGGER, 1.5);
}

function paintDots(pen: Pen, colour: string): void {
  const gap = 64 * 2 ** Math.max(0, Math.ceil(Math.log2(36 / (64 * pen.scale))));
  const [[left, bottom], [right, top]] = pen.area;
  const side = 1.5 * pen.px;
  pen.ctx.fillStyle = pen.colour(colour);
  for (let x = Math.ceil(left / gap) * gap; x < right; x += gap) {
    for (let y = Math.ceil(bottom / gap) * gap; y < top; y += gap) {
      pen.ctx.fillRect(x - side / 2, y - side / 2, side, side);
    }
  }
}
