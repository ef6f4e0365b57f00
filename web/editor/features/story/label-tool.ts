// Puts labels on the map, and opens one for typing.

import { signal } from "@preact/signals";
import { whole } from "../../../render/camera.ts";
import { labelSize, paintLabel } from "../../../render/layers/labels.ts";
import { glyphRadius } from "../../../render/layers/things.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import type { Label, Point } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { pick } from "../../common/picking.ts";
import { perEditor, type Stores } from "../../state/stores.ts";

/** The label that is being typed. A new one has the number after the last, and is not in the scenario yet. */
export const typing = perEditor(({ playback }) => {
  const typed = signal<{ id: number; label: Label }>();
  playback.on("opened", () => {
    typed.value = undefined;
  });
  return typed;
});

const minus = ([x, y]: Point, origin: Point): Point => whole([x - origin[0], y - origin[1]]);

/** A press makes a label, and a drag its arrow. It follows the thing that was clicked or pointed at. */
function labelOf(stores: Stores, from: Pointer, to: Pointer): Label {
  const { stage } = stores;
  const thing = stage.panes[0].world.thing(pick(stores, to).things?.[0]);
  if (!thing) return { text: "", at: whole(from.at), arrow: to.dragged ? whole(to.at) : undefined };
  const { scale } = stage.camera;
  const edge = glyphRadius(thing, 1 / scale) * 1.45;
  if (!to.dragged) return { text: "", follows: thing.id, at: whole([0, edge + labelSize(scale) / scale]) };
  const at = minus(from.at, thing.at);
  const share = edge / Math.max(edge, Math.hypot(...at));
  return { text: "", follows: thing.id, at, arrow: whole([at[0] * share, at[1] * share]) };
}

function typeInto(stores: Stores, id: number | undefined): boolean {
  const label = id === undefined ? undefined : stores.playback.about.labels[id];
  if (label) typing(stores).value = { id: id as number, label };
  return label !== undefined;
}

/** Lets a double click, or Enter, open the selected label for typing. */
export function withLabelTyping(stores: Stores, inner: Gesture): Gesture {
  return {
    ...inner,
    finish: () => typeInto(stores, stores.selection.current.labels?.[0]) || inner.finish?.(),
  };
}

export const labelTool: Tool<Stores> = {
  id: "label",
  name: "Label",
  key: "Shift+L",
  group: "Map",
  hint: "Click and type. Drag from the words to what their arrow points at. A label on a thing follows it.",
  icon: "M5 7V5h14v2M12 5v14M9 19h6",
  cursor: "text",
  start(stores) {
    const { stage, playback } = stores;
    let press: { from: Pointer; to: Pointer } | undefined;
    // The mouse events that follow a tap would take the focus from the new field.
    const keepFocus = (event: TouchEvent) =>
      typing(stores).value && event.cancelable && event.preventDefault();
    stage.element.addEventListener("touchend", keepFocus);
    return {
      down(pointer) {
        // A press beside the field only ends the typing.
        press = typing(stores).value ? undefined : { from: pointer, to: pointer };
        return true;
      },
      move(pointer) {
        if (press) press.to = pointer;
      },
      up(pointer) {
        const from = press?.from;
        press = undefined;
        if (!from || (!pointer.dragged && typeInto(stores, pick(stores, pointer).labels?.[0]))) return;
        typing(stores).value = { id: playback.about.labels.length, label: labelOf(stores, from, pointer) };
      },
      cancel() {
        const wasPressed = press !== undefined;
        press = undefined;
        return wasPressed;
      },
      dispose: () => stage.element.removeEventListener("touchend", keepFocus),
      draw({ pen }) {
        if (press?.to.dragged) paintLabel(pen, { text: "…", at: press.from.at, arrow: press.to.at }, [0, 0]);
      },
    };
  },
};
