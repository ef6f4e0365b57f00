// Naming what was pressed, and taking in what is still being typed.

import type { Stores } from "../state/stores.ts";

/** As in "Ctrl+Shift+Z", where Ctrl is also Command. A letter of another alphabet goes by its place. */
export function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = /^(?!\p{Script=Latin})\p{L}$/u.test(key) ? code.replace(/^Key/, "") : key;
  const isLetter = /^[a-z]$/i.test(name);
  const parts = [
    (ctrlKey || metaKey) && "Ctrl",
    altKey && "Alt",
    shiftKey && isLetter && "Shift",
    isLetter ? name.toUpperCase() : name,
  ];
  return parts.filter(Boolean).join("+");
}

/** Makes the focused field report its text, which it does only when it loses the focus. */
export function enterTyping({ stage }: Stores): void {
  const field = (stage.element.getRootNode() as ShadowRoot).activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus({ preventScroll: true });
}
