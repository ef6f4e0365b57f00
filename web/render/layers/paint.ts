// What is painted on the grid: dampeners, amplifiers and solid squares.

import { areaOf, overlaps } from "../camera.ts";
import { midpoint } from "../map-geometry.ts";
import { AMPLIFIER, DAMPENER, materialLook, NAME } from "../palette.ts";
import type { Scene } from "../scene.ts";

/** With more patches than this, names are clutter. */
const MOST_NAMES = 8;

export function paintLayer({ pen, view, geometry }: Scene): void {
  const zLevel = view.zLevel.value;
  if (!geometry.patches.length) return;
  const [dots, crosses] = [pen.hatch("dots", DAMPENER), pen.hatch("crosses", AMPLIFIER)];
  for (const { corners, levels, dampening, amplification, solid, whole_height } of geometry.patches) {
    const area = areaOf(corners);
    if (!overlaps(area, pen.area)) continue;
    const inView = zLevel === undefined || (zLevel >= levels[0] && zLevel <= levels[1]);
    pen.box(area);
    if (!inView) {
      if (!solid) pen.stroke(amplification ? AMPLIFIER : DAMPENER, 1, undefined, [2, 4]);
    } else if (solid) {
      // Hatched and dashed, unlike a wall, since only sound notices it. From above, sound may pass over or under it.
      const { colour } = materialLook(solid);
      pen.faded(zLevel === undefined && !whole_height ? 0.4 : 1, () => {
        pen.fill(colour, 0.22);
        pen.fill(pen.hatch("stripes", colour), 0.6);
        pen.stroke(colour, 1.25, undefined, [4, 3]);
      });
    } else {
      const colour = amplification ? AMPLIFIER : DAMPENER;
      pen.fill(colour, 0.06 + Math.min(100, amplification || dampening) * 0.0016);
      pen.fill(amplification ? crosses : dots, 0.6);
      pen.faded(0.6, () => pen.stroke(colour, 1));
    }
  }
}

/** Apart from the paint, so that waves and walls do not cover the words. */
export function paintNameLayer({ pen, view, geometry: { patches } }: Scene): void {
  if (patches.length > MOST_NAMES || pen.scale < 0.3 || !view.shows("names") || view.shows("squares")) return;
  for (const { corners, amplification, solid } of patches)
    if (!solid)
      pen.text(amplification ? "amplifier" : "dampener", midpoint(corners), {
        colour: NAME,
        size: 10.5,
        down: 12,
      });
}
