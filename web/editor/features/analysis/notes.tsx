// An answer's sentences. A caveat, which names something not simulated or not known, stands out.

import type { Note } from "../../../sim/types.ts";
import { Section } from "../../common/fields.tsx";
import { countOf } from "../../state/selection.ts";
import { Place } from "./place.tsx";

const MOST_SHOWN = 200;

export function Notes({ notes }: { notes: Note[] }) {
  return (
    <>
      {notes.map(({ message, caveat, ...place }) => (
        <p key={message} class={caveat ? "caveat" : undefined} role={caveat ? "note" : undefined}>
          {message} {countOf(place) > 0 && <Place place={place} />}
        </p>
      ))}
    </>
  );
}

/** What a whole panel's answer leaves out. */
export function Caveats({ title, notes }: { title: string; notes: Note[] }) {
  if (!notes.length) return null;
  return (
    <Section title={`${title} (${notes.length})`} open>
      <Notes notes={notes.slice(0, MOST_SHOWN)} />
      {notes.length > MOST_SHOWN && <p class="muted">These are the first {MOST_SHOWN}.</p>}
    </Section>
  );
}
