// A modal dialog, and a text that can be copied from one.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ICONS, IconButton } from "../../ui/icon.tsx";
import { useStores } from "../state/stores.ts";

export function Dialog({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const stores = useStores();
  const { layout } = stores;
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    dialog.onclose = () => layout.closeDialog();
    dialog.showModal();
    // Only closing gives the focus back. Its event comes later, when another dialog may be open.
    return () => {
      dialog.onclose = null;
      dialog.close();
    };
  }, [stores]);
  return (
    <dialog
      ref={ref}
      class="card"
      data-wide={wide || undefined}
      aria-label={title}
      onPointerDown={(event) => event.target === ref.current && ref.current?.close()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton path={ICONS.close} label="Close" onClick={() => ref.current?.close()} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

export function Copyable({ label, text, rows = 1 }: { label: string; text: string; rows?: number }) {
  const ref = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; word: string }>();
  async function copy() {
    ref.current?.select();
    // There is no clipboard on plain http, and it may be refused anywhere. The text is then left selected.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    setOutcome({ text, word: copied ? "Copied" : "Press Ctrl+C" });
  }
  return (
    <div class="copyable">
      <textarea
        ref={ref}
        aria-label={label}
        readOnly
        rows={rows}
        value={text}
        data-one-line={rows === 1 || undefined}
        onFocus={() => ref.current?.select()}
      />
      <button type="button" class="primary" aria-live="polite" onClick={copy}>
        {outcome?.text === text ? outcome.word : "Copy"}
      </button>
    </div>
  );
}
