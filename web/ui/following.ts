// Keeping a steered thing in view.

import { grown, holds } from "../render/camera.ts";
import type { Stage } from "../render/stage.ts";
import type { Point } from "../sim/types.ts";

/** CSS pixels per map unit. Below the first a player is too small to steer, so the view closes in to the second. */
const [TOO_SMALL, CLOSE] = [0.2, 0.5];
/** How far from the middle it may stray, as a share of the view's width and height. */
const SLACK = 0.2;

/** From `begin` on, the view keeps up with a place, until the user pans away or time jumps. */
export function followThing(stage: Stage, place: () => Point | undefined) {
  const { camera, playback } = stage;
  /** The camera as it was last left here. */
  let left: { centre: string; scale: number; jumps: number } | undefined;
  const note = () => {
    left = { centre: `${camera.centre}`, scale: camera.scale, jumps: playback.jumps };
  };

  function keepUp(): void {
    // A zoom moves the centre too, but only a pan asks to look elsewhere.
    const hasPanned = left?.scale === camera.scale && left.centre !== `${camera.centre}`;
    if (hasPanned || left?.jumps !== playback.jumps) left = undefined;
    const at = left && place();
    if (!at) return;
    // A figure's frame may cut off the outer walls.
    const view = grown(camera.area(stage.size), 32);
    if (!stage.panes[0].geometry.area.every((corner) => holds(view, corner))) {
      const { width, height } = stage.size;
      const [x, y] = camera.toScreen(at, stage.size);
      const beyond = (off: number, slack: number) => off - Math.max(-slack, Math.min(slack, off));
      const [right, down] = [beyond(x - width / 2, SLACK * width), beyond(y - height / 2, SLACK * height)];
      if (Math.abs(right) + Math.abs(down) > 0.5) stage.pan(-right, -down);
    }
    note();
  }

  return {
    begin(): void {
      const at = place();
      if (at && !left && !stage.isEmbedded && camera.scale < TOO_SMALL) {
        camera.centre = [...at];
        stage.zoom(CLOSE / camera.scale);
      }
      note();
    },
    dispose: stage.on("beforeFrame", keepUp),
  };
}
