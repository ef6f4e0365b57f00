// A tool for one gesture: aiming a shot of the script again.

import { whole } from "../../../render/camera.ts";
import { AWAKE, INK } from "../../../render/palette.ts";
import type { CueView, Point } from "../../../sim/types.ts";
import { bearing, playerOf } from "../../../ui/play-tools.ts";
import type { Stores } from "../../state/stores.ts";

/** Goes to the shot's time, and waits for its new aim. */
export function aimAgain(stores: Stores, cue: number, shot: CueView): void {
  const { stage, playback, doc, tools } = stores;
  const before = tools.current.id === "aim" ? "select" : tools.current;
  stage.story.leave();
  playback.setPlaying(false);
  playback.seek(shot.time);
  const { revision } = playback;
  let [pressed, aim]: [Point?, { from?: Point; to: Point }?] = [];
  const originOf = (from?: Point) => from ?? shot.from ?? playerOf(stage)?.at;
  tools.use({
    id: "aim",
    name: "Aim again",
    key: "",
    icon: "",
    hint: "Click where the shot should go. Drag to fire it from somewhere else.",
    start: () => ({
      down({ at }) {
        pressed = whole(at);
        return true;
      },
      move({ at }) {
        aim = { from: pressed, to: at };
      },
      up({ at, dragged }) {
        const from = dragged ? pressed : undefined;
        const origin = originOf(from);
        // After an undo, or in another scenario, the number may mean another action.
        const isCurrent = playback.revision === revision;
        tools.use(before);
        if (isCurrent && origin && doc.edit({ aim: { cue, from, angle: bearing(origin, at) } }))
          playback.setPlaying(true);
      },
      draw({ pen }) {
        const origin = originOf(aim?.from);
        if (!origin) return;
        pen.circle(origin, 5 * pen.px).fill(INK);
        if (aim) pen.arrow(origin, aim.to, AWAKE, 1.5, [4, 5]);
      },
    }),
  });
}
