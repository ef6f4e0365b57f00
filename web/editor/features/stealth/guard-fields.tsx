// A guard's name, round and temper.

import { TILE } from "../../../sim/tiles.ts";
import type { Guard, Reaction } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { NumberField, Picker, Section, TextField } from "../../common/fields.tsx";
import type { ThingProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";
import { patrolTool } from "./tools.ts";

const REACTIONS = [
  { name: "look", label: "goes to look" },
  { name: "turn", label: "turns toward it" },
  { name: "ignore", label: "carries on" },
];

export function GuardFields({ thing, change }: ThingProps) {
  const { playback, doc, tools } = useStores();
  const guard = { ...doc.catalogue.defaults.guard, ...thing.guard };
  const set = (patch: Guard) => change((old) => ({ guard: { ...old.guard, ...patch } }));
  const [unit, units] = playback.about.has_tiles ? [TILE, "tiles/s"] : [1, "units/s"];
  return (
    <Section title="Guard" open={Boolean(thing.guard)}>
      <Toggle
        label="Patrols, and answers sounds"
        value={Boolean(thing.guard)}
        onChange={(on) => change(() => ({ guard: on ? {} : undefined }))}
      />
      {thing.guard && (
        <>
          <TextField label="Name" value={guard.name} onChange={(name) => set({ name })} />
          <Picker
            label="On hearing"
            value={guard.reaction}
            choices={REACTIONS}
            onChange={(reaction) => set({ reaction: reaction as Reaction })}
          />
          <NumberField
            label="Calms down after"
            unit="s"
            min={0}
            max={86400}
            step="any"
            value={guard.calms_after}
            onChange={(calms_after) => set({ calms_after })}
          />
          <NumberField
            label="Speed"
            unit={units}
            min={1 / unit}
            max={1000 / unit}
            step="any"
            value={Number((guard.speed / unit).toFixed(2))}
            onChange={(speed) => set({ speed: Math.round(speed * unit) })}
          />
          <div class="buttons">
            <button
              type="button"
              aria-pressed={tools.current === patrolTool}
              onClick={() => tools.use(tools.current === patrolTool ? "select" : patrolTool)}
            >
              {tools.current === patrolTool
                ? "Finish the patrol"
                : guard.patrol.length
                  ? "Extend its patrol…"
                  : "Draw a patrol…"}
            </button>
            {guard.patrol.length > 0 && (
              <button type="button" onClick={() => set({ patrol: [] })}>
                Clear it
              </button>
            )}
          </div>
        </>
      )}
    </Section>
  );
}
