// The tools that draw lines with a meaning: sound blocks and teleporters.

import { angleTo } from "../../../render/camera.ts";
import { thingPreview } from "../../../render/layers/things.ts";
import { midpoint } from "../../../render/map-geometry.ts";
import { BLOCK, TRIGGER } from "../../../render/palette.ts";
import { type Pen, toward } from "../../../render/pen.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import type { Point } from "../../../sim/types.ts";
import { option, type Tool } from "../../../ui/tool.ts";
import { pathGesture, placeGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";

export const blockTool: Tool<Stores> = {
  id: "block",
  name: "Sound block",
  key: "B",
  group: "Doom",
  hint: "Drag from wall to wall, or click a line between sectors. The alert crosses one block, but not two.",
  icon: "M15 3v3.5M15 10.2v3.6M15 17.5V21M5 9.5a4 4 0 0 1 0 5M8.5 7a8 8 0 0 1 0 10",
  start(stores) {
    const { doc } = stores;
    const path = pathGesture(stores, {
      most: 2,
      colour: BLOCK,
      commit: (points) => doc.edit({ "block-line": points }),
    });
    let drawing = false;
    let over: number | undefined;
    const clickedLine = ({ at, reach, dragged }: Pointer) => {
      const line = dragged || drawing ? undefined : doc.editor.line_near(at, reach);
      return line === undefined || doc.geometry.lines[line].style.wall ? undefined : line;
    };
    return {
      ...path,
      move(pointer) {
        over = clickedLine(pointer);
        path.move?.(pointer);
      },
      up(pointer) {
        const line = clickedLine(pointer);
        drawing = !drawing && !pointer.dragged && line === undefined;
        if (line === undefined) return path.up?.(pointer);
        path.cancel?.();
        doc.edit({ "toggle-block": line });
      },
      cancel() {
        drawing = false;
        return path.cancel?.() ?? false;
      },
      draw(scene) {
        const ends = over === undefined ? undefined : doc.geometry.lines[over]?.ends;
        if (ends) scene.pen.faded(0.45, () => scene.pen.line(ends).stroke(BLOCK, 9));
        else path.draw?.(scene);
      },
    };
  },
};

/** A line with an arrow through it from its front, which is on the right of the way it is drawn. */
function paintCrossing(pen: Pen, [from, to]: Point[]): void {
  const middle = midpoint([from, to]);
  const front = angleTo(from, to) - Math.PI / 2;
  pen.line([from, to]).stroke(TRIGGER, 3);
  pen.arrow(toward(middle, front, 24 * pen.px), toward(middle, front, -14 * pen.px), TRIGGER, 1.5);
}

const monstersOnly = option({ label: "Monsters only", value: false });

export const teleporterTool: Tool<Stores> = {
  id: "teleporter",
  name: "Teleporter",
  key: "Shift+T",
  group: "Doom",
  hint: "Drag a line, then click where it leads. It works only along its arrow: drag the other way to turn that.",
  icon: "M4 6v12M7.5 12h.5M11 12h.5M18 8.5a3.5 3.5 0 1 0 .01 0M18 3v2M18 19v2",
  options: [monstersOnly],
  start(stores) {
    const { doc } = stores;
    let path: Point[] | undefined;
    const drawLine = pathGesture(stores, {
      most: 2,
      preview: ({ pen }, points) => paintCrossing(pen, points),
      commit(points) {
        path = points;
      },
    });
    const placeEnd = placeGesture(
      stores,
      (to, angle) => {
        if (path) doc.edit({ teleporter: { path, to, angle, monsters_only: monstersOnly.value } });
        path = undefined;
      },
      (pen, at, angle) => {
        if (path) pen.line([midpoint([path[0], path[1]]), at]).stroke(TRIGGER, 1.25, undefined, [3, 5]);
        thingPreview("destination")(pen, at, angle);
      },
    );
    const step = (): Gesture => (path ? placeEnd : drawLine);
    return {
      down: (pointer) => step().down?.(pointer),
      move: (pointer) => step().move?.(pointer),
      up: (pointer) => step().up?.(pointer),
      leave: () => step().leave?.(),
      cancel() {
        const busy = step().cancel?.() || path !== undefined;
        path = undefined;
        return busy;
      },
      draw(scene) {
        if (path) paintCrossing(scene.pen, path);
        step().draw?.(scene);
      },
    };
  },
};
