// The table of materials: the built-in ones, which can be overridden, and the scenario's own.

import type { GridMaterial, Material } from "../../../sim/types.ts";
import { NumberInput, Section, TextField } from "../../common/fields.tsx";
import { useStores } from "../../state/stores.ts";

const SHARES = [
  ["reflection", "Reflects", "The share that a wall of it sends back"],
  ["transmission", "Passes", "The share that goes through a wall of it"],
  ["dampening", "Muffles", "The share that ear protection or a body of it takes away"],
] as const;

export function MaterialsSection() {
  const { doc } = useStores();
  function put(material: GridMaterial): void {
    const { grid } = doc.editor.setup();
    const others = grid.materials.filter(({ name }) => name !== material.name);
    doc.edit({ grid: { ...grid, materials: [...others, material] } });
  }

  function row(material: Material) {
    return (
      <tr key={material.name}>
        <th scope="row">{material.name}</th>
        {SHARES.map(([share, title]) => (
          <td key={share}>
            <NumberInput
              label={`${material.name}: ${title}`}
              min={0}
              max={100}
              value={material[share]}
              onChange={(percent) => put({ ...material, [share]: percent })}
            />
          </td>
        ))}
      </tr>
    );
  }

  const materials = doc.editor.materials().toSorted((a, b) => a.name.localeCompare(b.name));
  function add(typed: string) {
    const name = typed.trim().toLowerCase();
    if (name && materials.every((material) => material.name !== name))
      put({ name, reflection: 30, transmission: 30, dampening: 30 });
  }

  return (
    <Section title="Materials">
      <table class="materials">
        <thead>
          <tr>
            <th scope="col">Percent</th>
            {SHARES.map(([share, title, hint]) => (
              <th key={share} scope="col" title={hint}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{materials.map(row)}</tbody>
      </table>
      <TextField label="Add one named" value="" onChange={add} />
    </Section>
  );
}
