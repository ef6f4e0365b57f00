// A sector's properties.

import type { Sector } from "../../core/types.ts";
import { NumberField, Picker, Section, TextField } from "../fields.tsx";
import type { FieldsProps } from "./inspect.tsx";

export function SectorFields({ workshop, ids }: FieldsProps) {
  const { core, catalogue } = workshop;
  const sector = { ...catalogue.defaults.sector, ...core.sector(ids[0]) };
  const set = (patch: Sector) =>
    workshop.edit(
      ids.map((id) => ({ "set-sector": [id, { ...core.sector(id), ...patch }] as [number, Sector] })),
    );
  const materials = [{ name: "", label: `usual (${core.setup().grid.material})` }, ...catalogue.materials];
  const { wall_material: walls, floor_material: floor, ceiling_material: ceiling } = sector;
  const deepWater = core.deep_water(ids[0]);
  const alike = walls === floor && walls === ceiling;

  return (
    <>
      {ids.length > 1 && (
        <div class="buttons padded">
          <button
            type="button"
            title="They become one sector, which hears everywhere at once"
            onClick={() => workshop.edit({ join: ids })}
          >
            Join sectors
          </button>
        </div>
      )}
      <Section title="At the start" open>
        <NumberField label="Floor" value={sector.floor} onChange={(floor) => set({ floor })} />
        <NumberField label="Ceiling" value={sector.ceiling} onChange={(ceiling) => set({ ceiling })} />
        <NumberField label="Tag" value={sector.tag} onChange={(tag) => set({ tag })} />
        <NumberField label="Type" min={0} value={sector.special} onChange={(special) => set({ special })} />
        <Picker
          wide
          label="Effect"
          value={String(sector.special)}
          choices={catalogue.sector_types}
          onChange={(name) => set({ special: Number(name) })}
        />
        {deepWater !== undefined && (
          <NumberField
            label="Deep water"
            hint="Boom's line type 242: the surface's height above this floor"
            min={0}
            value={deepWater}
            onChange={(depth) =>
              workshop.edit(ids.map((id) => ({ "deep-water": [id, depth] as [number, number] })))
            }
          />
        )}
      </Section>
      <Section title="Materials" open>
        <Picker
          label="All surfaces"
          value={alike ? walls : "mixed"}
          choices={materials}
          onChange={(name) => set({ wall_material: name, floor_material: name, ceiling_material: name })}
        />
        <Picker
          label="Walls"
          value={walls}
          choices={materials}
          onChange={(wall_material) => set({ wall_material })}
        />
        <Picker
          label="Floor or lift"
          value={floor}
          choices={materials}
          onChange={(floor_material) => set({ floor_material })}
        />
        <Picker
          label="Ceiling or door"
          value={ceiling}
          choices={materials}
          onChange={(ceiling_material) => set({ ceiling_material })}
        />
      </Section>
      <Section title="For runners" open={workshop.player.about.has_runner}>
        <Picker
          label="Surface"
          value={sector.surface || "concrete"}
          choices={catalogue.surfaces}
          onChange={(surface) => set({ surface })}
        />
        <NumberField label="Water depth" min={0} value={sector.water} onChange={(water) => set({ water })} />
      </Section>
      <Section title="Flats">
        <TextField
          label="Floor flat"
          hint="Hexen's ice and liquids go by flat"
          value={sector.floor_flat}
          onChange={(floor_flat) => set({ floor_flat })}
        />
        <TextField
          label="Ceiling flat"
          hint="Missiles vanish into a sky"
          value={sector.ceiling_flat}
          onChange={(ceiling_flat) => set({ ceiling_flat })}
        />
      </Section>
    </>
  );
}
