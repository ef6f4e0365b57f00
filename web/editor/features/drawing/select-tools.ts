// Selecting, moving and erasing.

import { areaOf } from "../../../render/camera.ts";
import { AWAKE, SELECTED } from "../../../render/palette.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import type { Point, Selection } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { countOf, includes, paintSelection, pick, pickAll, plus, toggled } from "../../common/picking.ts";
import type { Workshop } from "../../state/stores.ts";
import { withPathHandles } from "../footsteps/path-handles.ts";

type Drag =
  | { kind: "box"; from: Point; to: Point }
  | { kind: "move"; items: Selection; from: Point; anchor: Point; by: Point };

export const selectTool: Tool<Workshop> = {
  id: "select",
  name: "Select",
  key: "V",
  hint: "Click anything to inspect it, and drag it to move it. Shift adds, or drags a box.",
  icon: "M6 3.5l12.5 8-5.7 1.3-2.8 5.7z",
  cursor: "default",
  start(workshop) {
    let over: Selection = {};
    let drag: Drag | undefined;

    /** The point that snaps while items are dragged: the item's own if it has one. */
    function anchorOf({ things, vertices }: Selection, pointer: Pointer): Point {
      const { core } = workshop;
      return (
        (things && core.thing(things[0])?.at) ??
        (vertices && core.vertex(vertices[0])) ??
        workshop.snap(pointer, false)
      );
    }

    const selecting: Gesture = {
      down(pointer) {
        const under = pick(workshop, pointer);
        const selected = countOf(under) > 0 && includes(workshop.selection, under);
        // Floors and walls cover the map, so they move only once selected: otherwise a drag could never pan.
        const grabbed = selected || under.things || under.vertices || under.labels;
        if (pointer.shift) drag = { kind: "box", from: pointer.at, to: pointer.at };
        else if (grabbed) {
          const items = selected ? workshop.selection : under;
          drag = { kind: "move", items, from: pointer.at, anchor: anchorOf(under, pointer), by: [0, 0] };
        }
        return drag !== undefined;
      },
      move(pointer) {
        over = drag ? {} : pick(workshop, pointer);
        if (drag?.kind === "box") drag.to = pointer.at;
        if (drag?.kind !== "move") return;
        const { anchor, from, items } = drag;
        const at: Point = [anchor[0] + pointer.at[0] - from[0], anchor[1] + pointer.at[1] - from[1]];
        const to = workshop.snap({ ...pointer, at }, Boolean(items.vertices?.length));
        drag.by = [to[0] - anchor[0], to[1] - anchor[1]];
      },
      up(pointer) {
        const done = drag;
        drag = undefined;
        const { selection } = workshop;
        if (!pointer.dragged) {
          const under = pick(workshop, pointer);
          workshop.select(pointer.shift ? toggled(selection, under) : under);
        } else if (done?.kind === "box")
          workshop.select(plus(selection, pickAll(workshop, areaOf([done.from, done.to]))));
        else if (done && (done.by[0] || done.by[1]))
          workshop.edit({ move: { items: done.items, by: done.by } });
      },
      leave() {
        over = {};
      },
      cancel() {
        const dragging = drag !== undefined;
        drag = undefined;
        return dragging;
      },
      draw(scene) {
        const { pen } = scene;
        if (!over.sectors) pen.faded(0.5, () => paintSelection(workshop, scene, over, SELECTED));
        if (drag?.kind === "box") {
          pen.box(areaOf([drag.from, drag.to])).fill(SELECTED, 0.1);
          pen.stroke(SELECTED, 1);
        } else if (drag) {
          pen.ctx.translate(...drag.by);
          paintSelection(workshop, scene, drag.items, SELECTED);
          pen.ctx.translate(-drag.by[0], -drag.by[1]);
        }
      },
    };
    return withPathHandles(workshop, selecting);
  },
};

export const eraseTool: Tool<Workshop> = {
  id: "erase",
  name: "Erase",
  key: "X",
  hint: "Click a thing, a wall, a line, paint or a room to remove it.",
  icon: "M9 19l-5-5L14 4l7 7-8 8zM8.5 9.5l7 7M9 19h11",
  start(workshop) {
    let over: Selection = {};
    return {
      move(pointer) {
        over = pick(workshop, pointer, false);
      },
      up(pointer) {
        const under = pick(workshop, pointer, false);
        over = {};
        if (countOf(under)) workshop.edit({ delete: under });
      },
      leave() {
        over = {};
      },
      draw: (scene) => paintSelection(workshop, scene, over, AWAKE),
    };
  },
};
