// The brief marks that events leave.

import { ALERT, AWAKE, EMITTER, MUTED, TRIGGER } from "../palette.ts";
import type { Scene } from "../scene.ts";
import { EFFECT_TIME } from "../world-view.ts";

export function effectLayer({ pen, view, geometry, world, playback, isAnimated }: Scene): void {
  for (const { kind, time, line, thing, at, other_end } of world.recent) {
    const age = (playback.now - time) / EFFECT_TIME;
    if (age >= 1) continue;
    const grow = isAnimated ? 1 - (1 - age) ** 3 : 0.5;
    const ends = line === undefined ? undefined : geometry.lines[line].ends;
    pen.faded(1 - age, () => {
      if (kind === "line-fired" && ends) {
        pen.faded(0.4, () => pen.line(ends).stroke(TRIGGER, 8 + 14 * grow));
        pen.line(ends).stroke(TRIGGER, 5);
      } else if ((kind === "line-refused" || kind === "line-skipped") && at) {
        pen.text(kind === "line-refused" ? "ignored" : "skipped", at, {
          colour: MUTED,
          down: -14 - 8 * grow,
        });
      } else if (kind === "woke") {
        const woken = world.thing(thing);
        if (woken) pen.circle(world.shownAt(woken), woken.radius + (4 + 16 * grow) * pen.px).stroke(AWAKE, 2);
      } else if (kind === "alert" && at && view.shows("alert")) {
        pen.circle(at, (14 + 34 * grow) * pen.px).stroke(ALERT, 3);
      } else if (kind === "teleported" && at) {
        pen.circle(at, (30 - 20 * grow) * pen.px).stroke(TRIGGER, 2);
        if (other_end) pen.arrow(other_end, at, TRIGGER, 1.25, [2, 5]);
      } else if (kind === "noticed" && at && view.shows("sound")) {
        pen.circle(at, (34 - 12 * grow) * pen.px).stroke(EMITTER, 1.5, undefined, [3, 4]);
      } else if (at && other_end && age < 0.3) {
        pen.line([at, other_end]).stroke(AWAKE, 1);
      }
    });
  }
}
