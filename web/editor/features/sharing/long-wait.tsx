// The clock runs while a map is built, so the first action may come minutes in. This offers to bring it forward.

import { useStores } from "../../state/stores.ts";

/** Seconds of nothing that a reader will sit through. */
const PATIENCE = 5;

export function LongWait() {
  const { playback, doc } = useStores();
  const first = doc.editor.setup().first_cue ?? 0;
  if (first <= PATIENCE) return null;
  function cut(event: Event) {
    // The button goes, and must not take the focus with it.
    (event.currentTarget as Element)
      .closest("dialog")
      ?.querySelector<HTMLElement>("textarea, input")
      ?.focus();
    if (doc.edit("cut-wait")) playback.seek(0);
  }
  return (
    <div class="long-wait">
      <p>Readers will wait {Math.round(first)} seconds for your first action.</p>
      <button type="button" class="primary" onClick={cut}>
        Cut the wait
      </button>
    </div>
  );
}
