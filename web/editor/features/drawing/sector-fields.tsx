// A sector's properties.

import type { Line, Sector } from "../../../sim/types.ts";
import { STEP_VOLUMES } from "../../../ui/sound-option.ts";
import { NumberField, Picker, Section, TextField } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";
import { joinTool } from "./join-tool.ts";

export function SectorFields({ ids }: FieldsProps) {
  const { playback, doc, tools } = useStores();
  const sector = { ...doc.catalogue.defaults.sector, ...doc.editor.sector(ids[0]) };
  const set = (patch: Sector) =>
    doc.edit(
      ids.map((id) => ({ "set-sector": [id, { ...doc.editor.sector(id), ...patch }] as [number, Sector] })),
    );
  const materials = [
    { name: "", label: `usual (${doc.editor.setup().grid.material})` },
    ...doc.catalogue.materials,
  ];
  const { wall_material: walls, floor_material: floor, ceiling_material: ceiling } = sector;
  const deepWater = doc.editor.deep_water(ids[0]);
  const alike = walls === floor && walls === ceiling;

  return (
    <>
      <div class="buttons padded">
        <button
          type="button"
          title="They become one sector, which hears everywhere at once"
          onClick={() => (ids.length > 1 ? doc.edit({ join: ids }) : tools.use(joinTool))}
        >
          {ids.length > 1 ? "Join sectors" : "Join with another…"}
        </button>
      </div>
      <Section title="At the start" open>
        <NumberField label="Floor" value={sector.floor} onChange={(floor) => set({ floor })} />
        <NumberField label="Ceiling" value={sector.ceiling} onChange={(ceiling) => set({ ceiling })} />
        <NumberField label="Tag" value={sector.tag} onChange={(tag) => set({ tag })} />
        <NumberField label="Type" min={0} value={sector.special} onChange={(special) => set({ special })} />
        <Picker
          wide
          label="Effect"
          value={String(sector.special)}
          choices={doc.catalogue.sector_types}
          onChange={(name) => set({ special: Number(name) })}
        />
        {deepWater !== undefined && (
          <NumberField
            label="Deep water"
            hint="Boom's line type 242: the surface's height above this floor"
            min={0}
            value={deepWater}
            onChange={(depth) =>
              doc.edit(ids.map((id) => ({ "deep-water": [id, depth] as [number, number] })))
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
        {ids.length === 1 && <FarFaces sector={ids[0]} material={walls} />}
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
      {playback.about.sounds.includes("footstep") && (
        <Section title="The player's steps" open>
          <Picker
            label="Step volume"
            value={String(sector.step_volume ?? "")}
            choices={STEP_VOLUMES}
            onChange={(volume) => set({ step_volume: volume ? Number(volume) : undefined })}
          />
        </Section>
      )}
      <Section title="For runners" open={playback.about.has_runner}>
        <Picker
          label="Surface"
          value={sector.surface || "concrete"}
          choices={doc.catalogue.surfaces}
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

/** A sector's material is only the near face of its walls. */
function FarFaces({ sector, material }: { sector: number; material: string }) {
  const { doc } = useStores();
  const passes = doc.editor
    .materials()
    .some(({ name, transmission }) => name === material && transmission > 0);
  const walls = passes ? [...doc.editor.far_faces(sector)] : [];
  if (!walls.length) return null;
  const edits = () =>
    walls.map((id) => ({ "set-line": [id, { ...doc.editor.line(id), material }] as [number, Line] }));
  return (
    <p class="muted">
      Sound must pass both faces of a wall, and the far face here is of another material.{" "}
      <button type="button" class="link" onClick={() => doc.edit(edits())}>
        Use {material} right through
      </button>
    </p>
  );
}
