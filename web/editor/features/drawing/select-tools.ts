// Selecting, moving and erasing.

import { areaOf } from "../../../render/camera.ts";
import { AWAKE, SELECTED } from "../../../render/palette.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import type { Point, Selection } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { paintSelection, pick, pickAll } from "../../common/picking.ts";
import { countOf, includes, plus, toggled } from "../../state/selection.ts";
import type { Stores } from "../../state/stores.ts";

type Drag =
  | { kind: "box"; from: Point; to: Point }
  | { kind: "move"; items: Selection; from: Point; anchor: Point; by: Point };

/** What a drag would take hold of without its being selected first: a thing, a label, paint or a free-standing wall. */
function graspable(stores: Stores, pointer: Pointer): Selection | undefined {
  const under = pick(stores, pointer, false);
  if (under.things || under.labels || under.paint) return under;
  const lines = under.lines && stores.doc.editor.free_standing_wall(under.lines[0]);
  return lines && { lines: [...lines] };
}

/** In a game's map only the grid's own parts, since there a drag that starts on a monster or a pillar is meant to pan. */
function graspableInPlay(stores: Stores, pointer: Pointer): Selection | undefined {
  const under = graspable(stores, pointer);
  if (under?.labels) return undefined;
  if (!stores.playback.about.uses_a_game || under?.paint) return under;
  const glyph = stores.stage.panes[0].world.thing(under?.things?.[0] ?? -1)?.glyph;
  return glyph === "emitter" || glyph === "creature" ? under : undefined;
}

/** Lets another tool drag what makes, hears or stops a sound, and select such a thing with a click. */
export function withDragging(stores: Stores, inner: Gesture, onlyThings = false): Gesture {
  const selecting = selectTool.start(stores);
  let under: Selection | undefined;
  let isPressed = false;
  const active = () => (under ? selecting : inner);
  function pointAt(pointer: Pointer | undefined): void {
    active().leave?.();
    under = pointer && graspableInPlay(stores, pointer);
    if (onlyThings && !under?.things) under = undefined;
    stores.stage.element.style.setProperty("--cursor", under ? "grab" : "crosshair");
  }
  return {
    ...inner,
    down(pointer) {
      pointAt(pointer);
      isPressed = under !== undefined;
      return active().down?.(pointer) ?? false;
    },
    hold(pointer) {
      isPressed = true;
      inner.hold?.(pointer);
    },
    move(pointer) {
      if (!isPressed) pointAt(pointer);
      active().move?.(pointer);
    },
    up(pointer) {
      isPressed = false;
      // A click on paint or beside a wall is meant for the floor there.
      if (under && (pointer.dragged || under.things)) {
        const { lines, sectors, vertices, ...kept } = stores.selection.current;
        selecting.up?.(pointer);
        // The panel goes on showing what it did. Moving a wall renumbers the map's parts, so those are let go.
        if (pointer.dragged) stores.selection.set(kept);
        return;
      }
      selecting.cancel?.();
      inner.up?.(pointer);
    },
    leave: () => isPressed || pointAt(undefined),
    cancel() {
      isPressed = false;
      return active().cancel?.() ?? false;
    },
    draw: (scene) => active().draw?.(scene),
  };
}

/** Lets another tool select a creature with a click, since a newcomer clicks one to ask about it. */
export function withAsking(stores: Stores, inner: Gesture): Gesture {
  return {
    ...inner,
    up(pointer) {
      const { things } = pick(stores, pointer, false);
      if (pointer.dragged || stores.stage.panes[0].world.thing(things?.[0] ?? -1)?.glyph !== "creature")
        return inner.up?.(pointer);
      inner.cancel?.();
      stores.selection.select({ things });
    },
  };
}

export const selectTool: Tool<Stores> = {
  id: "select",
  name: "Select",
  key: "V",
  hint: "Click anything to inspect it, and drag it to move it. Shift adds, or drags a box.",
  touchHint: "Tap anything to inspect it, and drag it to move it.",
  icon: "M6 3.5l12.5 8-5.7 1.3-2.8 5.7z",
  cursor: "default",
  start(stores) {
    const { doc, selection } = stores;
    let over: Selection = {};
    let drag: Drag | undefined;

    /** The point that snaps while items are dragged: the item's own if it has one. */
    function anchorOf({ things, vertices }: Selection, pointer: Pointer): Point {
      return (
        (things && doc.editor.thing(things[0])?.at) ??
        (vertices && doc.editor.vertex(vertices[0])) ??
        doc.snap(pointer, false)
      );
    }

    return {
      down(pointer) {
        const under = graspable(stores, pointer) ?? pick(stores, pointer);
        const selected = countOf(under) > 0 && includes(selection.current, under);
        // Floors and walls cover the map, so they move only once selected: otherwise a drag could never pan.
        const grabbed = selected || under.vertices || graspable(stores, pointer);
        if (pointer.shift) drag = { kind: "box", from: pointer.at, to: pointer.at };
        else if (grabbed) {
          const items = selected ? selection.current : under;
          drag = { kind: "move", items, from: pointer.at, anchor: anchorOf(under, pointer), by: [0, 0] };
        }
        return drag !== undefined;
      },
      move(pointer) {
        over = drag ? {} : (graspable(stores, pointer) ?? pick(stores, pointer));
        if (drag?.kind === "box") drag.to = pointer.at;
        if (drag?.kind !== "move") return;
        const { anchor, from, items } = drag;
        const at: Point = [anchor[0] + pointer.at[0] - from[0], anchor[1] + pointer.at[1] - from[1]];
        const to = doc.snap({ ...pointer, at }, Boolean(items.vertices?.length));
        const by: Point = [to[0] - anchor[0], to[1] - anchor[1]];
        if (String(by) !== String(drag.by)) doc.preview({ move: { items, by } });
        drag.by = by;
      },
      up(pointer) {
        const done = drag;
        drag = undefined;
        if (!pointer.dragged) {
          const under = pick(stores, pointer);
          selection.select(pointer.shift ? toggled(selection.current, under) : under);
        } else if (done?.kind === "box")
          selection.select(plus(selection.current, pickAll(stores, areaOf([done.from, done.to]))));
        else if (done && (done.by[0] || done.by[1])) doc.edit({ move: { items: done.items, by: done.by } });
        doc.endPreview();
      },
      leave() {
        over = {};
      },
      cancel() {
        const dragging = drag !== undefined;
        drag = undefined;
        if (dragging) doc.endPreview();
        return dragging;
      },
      draw(scene) {
        const { pen } = scene;
        if (!over.sectors) pen.faded(0.5, () => paintSelection(stores, scene, over, SELECTED));
        if (drag?.kind === "box") {
          pen.box(areaOf([drag.from, drag.to])).fill(SELECTED, 0.1);
          pen.stroke(SELECTED, 1);
        } else if (drag && !doc.isPreviewing) {
          pen.ctx.translate(...drag.by);
          paintSelection(stores, scene, drag.items, SELECTED);
          pen.ctx.translate(-drag.by[0], -drag.by[1]);
        }
      },
    };
  },
};

export const eraseTool: Tool<Stores> = {
  id: "erase",
  name: "Erase",
  key: "X",
  hint: "Click a thing, a wall, a line, paint or a room to remove it.",
  icon: "M9 19l-5-5L14 4l7 7-8 8zM8.5 9.5l7 7M9 19h11",
  start(stores) {
    const { doc } = stores;
    let over: Selection = {};
    return {
      move(pointer) {
        over = pick(stores, pointer, false);
      },
      up(pointer) {
        const under = pick(stores, pointer, false);
        over = {};
        if (countOf(under)) doc.edit({ delete: under });
      },
      leave() {
        over = {};
      },
      draw: (scene) => paintSelection(stores, scene, over, AWAKE),
    };
  },
};
