// The sound grid's settings.

import type { GridSettings } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { NumberField, Picker, Section } from "../../common/fields.tsx";
import { useStores } from "../../state/stores.ts";

export function GridSection({ grid }: { grid: Required<GridSettings> }) {
  const { doc, layout } = useStores();
  const set = (patch: GridSettings) => doc.edit({ grid: { ...grid, ...patch } });
  return (
    <Section title="Sound grid">
      <NumberField
        label="Square"
        unit="units"
        min={4}
        max={1024}
        value={grid.square}
        onChange={(square) => set({ square })}
      />
      <NumberField
        label="Loss per step"
        min={0.05}
        max={20}
        step="any"
        value={grid.loss}
        onChange={(loss) => set({ loss })}
      />
      <NumberField
        label="Steps per second"
        min={1}
        max={100}
        value={grid.steps_per_second}
        onChange={(steps_per_second) => set({ steps_per_second })}
      />
      <Picker
        label="Usual material"
        value={grid.material}
        choices={doc.catalogue.materials}
        onChange={(material) => set({ material })}
      />
      <div class="toggles">
        <Toggle label="Echo" value={grid.echo} onChange={(echo) => set({ echo })} />
        <Toggle
          label="Round waves"
          hint="A diagonal step loses more, so a sound reaches about as far in every direction"
          value={grid.round}
          onChange={(round) => set({ round })}
        />
        <Toggle
          label="Bodies dampen"
          hint="Whoever stands in a square takes a little off the sound in it"
          value={grid.bodies_dampen}
          onChange={(bodies_dampen) => set({ bodies_dampen })}
        />
        <Toggle
          label="Flat"
          hint="One z-level, without floors or ceilings"
          value={grid.flat}
          onChange={(flat) => set({ flat })}
        />
        <Toggle
          label="Open edges"
          hint="Sound leaves through the box around the map, as it leaves a text grid"
          value={grid.open_edges}
          onChange={(open_edges) => set({ open_edges })}
        />
      </div>
      <div class="buttons">
        <button type="button" onClick={() => layout.showPanel("sounds")}>
          Named sounds…
        </button>
      </div>
    </Section>
  );
}
