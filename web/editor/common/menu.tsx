// A button that opens a short list of commands.

import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { isTyping } from "../../ui/stage-keys.ts";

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
  function walk(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || !list.current?.matches(":popover-open") || isTyping(event)) return;
    event.preventDefault();
    const items = [...list.current.querySelectorAll<HTMLElement>("a, button:enabled")];
    const from = items.indexOf(event.target as HTMLElement);
    items.at(from < 0 ? Math.min(0, by) : (from + by) % items.length)?.focus();
  }
  return (
    <>
      <button
        ref={button}
        type="button"
        aria-label={name}
        popovertarget={id}
        onClick={place}
        onKeyDown={walk}
      >
        {label}
      </button>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: clicks and keys bubble from its buttons */}
      <div
        ref={list}
        id={id}
        popover="auto"
        class="card menu"
        onKeyDown={walk}
        onClick={() => list.current?.hidePopover()}
      >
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
