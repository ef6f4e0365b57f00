// What is selected, and arithmetic on selections.

import { signal } from "@preact/signals";
import type { Stage } from "../../render/stage.ts";
import type { Selection } from "../../sim/types.ts";
import type { LayoutStore } from "./layout.ts";

export const PARTS = ["things", "labels", "vertices", "lines", "paint", "sectors"] as const;

export class SelectionStore {
  readonly #current = signal<Selection>({});

  constructor(
    readonly stage: Stage,
    readonly layout: LayoutStore,
  ) {
    stage.playback.on("opened", () => this.set({}));
  }

  get current(): Selection {
    return this.#current.value;
  }

  /** Selects, and shows the inspector. */
  select(selection: Selection): void {
    this.set(selection);
    if (countOf(selection)) this.layout.showPanel("inspect");
  }

  /** Selects without leaving the panel that is open. */
  set(selection: Selection): void {
    this.#current.value = selection;
    this.stage.redraw();
  }
}

export function countOf(selection: Selection): number {
  return PARTS.reduce((count, part) => count + (selection[part]?.length ?? 0), 0);
}

export function includes(selection: Selection, inner: Selection): boolean {
  return PARTS.every((part) => (inner[part] ?? []).every((id) => selection[part]?.includes(id)));
}

function combined(selection: Selection, other: Selection, keepOther: boolean): Selection {
  const entries = PARTS.map((part) => {
    const others = new Set(other[part]);
    const rest = (selection[part] ?? []).filter((id) => !others.has(id));
    return [part, keepOther ? [...rest, ...others] : rest];
  });
  return Object.fromEntries(entries);
}

export const plus = (selection: Selection, other: Selection) => combined(selection, other, true);
export const toggled = (selection: Selection, other: Selection) =>
  combined(selection, other, !includes(selection, other));
