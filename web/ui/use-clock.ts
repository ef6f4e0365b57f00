// Rendering again as the clock moves.

import { useEffect, useState } from "preact/hooks";
import type { Playback } from "../sim/playback.ts";

/** With `milliseconds`, renders at most that often, and always once more after the last move. */
export function useClock(playback: Playback, milliseconds = 0): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const render = () => {
      timer = undefined;
      setCount((count) => count + 1);
    };
    const stop = playback.on("moved", () => {
      if (milliseconds) timer ??= setTimeout(render, milliseconds);
      else render();
    });
    // It may have moved between rendering and listening.
    render();
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [playback, milliseconds]);
}
