// The properties of labels and vertices.

import { NumberField, TextField } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";

export function LabelFields({ ids }: FieldsProps) {
  const { playback, doc } = useStores();
  const { labels } = playback.about;
  return (
    <div class="fields padded">
      <TextField
        label="Text"
        rows={3}
        value={labels[ids[0]].text}
        onChange={(text) =>
          doc.edit({
            labels: labels.map((label, id) => (ids.includes(id) ? { ...label, text } : label)),
          })
        }
      />
    </div>
  );
}

export function VertexFields({ ids }: FieldsProps) {
  const { doc } = useStores();
  const [x, y] = doc.editor.vertex(ids[0]) ?? [0, 0];
  const move = (east: number, north: number) =>
    doc.edit({ move: { items: { vertices: ids }, by: [east, north] } });
  return (
    <div class="fields padded">
      <NumberField label="X" value={x} onChange={(to) => move(to - x, 0)} />
      <NumberField label="Y" value={y} onChange={(to) => move(0, to - y)} />
    </div>
  );
}
