// Previous and Next, for a scenario that has steps.

import type { Story } from "../render/story.ts";
import { ICONS, Icon, IconButton } from "./icon.tsx";

export function StepButtons({ story }: { story: Story }) {
  const { number, count, playback } = story;
  if (!count) return null;
  // Without a caption of its own, a scenario has nothing to say before its first step.
  const first = playback.about.caption ? 0 : 1;
  const show = (wanted: number) => playback.guard(() => story.show(wanted));
  const isLast = number === count;
  return (
    <fieldset class="step-buttons" aria-label="Steps">
      <IconButton
        path={ICONS.back}
        label="Previous"
        aria-disabled={number <= first}
        onClick={() => number > first && show(number - 1)}
      />
      <span class="muted">{number ? `${number} of ${count}` : `${count} step${count > 1 ? "s" : ""}`}</span>
      <button
        type="button"
        class="next"
        data-due={!isLast && (!number || story.isWaiting.value)}
        onClick={() => show(isLast ? first : number + 1)}
      >
        {isLast ? "Again" : "Next"}
        <Icon path={isLast ? ICONS.again : ICONS.forward} />
      </button>
    </fieldset>
  );
}
