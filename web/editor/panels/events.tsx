// The log of what has happened.

import { useState } from "preact/hooks";
import type { EventView } from "../../core/types.ts";
import { useSignal } from "../../ui/hooks.ts";
import { TOPIC_COLOURS } from "../../ui/timeline.tsx";
import { Toggle } from "../fields.tsx";
import type { WorkshopProps } from "../workshop.ts";

const SHOWN = 60;

export function EventRow({ workshop, event }: WorkshopProps & { event: EventView }) {
  function visit() {
    workshop.player.setPlaying(false);
    workshop.player.seek(event.time);
  }
  return (
    <li>
      <button
        type="button"
        class="event"
        title="Go to this moment"
        style={{ "--swatch": TOPIC_COLOURS[event.topic] }}
        onClick={visit}
      >
        <time>{event.time.toFixed(2)}</time>
        <span>{event.text}</span>
      </button>
    </li>
  );
}

export function EventsPanel({ workshop }: WorkshopProps) {
  const { core, player } = workshop;
  useSignal(player.moved, 200);
  const [sounds, setSounds] = useState(false);
  const count = core.event_count(0);
  const events = core
    .events(0, Math.max(0, count - 10 * SHOWN), count)
    .filter(({ topic }) => sounds || topic !== "sound");
  return (
    <>
      <div class="fields padded">
        <Toggle label="Every sound" value={sounds} onChange={setSounds} />
      </div>
      <ol class="events">
        {events
          .slice(-SHOWN)
          .reverse()
          .map((event) => (
            <EventRow key={event.id} workshop={workshop} event={event} />
          ))}
      </ol>
    </>
  );
}
