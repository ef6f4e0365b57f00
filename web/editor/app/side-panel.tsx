// The panels beside the map, one at a time.

import type { ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { About } from "../../sim/types.ts";
import { ICONS, Icon } from "../../ui/icon.tsx";
import { CheckPanel } from "../features/analysis/check-panel.tsx";
import { EventsPanel } from "../features/analysis/events-panel.tsx";
import { GoToButton } from "../features/analysis/go-to.tsx";
import { paintSoundRoute } from "../features/analysis/painting.ts";
import { SummaryPanel } from "../features/analysis/summary-panel.tsx";
import { LevelDialog } from "../features/files/levels.tsx";
import type { Lessons } from "../features/gallery/gallery.tsx";
import { LevelPanel } from "../features/stealth/level-panel.tsx";
import { SoundsPanel } from "../features/stealth/sounds-panel.tsx";
import { countOf } from "../state/selection.ts";
import { useStores } from "../state/stores.ts";
import { InspectPanel } from "./inspect-panel.tsx";

interface PanelEntry {
  id: string;
  name: string;
  Panel: ComponentType<{ lessons: Lessons }> /** Without this, its tab is always there. */;
  isUseful?(about: About): boolean;
}

const PANELS: PanelEntry[] = [
  { id: "inspect", name: "Inspect", Panel: InspectPanel },
  {
    id: "level",
    name: "Level",
    Panel: () => <LevelPanel ImportAgain={() => <LevelDialog again />} />,
    isUseful: (about) => about.has_tiles,
  },
  {
    id: "sounds",
    name: "Sounds",
    Panel: () => <SoundsPanel paintRoute={paintSoundRoute} />,
    isUseful: (about) => about.has_tiles || about.sounds.length > 0,
  },
  { id: "events", name: "Events", Panel: EventsPanel },
  { id: "check", name: "Check", Panel: CheckPanel, isUseful: (about) => about.uses_a_game },
  {
    id: "summary",
    name: "Summary",
    Panel: SummaryPanel,
    isUseful: (about) => about.uses_a_game && !about.has_tiles,
  },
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
    <aside
      class="side"
      aria-label="Panels"
      data-raised={isTall || undefined}
      data-inspects={(name === "Inspect" && countOf(selection.current) > 0) || undefined}
    >
      <div class="tabs">
        {PANELS.filter(
          ({ id, isUseful }) => (isUseful?.(playback.about) ?? true) || layout.panel.value === id,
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
