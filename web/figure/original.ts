// The scenario as its author wrote it, to go back to after the reader's experiments.

import { signal } from "@preact/signals";
import type { Stage } from "../render/stage.ts";

export type Original = ReturnType<typeof keepOriginal>;

/** `open` opens the author's scenario again. */
export function keepOriginal({ playback, story }: Stage, open: () => void) {
  const isChanged = signal(false);
  const noteChange = () => {
    isChanged.value = true;
  };
  function reset(): void {
    if (!isChanged.value) return;
    open();
    isChanged.value = false;
  }
  playback.on("acted", noteChange);
  story.prepare = reset;
  return { isChanged, noteChange, reset };
}
