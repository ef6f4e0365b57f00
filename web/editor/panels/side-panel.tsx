// The panels beside the map, one at a time.

import type { ComponentType } from "preact";
import { CheckPanel } from "../workbench/check.tsx";
import { GoToButton } from "../workbench/go-to.tsx";
import type { WorkshopProps } from "../workshop.ts";
import { EventsPanel } from "./events.tsx";
import { InspectPanel } from "./inspect.tsx";

const PANELS: { id: string; name: string; Panel: ComponentType<WorkshopProps> }[] = [
  { id: "inspect", name: "Inspect", Panel: InspectPanel },
  { id: "events", name: "Events", Panel: EventsPanel },
  { id: "check", name: "Check", Panel: CheckPanel },
];

export function SidePanel({ workshop }: WorkshopProps) {
  const { Panel, name } = PANELS.find(({ id }) => id === workshop.panel) ?? PANELS[0];
  return (
    <aside class="side" aria-label="Panels">
      <div class="tabs">
        {PANELS.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            aria-pressed={workshop.panel === id}
            onClick={() => workshop.set({ panel: id })}
          >
            {name}
          </button>
        ))}
        <GoToButton workshop={workshop} />
      </div>
      {/* Another panel starts at its top. */}
      <section key={name} class="panel" aria-label={name}>
        <Panel workshop={workshop} />
      </section>
    </aside>
  );
}
