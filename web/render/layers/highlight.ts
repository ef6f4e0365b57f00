// Outlines the parts that the current step is about.

import { PAPER, SELECTED } from "../palette.ts";
import type { Scene } from "../scene.ts";
import { glyphRadius } from "./things.ts";

/** It lies under the lines, which keep their own colours. */
export function lineHighlightLayer({ pen, view, geometry }: Scene): void {
  for (const { ends } of (view.step?.highlight?.lines ?? []).flatMap((id) => geometry.lines[id] ?? []))
    pen.faded(0.4, () => pen.line(ends).stroke(SELECTED, 14));
}

export function highlightLayer({ pen, view, geometry, world }: Scene): void {
  const { sectors = [], things = [] } = view.step?.highlight ?? {};
  // A kept map in the second pane may lack some of them.
  for (const { path } of sectors.flatMap((id) => geometry.sectors[id] ?? [])) {
    pen.faded(0.22, () => pen.stroke(SELECTED, 10, path));
    pen.stroke(SELECTED, 2.5, path);
  }
  for (const thing of things.flatMap((id) => world.thing(id) ?? [])) {
    pen.circle(world.shownAt(thing), glyphRadius(thing, pen.px) * 1.45 + 3 * pen.px).fill(PAPER, 0.35);
    pen.faded(0.22, () => pen.stroke(SELECTED, 8));
    pen.stroke(SELECTED, 2);
  }
}
