// Making and changing steps.

import { signal } from "@preact/signals";
import type { StepView, StoryStep } from "../../../sim/types.ts";
import { zoomedArea } from "../../common/saving.ts";
import { perEditor, type Stores } from "../../state/stores.ts";

/** Whether the step bar shows the current step's fields. */
export const isEditingStep = perEditor(() => signal(false));

/** Replaces the steps, and goes to one of the new ones. */
export function setSteps({ doc, stage }: Stores, steps: StoryStep[], shown: number): void {
  if (!doc.edit({ steps })) return;
  if (shown) stage.story.show(shown, true);
  else stage.story.leave();
}

export function changeStep(stores: Stores, change: StoryStep): void {
  const { number } = stores.stage.story;
  const { steps } = stores.playback.about;
  setSteps(stores, steps.with(number - 1, { ...steps[number - 1], ...change }), number);
}

export function moveStep(stores: Stores, number: number, by: 1 | -1): void {
  const { steps } = stores.playback.about;
  setSteps(
    stores,
    steps.toSpliced(number - 1, 1).toSpliced(number - 1 + by, 0, steps[number - 1]),
    number + by,
  );
}

export function removeStep(stores: Stores, number: number): void {
  setSteps(stores, stores.playback.about.steps.toSpliced(number - 1, 1), 0);
}

export function selectedParts({ selection }: Stores): StoryStep["highlight"] {
  const { things, lines, sectors, labels } = selection.current;
  return { things, lines, sectors, labels };
}

export function viewOnScreen(stores: Stores): StepView {
  const { layers, zLevel, coverage } = stores.stage.view;
  return { area: zoomedArea(stores), layers: layers.value, z_level: zLevel.value, coverage: coverage.value };
}

/** Makes a step of what is on screen, with the selection as its highlight. It goes where its time belongs. */
export function addStep(stores: Stores): void {
  const { playback, selection } = stores;
  const { steps } = playback.about;
  const step = { time: playback.now, highlight: selectedParts(stores), view: viewOnScreen(stores) };
  const place = steps.findLastIndex(({ time = 0 }) => time <= playback.now) + 1;
  selection.set({});
  setSteps(stores, steps.toSpliced(place, 0, step), place + 1);
  isEditingStep(stores).value = true;
}
