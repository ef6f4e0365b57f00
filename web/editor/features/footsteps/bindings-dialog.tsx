// Rebinding the keys that drive a runner.

import { useLayoutEffect, useState } from "preact/hooks";
import { Dialog } from "../../common/dialog.tsx";
import {
  bindings,
  CONTROLS,
  type Control,
  inputName,
  isBindable,
  mouseInput,
  wheelInput,
} from "./bindings.ts";

const takesWheel = (control: Control) => control === "jump" || control === "duck";

export function BindingsDialog() {
  const [waiting, setWaiting] = useState<{ control: Control; slot: number }>();

  useLayoutEffect(() => {
    if (!waiting) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: false };
    function take(event: Event, input: string | undefined): void {
      event.preventDefault();
      if (waiting && input !== undefined) bindings.bind(waiting.control, waiting.slot, input);
      setWaiting(undefined);
    }
    const key = (event: KeyboardEvent) => {
      if (event.repeat) return event.preventDefault();
      if (event.code === "Tab") return setWaiting(undefined);
      // Letting go of Space would press the button again.
      addEventListener("keyup", (up) => up.preventDefault(), { once: true, capture: true });
      const input = /^(Backspace|Delete)$/.test(event.code) ? "" : event.code;
      take(event, isBindable(input) ? input : undefined);
    };
    const wheel = (event: WheelEvent) =>
      takesWheel(waiting.control) && wheelInput(event) && take(event, wheelInput(event));
    addEventListener("keydown", key, options);
    addEventListener("wheel", wheel, options);
    addEventListener(
      "mousedown",
      (event) => (event.button ? take(event, mouseInput(event)) : setWaiting(undefined)),
      options,
    );
    return () => listening.abort();
  }, [waiting]);

  return (
    <Dialog title="Keys for driving">
      <p class="muted">
        Choose a place, then press a key or the right, middle or a side mouse button. Jump and duck also take
        the wheel. Backspace clears. The wheel and the buttons drive only while the mouse is locked.
      </p>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the right button can be bound, so it opens no menu */}
      <div class="bindings buttons" onContextMenu={(event) => event.preventDefault()}>
        {(Object.entries(CONTROLS) as [Control, string][]).map(([control, name]) => [
          <span key={control}>{name}</span>,
          bindings.table[control].map((input, slot) => {
            const waits = waiting?.control === control && waiting.slot === slot;
            const words = waits ? "Press it…" : inputName(input) || "none";
            return (
              <button
                key={`${control}${slot}`}
                type="button"
                class={input || waits ? undefined : "muted"}
                aria-label={`${name}, ${slot ? "second" : "first"}: ${words}`}
                aria-pressed={waits}
                onClick={() => setWaiting({ control, slot })}
              >
                {words}
              </button>
            );
          }),
        ])}
      </div>
      {bindings.uses("Control") && (
        <p class="warning" role="alert">
          With Ctrl held, W closes the tab, and no page can prevent that.
        </p>
      )}
      <div class="buttons">
        <button type="button" onClick={() => bindings.reset()}>
          Restore the defaults
        </button>
      </div>
    </Dialog>
  );
}
