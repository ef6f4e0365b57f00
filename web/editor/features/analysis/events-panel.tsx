// The log of what has happened.

import { useState } from "preact/hooks";
import type { EventView } from "../../../sim/types.ts";
import { Options, Toggle } from "../../../ui/controls.tsx";
import { useClock } from "../../../ui/use-clock.ts";
import { download, fileStem, slug } from "../../common/saving.ts";
import { countOf } from "../../state/selection.ts";
import { useStores } from "../../state/stores.ts";
import { eventsAsCsv } from "./csv.ts";
import { Chain, EventButton, visit } from "./event-row.tsx";

const PAGE = 60;
const EVERY_EVENT = 2 ** 31;
const GROUPS = [
  { name: "", label: "No sounds or repeats" },
  { name: "all", label: "Everything" },
];

export function EventsPanel() {
  const stores = useStores();
  const { playback, doc, selection } = stores;
  useClock(playback, 200);
  const [{ kind, text, selected, side, shown }, setQuery] = useState({
    kind: "",
    text: "",
    selected: false,
    side: 0,
    shown: PAGE,
  });
  const [asked, setAsked] = useState<number>();
  const ask = (change: object) => setQuery((query) => ({ ...query, shown: PAGE, ...change }));

  const { panes, title } = playback.about;
  const pane = Math.min(side, panes.length - 1);
  const filter = {
    kind,
    text,
    about: selected && countOf(selection.current) ? selection.current : undefined,
  };
  const events = doc.analysis.log(pane, filter, shown + 1);
  const kinds = [...new Set([...doc.analysis.event_kinds(pane), kind])]
    .filter((name) => !GROUPS.some((group) => group.name === name))
    .map((name) => ({ name, label: name.replaceAll("-", " "), group: "One kind" }));

  function save() {
    const all = doc.analysis.log(pane, filter, EVERY_EVENT).reverse();
    const rules = (pane && playback.about.view.compare?.rules) || playback.about.rules;
    const side = panes.length > 1 ? `-${slug(panes[pane])}` : "";
    download(`${fileStem(stores)}${side}-events.csv`, eventsAsCsv(all, title, rules), "text/csv");
  }
  const isWakingByAlert = ({ kind, cause }: EventView) =>
    kind === "woke" && cause != null && playback.simulation.events(0, cause, cause + 1)[0]?.kind === "alert";
  function explain(event: EventView) {
    visit(stores, event);
    if (event.thing != null) selection.select({ things: [event.thing] });
  }
  function toggleCauses(id: number) {
    // The list would run on from under the chain.
    playback.setPlaying(false);
    setAsked(asked === id ? undefined : id);
  }

  return (
    <>
      <div class="log-filter padded">
        <input
          type="search"
          aria-label="Search the events"
          placeholder="Search"
          value={text}
          onInput={(event) => ask({ text: event.currentTarget.value })}
        />
        <select
          aria-label="Kind of event"
          value={kind}
          onChange={(event) => ask({ kind: event.currentTarget.value })}
        >
          <Options choices={[...GROUPS, ...kinds]} />
        </select>
        {panes.length > 1 && (
          <select
            aria-label="Pane"
            data-wide
            value={pane}
            onChange={(event) => ask({ side: Number(event.currentTarget.value) })}
          >
            <Options choices={panes.map((label, index) => ({ name: String(index), label }))} />
          </select>
        )}
        <Toggle label="Only the selection" value={selected} onChange={(selected) => ask({ selected })} />
        <button type="button" class="link" disabled={!events.length} onClick={save}>
          Save as CSV
        </button>
      </div>
      {!events.length && (
        <p class="muted padded">
          {playback.simulation.event_count(pane)
            ? "No event up to now matches."
            : "Nothing has happened yet."}
        </p>
      )}
      <ol class="events" aria-label="Events">
        {events.slice(0, shown).map((event) => (
          <li key={event.id}>
            <EventButton event={event} selects={!selected && !pane} />
            {event.cause != null && (
              <button
                type="button"
                class="link"
                aria-expanded={asked === event.id}
                onClick={() => toggleCauses(event.id)}
              >
                Why?
              </button>
            )}
            {asked === event.id && <Chain pane={pane} ids={[...doc.analysis.chain(pane, event.id)]} />}
            {asked === event.id && !pane && isWakingByAlert(event) && (
              <button type="button" class="link" data-follows onClick={() => explain(event)}>
                Show the way, and seal it
              </button>
            )}
          </li>
        ))}
      </ol>
      {events.length > shown && (
        <div class="buttons padded">
          <button type="button" onClick={() => ask({ shown: shown + PAGE })}>
            Earlier events
          </button>
        </div>
      )}
    </>
  );
}
