// Rendering again when a signal fires.

import { useEffect, useState } from "preact/hooks";
import type { Signal } from "../sim/emitter.ts";

/** With `milliseconds`, renders at most that often, and always once more after the last signal. */
export function useSignal<T>(signal: Signal<T>, milliseconds = 0): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const render = () => {
      timer = undefined;
      setCount((count) => count + 1);
    };
    const stop = signal.listen(() => {
      if (milliseconds) timer ??= setTimeout(render, milliseconds);
      else render();
    });
    // Something may have changed between rendering and listening.
    render();
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [signal, milliseconds]);
}
