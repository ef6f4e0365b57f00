// Drags the frame: the part of the map that figures and pictures show.

import { type Area, areaOf, grown, holds, whole } from "../../../render/camera.ts";
import { frameOf } from "../../../render/frame.ts";
import { PAPER, SELECTED, VOID } from "../../../render/palette.ts";
import type { Pointer } from "../../../render/pointers.ts";
import type { Point } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import type { Stores } from "../../state/stores.ts";

/** Map units. A smaller frame is a slip of the hand. */
const SMALLEST = 32;

/** For each axis, which of the frame's two edges move. */
type Grip = [low: boolean, high: boolean][];

function gripAt(frame: Area, { at, reach }: Pointer): Grip | undefined {
  if (!holds(grown(frame, reach), at)) return undefined;
  const edges = [0, 1].map((axis) =>
    frame.map((corner) => Math.abs(corner[axis] - at[axis]) < reach),
  ) as Grip;
  return edges.flat().includes(true) ? edges : undefined;
}

function cursorOf([[west, east], [south, north]]: Grip): string {
  return `${north ? "n" : south ? "s" : ""}${west ? "w" : east ? "e" : ""}-resize`;
}

export const frameTool: Tool<Stores> = {
  id: "frame",
  name: "Frame",
  key: "Shift+B",
  group: "Map",
  hint: "Drag an edge, or drag a new frame, to choose what figures and pictures show. Double-click to show it all again.",
  icon: "M4 8h16M4 16h16M8 4v16M16 4v16",
  start({ stage, doc }) {
    const current = () => frameOf(stage.panes[0]);
    let drag: { from: Point; grip?: Grip; frame: Area } | undefined;
    return {
      down(pointer) {
        drag = { from: pointer.at, grip: gripAt(current(), pointer), frame: current() };
        return true;
      },
      move(pointer) {
        const grip = drag ? drag.grip : gripAt(current(), pointer);
        stage.element.style.setProperty("--cursor", grip ? cursorOf(grip) : "crosshair");
        if (!drag) return;
        const corners = grip
          ? current().map(
              (corner, side) => corner.map((at, axis) => (grip[axis][side] ? pointer.at[axis] : at)) as Point,
            )
          : [drag.from, pointer.at];
        drag.frame = areaOf(corners.map(whole));
      },
      up({ dragged }) {
        const frame = dragged && drag?.frame;
        drag = undefined;
        if (frame && [0, 1].every((axis) => frame[1][axis] - frame[0][axis] >= SMALLEST)) doc.edit({ frame });
      },
      finish: () => void doc.edit("clear-frame"),
      cancel() {
        const wasDragging = drag !== undefined;
        drag = undefined;
        return wasDragging;
      },
      draw({ pen }) {
        const frame = drag?.frame ?? current();
        const [[left, bottom], [right, top]] = frame;
        pen.box(pen.area).ctx.rect(left, bottom, right - left, top - bottom);
        pen.fill(VOID, 0.75);
        pen.box(frame).stroke(SELECTED, 2);
        const [across, up] = [0, 1].map((axis) => [
          frame[0][axis],
          (frame[0][axis] + frame[1][axis]) / 2,
          frame[1][axis],
        ]);
        for (const x of across)
          for (const y of x === across[1] ? [bottom, top] : up) {
            pen.box(grown(areaOf([[x, y]]), 4 * pen.px)).fill(PAPER);
            pen.stroke(SELECTED, 1.5);
          }
      },
    };
  },
};
