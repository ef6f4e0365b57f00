// The clock runs while a map is built, so the first action may come minutes in. This offers to bring it forward.

import { useStores } from "../../state/stores.ts";

/** The longest wait before the first action, in seconds, that is left as it is. */
const MAX_WAIT = 5;

export function LongWait() {
  const { playback, doc } = useStores();
  const first = doc.editor.setup().first_cue ?? 0;
  if (first <= MAX_WAIT) return null;
  function cut(event: Event) {
    // The button is about to be removed, so move the focus off it first.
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
