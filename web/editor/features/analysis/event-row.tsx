// An event as a line in a list, and a chain of them.

import { holds } from "../../../render/camera.ts";
import type { EventView } from "../../../sim/types.ts";
import { TOPIC_COLOURS } from "../../../ui/timeline.tsx";
import { type Stores, useStores } from "../../state/stores.ts";

/** Pauses at an event, and brings its place into view. */
export function visit({ stage, playback }: Stores, { time, at }: EventView): void {
  playback.setPlaying(false);
  playback.seek(time);
  if (at && !holds(stage.camera.area(stage.size), at)) stage.zoomTo([at, at]);
}

/** Selects what an event is about, without leaving the panel that is open. */
function selectSubject({ selection }: Stores, { thing, line, sector }: EventView): void {
  if (line != null) selection.set({ lines: [line] });
  else if (thing != null) selection.set({ things: [thing] });
  else if (sector != null) selection.set({ sectors: [sector] });
}

export function EventButton({ event, selects }: { event: EventView; selects?: boolean }) {
  const stores = useStores();
  function go() {
    visit(stores, event);
    if (selects) selectSubject(stores, event);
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

export function Chain({ pane, ids }: { pane: number; ids: number[] }) {
  const { doc } = useStores();
  return (
    <ol class="chain" aria-label="Chain of causes">
      {doc.analysis.events(pane, Uint32Array.from(ids)).map((event) => (
        <li key={event.id}>
          <EventButton event={event} />
        </li>
      ))}
    </ol>
  );
}
