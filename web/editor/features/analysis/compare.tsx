// One scenario in two panes: choosing the second, and calling out where the two first differ.

import { metersOf, meterText, shownLevel } from "../../../render/layers/meters.ts";
import type { RuleSet, Variant } from "../../../sim/types.ts";
import { ICONS, Icon, IconButton } from "../../../ui/icon.tsx";
import { useClock } from "../../../ui/use-clock.ts";
import { Menu, MenuItem } from "../../common/menu.tsx";
import { type Stores, useStores } from "../../state/stores.ts";
import { visit } from "./event-row.tsx";
import { hearingPreviewOf } from "./hearing-preview.ts";

const MOST_OUTCOMES = 6;
const SIDE_BY_SIDE = "M4 5h16v14H4zM12 5v14";

function compare({ playback, notices }: Stores, variant: Variant | undefined): void {
  notices.attempt(() => playback.compare(variant));
}

function keepAsA(stores: Stores, keep: () => void): void {
  const { playback, notices } = stores;
  hearingPreviewOf(stores).showInverse(undefined);
  notices.attempt(() => {
    keep();
    playback.rebuilt();
  });
}

export function CompareMenu() {
  const stores = useStores();
  const { playback, doc, layout } = stores;
  const { wake_by, refuse_missiles } = doc.editor.setup().settings;
  const item = (label: string, variant: Variant | undefined) => (
    <MenuItem key={label} onClick={() => compare(stores, variant)}>
      {label}
    </MenuItem>
  );
  const label = (
    <span class="compare-label">
      <Icon path={SIDE_BY_SIDE} />
      <span>Compare</span>
    </span>
  );
  return (
    <Menu name="Compare" label={label}>
      {playback.about.panes.length > 1 && item("Stop comparing", undefined)}
      {doc.editor.has_changed_since_opening() && (
        <MenuItem onClick={() => keepAsA(stores, () => doc.editor.compare_with_opened())}>
          With how it was before your edits
        </MenuItem>
      )}
      <MenuItem onClick={() => keepAsA(stores, () => doc.editor.keep_for_comparison())}>
        Keep this as A, then edit
      </MenuItem>
      {layout.showsGames && (
        <>
          <hr />
          {wake_by === "grid"
            ? item("With waking by the flood", { wake_by: "flood" })
            : item("With waking by the grid", { wake_by: "grid" })}
          {item(`${refuse_missiles ? "Without" : "With"} the trigger bug repaired`, {
            refuse_missiles: !refuse_missiles,
          })}
          <hr />
          {doc.catalogue.rules
            .filter(({ name }) => name !== playback.about.rules)
            .map(({ name, label }) => item(`With ${label}`, { rules: name as RuleSet }))}
        </>
      )}
    </Menu>
  );
}

export function DifferenceBar() {
  const { playback } = useStores();
  const { panes, view } = playback.about;
  if (panes.length < 2) return null;
  return view.compare?.map ? <Outcomes /> : <Difference />;
}

/** The listeners whose level or outcome differs from the kept map's. */
function Outcomes() {
  const stores = useStores();
  const { playback, stage } = stores;
  useClock(playback, 250);
  const [now, kept] = stage.panes.map(({ world }) => {
    world.refresh();
    return world;
  });
  const [meters, earlier] = [now, kept].map((world, pane) => {
    const preview = stage.fieldPreviews.value[pane];
    // "From where can it hear?" previews no listener, and that does not mean that none has changed.
    return metersOf(world, preview?.listeners.length ? preview : undefined);
  });
  const changes = meters.flatMap((listener) => {
    const [before, name] = [
      earlier.find(({ thing }) => thing === listener.thing),
      now.thing(listener.thing)?.name,
    ];
    const isSame = before && kept.thing(listener.thing)?.name === name;
    if (!isSame || (before.heard === listener.heard && shownLevel(before) === shownLevel(listener)))
      return [];
    const outcome = before.heard === listener.heard ? "" : listener.heard ? " now hears" : " no longer hears";
    return { outcome, who: `${name} ${listener.thing}`, levels: meterText(listener, shownLevel(before)) };
  });
  return (
    <section class="difference" aria-label="What changed">
      <ul class="outcomes">
        {changes
          .toSorted((a, b) => b.outcome.length - a.outcome.length)
          .slice(0, MOST_OUTCOMES)
          .map(({ who, outcome, levels }) => (
            <li key={who} class={outcome ? undefined : "muted"}>
              {who}
              <b>{outcome}</b>: {levels}
            </li>
          ))}
        {changes.length > MOST_OUTCOMES && <li class="muted">and {changes.length - MOST_OUTCOMES} more</li>}
        {!changes.length && (
          <li class="muted">So far every listener hears the same in both. Your edits go to B.</li>
        )}
      </ul>
      <IconButton path={ICONS.close} label="Stop comparing" onClick={() => compare(stores, undefined)} />
    </section>
  );
}

function Difference() {
  const stores = useStores();
  const { playback, doc } = stores;
  useClock(playback, 250);
  const difference = doc.analysis.first_difference();
  const events = [difference?.first, difference?.second].map((id, pane) =>
    id == null ? undefined : playback.simulation.events(pane, id, id + 1)[0],
  );
  const event = events[0] ?? events[1];
  return (
    <section class="difference" aria-label="First difference">
      {event ? (
        <button type="button" title="Go to this moment" onClick={() => visit(stores, event)}>
          <b>They first differ at {event.time.toFixed(2)} s</b>
          {playback.about.panes.map((title, pane) => (
            <span key={title}>
              <i>{title}:</i>
              <i data-short>{pane ? "Second" : "First"}:</i> {events[pane]?.text ?? "This does not happen."}
            </span>
          ))}
        </button>
      ) : (
        <p class="muted">The same has happened in both up to {playback.now.toFixed(0)} s.</p>
      )}
      <IconButton path={ICONS.close} label="Stop comparing" onClick={() => compare(stores, undefined)} />
    </section>
  );
}
