// A button that opens a short list of commands.

import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

export function Menu({
  label,
  name,
  children,
}: {
  label: ComponentChildren;
  name?: string;
  children: ComponentChildren;
}) {
  const id = useId();
  const [button, list] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  function place() {
    const { left, bottom } = button.current?.getBoundingClientRect() ?? new DOMRect();
    list.current?.style.setProperty("inset", `${bottom + 4}px auto auto min(${left}px, 100vw - 268px)`);
  }
  return (
    <>
      <button ref={button} type="button" aria-label={name} popovertarget={id} onClick={place}>
        {label}
      </button>
      {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: clicks bubble from its buttons */}
      <div ref={list} id={id} popover="auto" class="card menu" onClick={() => list.current?.hidePopover()}>
        {children}
      </div>
    </>
  );
}

export function MenuItem({
  children,
  keys,
  onClick,
}: {
  children: ComponentChildren;
  keys?: string;
  onClick(): void;
}) {
  return (
    <button type="button" onClick={onClick}>
      {children}
      {keys && (
        <span class="key" aria-hidden="true">
          {keys}
        </span>
      )}
    </button>
  );
}
