// Guards' patrols, and a mark over each that has been alarmed.

import { AWAKE, MUTED, PAPER } from "../palette.ts";
import type { Scene } from "../scene.ts";
import { glyphRadius } from "./things.ts";

export function patrolLayer({ pen, playback, pane }: Scene): void {
  // A kept map has guards of its own.
  if (pane && playback.about.view.compare?.map) return;
  for (const { places } of playback.about.patrols) {
    pen.faded(0.7, () => pen.line(places, places.length > 2).stroke(MUTED, 1.25, undefined, [2, 5]));
    for (const place of places) {
      pen.circle(place, 3 * pen.px).fill(PAPER);
      pen.stroke(MUTED, 1.25);
    }
  }
}

export function alarmLayer({ pen, world }: Scene): void {
  for (const thing of world.things) {
    if (!thing.duty || thing.duty === "calm" || thing.state === "dead") continue;
    const [x, y] = world.shownAt(thing);
    const badge: [number, number] = [x + glyphRadius(thing, pen.px) + 8 * pen.px, y];
    pen.circle(badge, 6.5 * pen.px).fill(AWAKE);
    pen.text(thing.duty === "going" ? "!" : "?", badge, { colour: PAPER, halo: "", weight: 700, down: 0.5 });
  }
}
