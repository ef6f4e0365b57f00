// Belts, wind, currents and point sources as moving arrows, and floors that scroll at their own speed.

import { pointAt, valueAt } from "../../sim/columns.ts";
import type { Point } from "../../sim/types.ts";
import { type Area, overlaps } from "../camera.ts";
import { FORCE, MUTED, PAPER } from "../palette.ts";
import { type Pen, toward } from "../pen.ts";
import type { Scene } from "../scene.ts";

export function forceLayer(scene: Scene): void {
  const { pen, playback, view, geometry, pane } = scene;
  if (!view.shows("forces")) return;
  const forces = playback.simulation.forces(pane);
  const time = scene.isAnimated ? playback.now : 0;
  for (let row = 0; row < forces.sector.length; row++) {
    const { shape, works } = valueAt(forces.look, row);
    const sector = geometry.sectors[forces.sector[row]];
    const vector = pointAt(forces.vector, row);
    const colour = works ? FORCE : MUTED;
    if (shape === "push" || shape === "pull") {
      paintSource(pen, vector, forces.range[row], shape === "push" ? 1 : -1, time, colour);
      continue;
    }
    if (!overlaps(sector.area, pen.area)) continue;
    if (shape === "blink") {
      if (scene.isAnimated) pen.fill(MUTED, 0.18, sector.path);
      continue;
    }
    pen.ctx.save();
    pen.ctx.clip(sector.path, "evenodd");
    if (shape === "flat") paintFlat(pen, sector.area, vector);
    else {
      pen.fill(colour, 0.08, sector.path);
      paintFlow(pen, sector.area, vector, works ? time : 0, shape, colour);
    }
    pen.ctx.restore();
  }
}

/** A sector's wind and current in their boxes of the side view. Only their eastward part can be seen. */
export function paintForcesFromSide(
  scene: Scene,
  sector: number,
  boxes: Record<"wind" | "current", Area>,
): void {
  const { pen, playback, pane } = scene;
  const forces = playback.simulation.forces(pane);
  for (let row = 0; row < forces.sector.length; row++) {
    const { shape, works } = valueAt(forces.look, row);
    if (forces.sector[row] !== sector || !works || (shape !== "wind" && shape !== "current")) continue;
    const [east] = pointAt(forces.vector, row);
    const time = scene.isAnimated ? playback.now : 0;
    pen.ctx.save();
    pen.box(boxes[shape]).ctx.clip();
    pen.faded(0.7, () => paintFlow(pen, boxes[shape], [east, 0], time, shape, FORCE));
    pen.ctx.restore();
  }
}

/** Calls `mark` on a lattice that covers the visible part of an area, and is at least `pixels` apart. */
function lattice(
  pen: Pen,
  area: Area,
  offset: Point,
  pixels: number,
  mark: (at: Point, gap: number) => void,
): void {
  const gap = 32 * 2 ** Math.max(0, Math.ceil(Math.log2(pixels / (32 * pen.scale))));
  const first = (axis: 0 | 1) => {
    const edge = Math.max(area[0][axis], pen.area[0][axis]) - gap;
    // From the area's corner, so that rows of marks lie in the middle of a narrow belt.
    const start = area[0][axis] + offset[axis];
    return Math.floor((edge - start) / gap + 0.5) * gap + start + gap / 2;
  };
  for (let x = first(0); x < Math.min(area[1][0], pen.area[1][0]) + gap / 2; x += gap) {
    for (let y = first(1); y < Math.min(area[1][1], pen.area[1][1]) + gap / 2; y += gap) mark([x, y], gap);
  }
}

function paintFlat(pen: Pen, area: Area, offset: Point): void {
  pen.ctx.beginPath();
  lattice(pen, area, offset, 22, ([x, y], gap) => pen.ctx.rect(x - gap / 2, y - gap / 2, gap, gap));
  pen.faded(0.3, () => pen.stroke(MUTED, 1));
}

function paintFlow(
  pen: Pen,
  area: Area,
  [east, north]: Point,
  time: number,
  shape: string,
  colour: string,
): void {
  const { ctx } = pen;
  if (!east && !north) return;
  const back = Math.atan2(-north, -east);
  // Faster than this, a lattice seems to stand still or run backwards.
  const shown = time * Math.min(1, 160 / Math.hypot(east, north));
  ctx.beginPath();
  lattice(pen, area, [east * shown, north * shown], 22, (at, gap) => {
    const size = Math.min(gap * 0.26, 9 * pen.px);
    const tip = toward(at, back, -size / 2);
    const spread = shape === "belt" ? 0.75 : 0.5;
    ctx.moveTo(...toward(tip, back - spread, size));
    ctx.lineTo(...tip);
    ctx.lineTo(...toward(tip, back + spread, size));
    if (shape === "belt") return;
    ctx.moveTo(...tip);
    const tail = toward(tip, back, size * 2.4);
    if (shape === "wind") ctx.lineTo(...tail);
    else
      ctx.bezierCurveTo(
        ...toward(tip, back + 0.6, size * 1.3),
        ...toward(tip, back - 0.4, size * 1.8),
        ...tail,
      );
  });
  pen.faded(0.75, () => pen.stroke(colour, shape === "belt" ? 2 : 1.3));
}

function paintSource(pen: Pen, at: Point, range: number, sign: number, time: number, colour: string): void {
  pen.circle(at, range).fill(colour, 0.05);
  pen.faded(0.5, () => pen.stroke(colour, 1, undefined, [3, 5]));
  const rings = 4;
  for (let ring = 0; ring < rings; ring++) {
    const out = ((((ring + sign * time * 0.8) / rings) % 1) + 1) % 1;
    pen.faded(Math.min(out * 8, 1 - out), () => {
      for (let spoke = 0; spoke < 12; spoke++) {
        const angle = (spoke / 6) * Math.PI;
        const from = toward(at, angle, out * range);
        pen.arrow(from, toward(from, angle, sign * 12 * pen.px), colour, 1.3);
      }
    });
  }
  pen.circle(at, 5 * pen.px).fill(sign > 0 ? colour : PAPER);
  pen.stroke(colour, 2);
}
