// Marks what the map holds that is not simulated: scripts, 3D floors, polyobjects and the like.

import { type Area, holds, overlaps } from "../camera.ts";
import { MUTED, PAPER } from "../palette.ts";
import type { Pen } from "../pen.ts";
import type { Painter } from "../scene.ts";

/** Pixels. Marks that would crowd each other are left out until the map is zoomed in. */
const RADIUS = 6;
const LETTER_WIDTH = 5.6;
const MOST_MARKS = 120;
const LEAST_SCALE_FOR_WORDS = 0.12;

export const omittedFloorLayer: Painter = ({ pen, geometry }) => {
  const sectors = geometry.omitted.flatMap(({ sector }) =>
    sector && overlaps(sector.area, pen.area) ? sector : [],
  );
  if (!sectors.length) return;
  const hatch = pen.hatch("crosses", MUTED);
  for (const { path } of sectors) pen.fill(hatch, 0.6, path);
};

export const omittedMarkLayer: Painter = ({ pen, geometry }) => {
  const taken: Area[] = [];
  const hasWords = pen.scale >= LEAST_SCALE_FOR_WORDS;
  for (const { at, label } of geometry.omitted) {
    if (taken.length === MOST_MARKS) return;
    if (!holds(pen.area, at)) continue;
    const across = (hasWords ? (label.length * LETTER_WIDTH) / 2 : 2 * RADIUS) * pen.px;
    const box: Area = [
      [at[0] - across, at[1] - (hasWords ? 22 : 2 * RADIUS) * pen.px],
      [at[0] + across, at[1] + 2 * RADIUS * pen.px],
    ];
    if (taken.some((other) => overlaps(other, box))) continue;
    taken.push(box);
    paintBadge(pen, at);
    if (hasWords) pen.text(label, at, { colour: MUTED, size: 10, down: 15 });
  }
};

/** A circle with a stroke through it. */
function paintBadge(pen: Pen, [x, y]: [number, number]): void {
  const reach = RADIUS * pen.px * Math.SQRT1_2;
  pen.circle([x, y], RADIUS * pen.px).fill(PAPER);
  pen.stroke(MUTED, 1.5);
  pen
    .line([
      [x - reach, y - reach],
      [x + reach, y + reach],
    ])
    .stroke(MUTED, 1.5);
}
