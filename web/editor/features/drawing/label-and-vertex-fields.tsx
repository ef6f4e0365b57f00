// The properties of labels, vertices and paint.

import type { Paint } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import type { FieldsProps } from "../../app/inspect-panel.tsx";
import { NumberField, Picker, TextField } from "../../common/fields.tsx";

export function LabelFields({ workshop, ids }: FieldsProps) {
  const { labels } = workshop.player.about;
  return (
    <div class="fields padded">
      <TextField
        label="Text"
        rows={3}
        value={labels[ids[0]].text}
        onChange={(text) =>
          workshop.edit({
            labels: labels.map((label, id) => (ids.includes(id) ? { ...label, text } : label)),
          })
        }
      />
    </div>
  );
}

export function VertexFields({ workshop, ids }: FieldsProps) {
  const [x, y] = workshop.core.vertex(ids[0]) ?? [0, 0];
  const move = (east: number, north: number) =>
    workshop.edit({ move: { items: { vertices: ids }, by: [east, north] } });
  return (
    <div class="fields padded">
      <NumberField label="X" value={x} onChange={(to) => move(to - x, 0)} />
      <NumberField label="Y" value={y} onChange={(to) => move(0, to - y)} />
    </div>
  );
}

export function PaintFields({ workshop, ids }: FieldsProps) {
  const { core, catalogue, player } = workshop;
  const paint = { ...catalogue.defaults.paint, ...core.paint(ids[0]) };
  const set = (patch: Paint) =>
    workshop.edit(
      ids.map((id) => ({ "set-paint": [id, { ...core.paint(id), ...patch }] as [number, Paint] })),
    );
  const { square, levels } = player.about.grid;
  const [lowest, highest] = player.about.patches[ids[0]].levels;
  const range = (from: number, to: number) => set({ bottom: from * square, top: (to + 1) * square });
  const everywhere = paint.bottom === undefined && paint.top === undefined;
  return (
    <div class="fields padded">
      <NumberField
        label="Dampening"
        unit="%"
        min={0}
        max={100}
        value={paint.dampening}
        onChange={(dampening) => set({ dampening })}
      />
      <NumberField
        label="Amplification"
        unit="%"
        min={0}
        max={1000}
        value={paint.amplification}
        onChange={(amplification) => set({ amplification })}
      />
      <Picker
        label="Filled with"
        value={paint.solid}
        choices={[{ name: "", label: "air" }, ...catalogue.materials]}
        onChange={(solid) => set({ solid })}
      />
      <Toggle
        label="On every z-level"
        value={everywhere}
        onChange={(on) => (on ? set({ bottom: undefined, top: undefined }) : range(...levels))}
      />
      {!everywhere && (
        <>
          <NumberField
            label="From z-level"
            min={levels[0]}
            max={highest}
            value={lowest}
            onChange={(from) => range(from, highest)}
          />
          <NumberField
            label="To z-level"
            min={lowest}
            max={levels[1]}
            value={highest}
            onChange={(to) => range(lowest, to)}
          />
        </>
      )}
    </div>
  );
}
