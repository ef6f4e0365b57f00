// The panels beside the map, one at a time.

import type { ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ICONS, Icon } from "../../ui/icon.tsx";
import { CheckPanel } from "../features/analysis/check-panel.tsx";
import { EventsPanel } from "../features/analysis/events-panel.tsx";
import { GoToButton } from "../features/analysis/go-to.tsx";
import type { Lessons } from "../features/gallery/gallery.tsx";
import { useStores } from "../state/stores.ts";
import { InspectPanel } from "./inspect-panel.tsx";

const PANELS: { id: string; name: string; Panel: ComponentType<{ lessons: Lessons }> }[] = [
  { id: "inspect", name: "Inspect", Panel: InspectPanel },
  { id: "events", name: "Events", Panel: EventsPanel },
  { id: "check", name: "Check", Panel: CheckPanel },
];

export function SidePanel({ lessons }: { lessons: Lessons }) {
  const { layout, playback, selection } = useStores();
  const [isTall, setTall] = useState(false);
  const panel = useRef<HTMLElement>(null);
  // Another thing's answer is at the top.
  useEffect(() => {
    if (layout.panel.value === "inspect") panel.current?.scrollTo(0, 0);
  }, [selection.current.things?.[0]]);
  const { Panel, name } = PANELS.find(({ id }) => id === layout.panel.value) ?? PANELS[0];
  return (
    <aside class="side" aria-label="Panels" data-raised={isTall || undefined}>
      <div class="tabs">
        {PANELS.filter(
          ({ id }) => id !== "check" || playback.about.uses_a_game || layout.panel.value === id,
        ).map(({ id, name }) => (
          <button
            key={id}
            type="button"
            aria-pressed={layout.panel.value === id}
            onClick={() => layout.showPanel(id)}
          >
            {name}
          </button>
        ))}
        <GoToButton />
        <button
          type="button"
          class="taller"
          aria-label="Taller panel"
          aria-pressed={isTall}
          onClick={() => setTall(!isTall)}
        >
          <Icon path={ICONS.forward} />
        </button>
      </div>
      {/* Another panel starts at its top. */}
      <section key={name} ref={panel} class="panel" aria-label={name}>
        <Panel lessons={lessons} />
      </section>
    </aside>
  );
}
