// The properties of vertices.

import { NumberField } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";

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
