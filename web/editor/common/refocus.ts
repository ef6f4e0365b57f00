// After the mouse has worked a control, the keys go back to the map, so that Space pauses and the arrows steer.
// Somebody who got to the control by keyboard keeps their place.

import { effect } from "@preact/signals";
import { targetOf } from "../../ui/stage-keys.ts";
import type { Stores } from "../state/stores.ts";

/** Listens until `signal` aborts. */
export function returnKeysToMap({ stage, layout }: Stores, signal: AbortSignal): void {
  // A change event does not leave a shadow root.
  const root = stage.element.getRootNode() as ShadowRoot;
  let isByMouse = true;
  const focusMap = () => stage.element.focus({ preventScroll: true });
  const on = (type: string, listener: (event: Event) => void, capture = false) =>
    root.addEventListener(type, listener, { signal, capture });

  // A finger leaves the focus where it is, which keeps a phone's panel tall.
  on("pointerdown", (event) => (isByMouse = (event as PointerEvent).pointerType !== "touch"), true);
  on("keydown", () => (isByMouse = false), true);

  function leave(control: Element | null): void {
    if (isByMouse && control?.matches(":focus") && !control.closest("dialog, [popover], [popovertarget]"))
      focusMap();
  }
  on("click", (event) => leave(targetOf(event).closest("button")));
  on("change", (event) => leave(targetOf(event).closest("select, [type=checkbox], .tool-options input")));

  // Closing a dialog gives the focus to the button that opened it.
  let wasOpenedByMouse: boolean | undefined;
  const stop = effect(() => {
    if (layout.dialog.value) wasOpenedByMouse ??= isByMouse;
    else {
      if (wasOpenedByMouse) setTimeout(() => layout.dialog.peek() || focusMap());
      wasOpenedByMouse = undefined;
    }
  });
  signal.addEventListener("abort", stop);
}
