// What a tool is: a name, a key, a hint, a few options, and a state machine on pointer events.

import { type Signal, signal } from "@preact/signals";
import type { Gesture } from "../render/pointers.ts";
import type { Stage } from "../render/stage.ts";
import type { Choice } from "../sim/types.ts";

export type Group = "Map" | "Doom" | "Grid" | "Stealth" | "Footsteps";

/** A tool's setting. The tool keeps it, and the options bar shows and changes it. */
export type Option<Context> = {
  /** Without this, every scenario has a use for it. */ isUseful?(context: PlayContext): boolean;
} & (
  | { label: string; value: number; min: number; max: number; step?: number; unit?: string }
  | { label: string; value: boolean; isForGames?: boolean }
  | ChoiceOption<Context>
);

export interface ChoiceOption<Context> {
  label: string;
  value: string;
  choices(context: Context): Choice[];
  /** Whether it matters only on a grid with several z-levels. */
  isForZLevels?: boolean;
}

/** The figure whose code is running, or undefined for the editor. Tools are shared, but their settings are not. */
let owner: object | undefined;

/** Runs `work` with a figure's own values in every option. */
export function withOptionsOf<Result>(figure: object | undefined, work: () => Result): Result {
  const before = owner;
  owner = figure;
  try {
    return work();
  } finally {
    owner = before;
  }
}

/** Makes an option's value a signal, so that whatever shows it follows it. */
export function option<Spec extends { value: unknown }>(spec: Spec): Spec {
  const values = new WeakMap<object, Signal<unknown>>();
  function own(): Signal<unknown> {
    const value = values.get(owner ?? spec) ?? signal(spec.value);
    values.set(owner ?? spec, value);
    return value;
  }
  return Object.defineProperty({ ...spec }, "value", {
    get: () => own().value,
    set: (to) => {
      own().value = to;
    },
  });
}

/** The options that a scenario has a use for. */
export function optionsOf<Context extends PlayContext>({ options = [] }: Tool<Context>, { stage }: Context) {
  const { uses_a_game, grid } = stage.playback.about;
  return options
    .filter((option) => option.isUseful?.({ stage }) ?? true)
    .filter((option) => !("isForGames" in option) || uses_a_game)
    .filter((option) => !("isForZLevels" in option) || grid.levels[0] < grid.levels[1]);
}

export function hintOf<Context>({ hint, touchHint }: Tool<Context>): string {
  if (!matchMedia("(pointer: coarse)").matches) return hint;
  return touchHint ?? hint.replaceAll("Click", "Tap").replaceAll("click", "tap");
}

/** The value of a choice, or the first on offer if the rule set has changed under it. */
export function chosen<Context>(option: ChoiceOption<Context>, context: Context): string {
  const choices = option.choices(context);
  return (choices.find(({ name }) => name === option.value) ?? choices[0])?.name ?? "";
}

/** All that a tool needs if it only acts on the running world. */
export interface PlayContext {
  stage: Stage;
}

export interface Tool<Context> {
  id: string;
  name: string;
  /** A letter, with "Shift+" before it if need be. */
  key: string;
  hint: string;
  /** For a finger, if saying "tap" for "click" is not enough. */
  touchHint?: string;
  /** A path on a 24-unit square. */
  icon: string;
  /** Without one it is always in view. */
  group?: Group;
  cursor?: string;
  options?: Option<Context>[];
  start(context: Context): Gesture;
}
