// A step's table of projectiles against line types, over the map.

import { useMemo } from "preact/hooks";
import type { ViewSettings } from "../render/view-settings.ts";
import type { Crossing, ProjectileRow } from "../sim/types.ts";

const CROSSINGS: Record<Crossing, [sign: string, meaning: string]> = {
  fires: ["●", "sets it off"],
  wasted: ["◐", "uses it up, but stays"],
  nothing: ["○", "does nothing"],
  absent: ["–", "no such type"],
};
/** More names than this are counted instead. */
const MOST_NAMED = 6;

function namesOf({ game, projectiles }: ProjectileRow, rows: ProjectileRow[]): string {
  if (rows.filter((row) => row.game === game).length === 1) return "every projectile";
  return projectiles.length > MOST_NAMED ? `the other ${projectiles.length}` : projectiles.join(", ");
}

export function ProjectileTable({ view }: { view: ViewSettings }) {
  const { playback, step, stepNumber } = view;
  const table = useMemo(
    () => step?.projectile_table?.length && playback.simulation.projectile_table(stepNumber.value - 1),
    [step],
  );
  if (!table) return null;
  const { line_types, rows } = table;
  const used = Object.entries(CROSSINGS).filter(([name]) =>
    rows.some(({ crossings }) => crossings.includes(name as Crossing)),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
    <section class="projectile-table" aria-label="Projectiles against line types" tabIndex={0}>
      <table>
        <caption>
          {used.map(([name, [sign, meaning]]) => (
            <span key={name}>
              <b data-crossing={name}>{sign}</b> {meaning}
            </span>
          ))}
        </caption>
        <thead>
          <tr>
            <th scope="col">Line type</th>
            {line_types.map(([number, name]) => (
              <th key={number} scope="col" title={name}>
                {number}
                <small>{name}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.game + row.projectiles}>
              <th scope="row">
                {row.game} <small>{namesOf(row, rows)}</small>
              </th>
              {row.crossings.map((crossing, column) => (
                <td key={line_types[column][0]} data-crossing={crossing} aria-label={CROSSINGS[crossing][1]}>
                  {CROSSINGS[crossing][0]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
