// The author's labels: wrapped words, which may follow a thing and point with an arrow.

import type { Label, Point } from "../../sim/types.ts";
import { type Area, distance, grown, holds } from "../camera.ts";
import { FONT, INK, PAPER } from "../palette.ts";
import { newSurface, type Pen } from "../pen.ts";
import type { Scene } from "../scene.ts";
import type { WorldView } from "../world-view.ts";
import { wrap } from "../wrap.ts";

/** A line's greatest width, and its height, in ems. */
export const LABEL = { width: 13, lineHeight: 1.25, weight: 600 };

/** Pixels, at so many pixels to a map unit. */
export const labelSize = (scale: number) => Math.min(14, Math.max(10, 16 * Math.sqrt(scale)));

let ruler: CanvasRenderingContext2D | undefined;
const wrapped = new WeakMap<Label, { text: string; ems: Point }>();

/** Its lines and their size. Measured in ems, so that it breaks at the same words at any zoom. */
function wrappedText(label: Label): { text: string; ems: Point } {
  const known = wrapped.get(label);
  if (known) return known;
  ruler ??= newSurface();
  const ctx = ruler;
  ctx.font = `${LABEL.weight} 14px ${FONT}`;
  const widthOf = ({ text }: { text: string }) => ctx.measureText(text).width / 14;
  const lines = wrap([{ text: label.text }], LABEL.width, widthOf).map((words) =>
    words
      .map(({ text }) => text)
      .join("")
      .trimEnd(),
  );
  const ems: Point = [Math.max(...lines.map((text) => widthOf({ text }))), lines.length * LABEL.lineHeight];
  const made = { text: lines.join("\n"), ems };
  wrapped.set(label, made);
  return made;
}

/** What a label's places are measured from, or undefined while the thing that it follows is not in play. */
export function originOf({ follows }: Label, world: WorldView): Point | undefined {
  if (follows == null) return [0, 0];
  const thing = world.thing(follows);
  return thing && world.shownAt(thing);
}

export const from = (origin: Point, [x, y]: Point): Point => [origin[0] + x, origin[1] + y];

/** The box round a label's words. */
export function boxOf(label: Label, origin: Point, scale: number): Area {
  const [x, y] = from(origin, label.at);
  const [across, up] = wrappedText(label).ems.map((ems) => (ems * labelSize(scale)) / scale / 2);
  return [
    [x - across, y - up],
    [x + across, y + up],
  ];
}

/** The labels that are on the map now, with their numbers. */
export function shownLabels({ view, world }: Pick<Scene, "view" | "world">) {
  const { labels, steps } = view.playback.about;
  const inSteps = new Set(steps.flatMap(({ highlight }) => highlight?.labels ?? []));
  return labels.flatMap((label, id) => {
    const origin = originOf(label, world);
    const isWanted = !inSteps.has(id) || view.step?.highlight?.labels?.includes(id);
    return origin && isWanted && id !== view.typedLabel.value ? { id, label, origin } : [];
  });
}

export function labelLayer(scene: Scene): void {
  for (const { label, origin } of shownLabels(scene)) paintLabel(scene.pen, label, origin);
}

export function paintLabel(pen: Pen, label: Label, origin: Point, halo = PAPER): void {
  const at = from(origin, label.at);
  const box = grown(boxOf(label, origin, pen.scale), 4 * pen.px);
  const tip = label.arrow && from(origin, label.arrow);
  if (tip && !holds(box, tip)) {
    // From where the way to the tip leaves the box.
    const share = Math.min(
      ...[0, 1].map((axis) => (box[1][axis] - at[axis]) / Math.abs(tip[axis] - at[axis])),
    );
    const tail: Point = [at[0] + (tip[0] - at[0]) * share, at[1] + (tip[1] - at[1]) * share];
    if (distance(tail, tip) > 4 * pen.px) {
      pen.faded(0.7, () => pen.line([tail, tip]).stroke(halo, 4));
      pen.arrow(tail, tip, INK, 1.5);
    }
  }
  pen.text(wrappedText(label).text, at, {
    colour: INK,
    halo,
    size: labelSize(pen.scale),
    weight: LABEL.weight,
  });
}
