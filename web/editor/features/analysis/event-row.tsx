// An event as a line in a list, and a chain of them.

import { holds } from "../../../render/camera.ts";
import type { EventView } from "../../../sim/types.ts";
import { TOPIC_COLOURS } from "../../../ui/timeline.tsx";
import type { Workshop, WorkshopProps } from "../../state/stores.ts";

/** Pauses at an event, and brings its place into view. */
export function visit({ player, stage }: Workshop, { time, at }: EventView): void {
  player.setPlaying(false);
  player.seek(time);
  if (at && !holds(stage.camera.area(stage.size), at)) stage.zoomTo([at, at]);
}

/** Selects what an event is about, without leaving the panel that is open. */
function selectSubject(workshop: Workshop, { thing, line, sector }: EventView): void {
  const { panel } = workshop;
  if (line != null) workshop.select({ lines: [line] });
  else if (thing != null) workshop.select({ things: [thing] });
  else if (sector != null) workshop.select({ sectors: [sector] });
  workshop.set({ panel });
}

export function EventButton({
  workshop,
  event,
  selects,
}: WorkshopProps & { event: EventView; selects?: boolean }) {
  function go() {
    visit(workshop, event);
    if (selects) selectSubject(workshop, event);
  }
  return (
    <button
      type="button"
      class="event"
      title="Go to this moment"
      style={{ "--swatch": TOPIC_COLOURS[event.topic] }}
      onClick={go}
    >
      <time>{event.time.toFixed(2)}</time>
      <span>{event.text}</span>
    </button>
  );
}

export function Chain({ workshop, pane, ids }: WorkshopProps & { pane: number; ids: number[] }) {
  return (
    <ol class="chain" aria-label="Chain of causes">
      {ids
        .flatMap((id) => workshop.core.events(pane, id, id + 1))
        .map((event) => (
          <li key={event.id}>
            <EventButton workshop={workshop} event={event} />
          </li>
        ))}
    </ol>
  );
}
