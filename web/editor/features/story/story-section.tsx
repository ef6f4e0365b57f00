// The panel's list of steps, and what else a figure's author sets.

import { plainText } from "../../../render/caption.ts";
import { Caption } from "../../../ui/caption.tsx";
import { Toggle } from "../../../ui/controls.tsx";
import { ICONS, Icon, IconButton } from "../../../ui/icon.tsx";
import { Section, withFlag } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { type Stores, useStores } from "../../state/stores.ts";
import { addStep, moveStep, removeStep } from "./steps.ts";

const UP = "M6 14.5l6-6 6 6";
const DOWN = "M6 9.5l6 6 6-6";

/** A lesson's exercise invites edits, and then its captions may be untrue. An author's edits are the story itself. */
function tellSteps(stores: Stores): void {
  const { playback, stage, doc, notices } = stores;
  stage.story.show(1);
  if (!playback.about.exercise || !doc.editor.has_changed_since_opening()) return;
  function run() {
    while (doc.editor.has_changed_since_opening() && doc.editor.can_undo()) doc.undo();
    notices.dismiss();
    tellSteps(stores);
  }
  notices.say({
    text: "You have changed the map, so the steps may no longer be true.",
    stays: true,
    action: doc.editor.can_undo() ? { label: "Undo my edits", run } : undefined,
  });
}

/** The scenario's own words, and the way into its steps. */
export function Introduction() {
  const stores = useStores();
  const { caption, exercise, steps } = stores.playback.about;
  if (!caption && !exercise && !steps.length) return null;
  return (
    <div class="introduction padded">
      {caption && (
        <p class="caption">
          <Caption text={caption} />
        </p>
      )}
      {steps.length > 0 && (
        <button type="button" class="show-steps" onClick={() => tellSteps(stores)}>
          Show me, step by step
          <Icon path={ICONS.forward} />
        </button>
      )}
      {exercise && (
        <p class="caption exercise">
          <b>Try:</b> <Caption text={exercise} />
        </p>
      )}
    </div>
  );
}

export function StorySection() {
  const stores = useStores();
  const { playback, stage, tools } = stores;
  const { steps } = playback.about;
  return (
    <Section title={`Steps (${steps.length})`}>
      {!steps.length && (
        <p class="muted">
          Tell it in steps, each with a caption. Pause at a moment, select what to highlight, and press the
          flag beside the clock.
        </p>
      )}
      <ol class="step-list">
        {steps.map(({ caption = "" }, index) => {
          const number = index + 1;
          return (
            <li key={number}>
              <button
                type="button"
                aria-pressed={stage.story.number === number}
                onClick={() => stage.story.show(number, true)}
              >
                <span>
                  {number}. {plainText(caption) || "No caption yet"}
                </span>
              </button>
              <IconButton
                path={UP}
                label={`Move step ${number} up`}
                disabled={number === 1}
                onClick={() => moveStep(stores, number, -1)}
              />
              <IconButton
                path={DOWN}
                label={`Move step ${number} down`}
                disabled={number === steps.length}
                onClick={() => moveStep(stores, number, 1)}
              />
              <IconButton
                path={ICONS.close}
                label={`Remove step ${number}`}
                onClick={() => removeStep(stores, number)}
              />
            </li>
          );
        })}
      </ol>
      <div class="buttons">
        <button type="button" onClick={() => addStep(stores)}>
          Add this moment
        </button>
        <button type="button" onClick={() => tools.use("frame")}>
          Frame the figure
        </button>
      </div>
    </Section>
  );
}

export function DraggableToggle({ ids }: FieldsProps) {
  const { playback, doc } = useStores();
  const own = ids.filter((id) => id < playback.about.things);
  const marked = playback.about.draggable.map(([id]) => id);
  if (!own.length) return null;
  return (
    <div class="section draggable padded">
      <Toggle
        label="A figure's reader may drag it"
        value={marked.includes(own[0])}
        onChange={(on) => doc.edit({ draggable: own.reduce((all, id) => withFlag(all, id, on), marked) })}
      />
    </div>
  );
}
