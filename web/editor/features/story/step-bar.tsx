// The current step under the map: its caption as a reader sees it, or its fields.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { StoryStep } from "../../../sim/types.ts";
import { Caption } from "../../../ui/caption.tsx";
import { Toggle } from "../../../ui/controls.tsx";
import { ICONS, IconButton } from "../../../ui/icon.tsx";
import { StepButtons } from "../../../ui/step-buttons.tsx";
import { NumberField, TextField } from "../../common/fields.tsx";
import { countOf } from "../../state/selection.ts";
import { useStores } from "../../state/stores.ts";
import { addStep, changeStep, isEditingStep, selectedParts, viewOnScreen } from "./steps.ts";

const PENCIL = "M5 19l1-4L16.5 4.5l3 3L9 18zM14.5 6.5l3 3";
const FLAG = "M6 21V4h12l-3 4.5 3 4.5H6";

export function AddStepButton() {
  const stores = useStores();
  return (
    <IconButton path={FLAG} label="Make a step of this moment" data-minor onClick={() => addStep(stores)} />
  );
}

export function StepBar() {
  const stores = useStores();
  const { story, view } = stores.stage;
  const editing = isEditingStep(stores);
  const { step } = view;
  if (!step) return null;
  function close() {
    editing.value = false;
    story.leave();
  }
  return (
    <section class="step-bar" aria-label="Step">
      {editing.value ? (
        <StepFields key={`${story.number} of ${story.count}`} step={step} />
      ) : (
        <p class="caption" aria-live="polite">
          <Caption text={step.caption ?? ""} />
        </p>
      )}
      <div class="step-controls">
        <StepButtons story={story} />
        <IconButton
          path={PENCIL}
          label="Edit this step"
          aria-pressed={editing.value}
          onClick={() => {
            editing.value = !editing.value;
          }}
        />
        <IconButton path={ICONS.close} label="Leave the steps" onClick={close} />
      </div>
    </section>
  );
}

function StepFields({ step }: { step: StoryStep }) {
  const stores = useStores();
  const { selection } = stores;
  const change = (patch: StoryStep) => changeStep(stores, patch);
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!step.caption) ref.current?.querySelector("textarea")?.focus();
  }, []);
  const hasSelection = countOf(selection.current) > 0;
  function highlight() {
    change({ highlight: selectedParts(stores) });
    selection.set({});
  }
  return (
    <div ref={ref} class="step-fields">
      <TextField
        label="Caption, with *emphasis*, **bold** and [links](https://…)"
        rows={2}
        value={step.caption ?? ""}
        onChange={(caption) => change({ caption })}
      />
      <div class="buttons">
        <NumberField
          label="Time"
          unit="s"
          min={0}
          max={86400}
          step="any"
          value={step.time ?? 0}
          onChange={(time) => change({ time })}
        />
        <Toggle label="Pause here" value={step.pause ?? true} onChange={(pause) => change({ pause })} />
        <button type="button" disabled={!hasSelection && !step.highlight} onClick={highlight}>
          {hasSelection || !step.highlight ? "Highlight the selection" : "Highlight nothing"}
        </button>
        <button
          type="button"
          title="The part of the map and the layers that are on screen"
          onClick={() => change({ view: viewOnScreen(stores) })}
        >
          Use this view
        </button>
        {step.view && (
          <button type="button" onClick={() => change({ view: undefined })}>
            Use the scenario's view
          </button>
        )}
      </div>
    </div>
  );
}
