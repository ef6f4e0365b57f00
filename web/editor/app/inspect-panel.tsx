// The inspector: whatever is selected, or the scenario when nothing is.

import type { Description, Selection, Target } from "../../sim/types.ts";
import { useSignal } from "../../ui/hooks.ts";
import { ICONS, IconButton } from "../../ui/icon.tsx";
import { countOf, PARTS } from "../common/picking.ts";
import { Why } from "../features/analysis/why.tsx";
import { LabelFields, PaintFields, VertexFields } from "../features/drawing/label-and-vertex-fields.tsx";
import { LineFields } from "../features/drawing/line-fields.tsx";
import { SectorFields } from "../features/drawing/sector-fields.tsx";
import { ThingFields } from "../features/drawing/thing-fields.tsx";
import type { WorkshopProps } from "../state/stores.ts";
import { deleteSelection } from "./commands.ts";
import { ScenarioPanel } from "./scenario-panel.tsx";

const KINDS = {
  things: { one: "thing", many: "things", Fields: ThingFields },
  labels: { one: "label", many: "labels", Fields: LabelFields },
  vertices: { one: "vertex", many: "vertices", Fields: VertexFields },
  lines: { one: "line", many: "lines", Fields: LineFields },
  paint: { one: "painted block", many: "painted blocks", Fields: PaintFields },
  sectors: { one: "sector", many: "sectors", Fields: SectorFields },
};

export interface FieldsProps extends WorkshopProps {
  /** The fields show the first, and change them all. */
  ids: number[];
}

function targetOf({ things, lines, sectors }: Selection): Target | undefined {
  if (things?.length) return { thing: things[0] };
  if (lines?.length) return { line: lines[0] };
  return sectors?.length ? { sector: sectors[0] } : undefined;
}

export function InspectPanel({ workshop }: WorkshopProps) {
  const { selection } = workshop;
  const parts = PARTS.filter((part) => selection[part]?.length);
  if (!parts.length) return <ScenarioPanel workshop={workshop} />;

  const counted = (part: (typeof PARTS)[number]) => {
    const count = selection[part]?.length;
    return `${count} ${count === 1 ? KINDS[part].one : KINDS[part].many}`;
  };
  const target = countOf(selection) === 1 ? targetOf(selection) : undefined;
  const { Fields } = KINDS[parts[0]];
  const ids = selection[parts[0]] ?? [];
  return (
    <>
      {target ? (
        <Described workshop={workshop} target={target} />
      ) : (
        <Head workshop={workshop} title={parts.map(counted).join(", ")} />
      )}
      {parts.length === 1 ? (
        <Fields key={`${parts[0]} ${ids[0]}`} workshop={workshop} ids={ids} />
      ) : (
        <div class="buttons padded">
          {parts.map((part) => (
            <button key={part} type="button" onClick={() => workshop.select({ [part]: selection[part] })}>
              Only the {counted(part)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function Head({ workshop, title }: WorkshopProps & { title: string }) {
  return (
    <div class="panel-head">
      <h2>{title}</h2>
      <IconButton path={ICONS.bin} label="Delete" keys="Delete" onClick={() => deleteSelection(workshop)} />
      <IconButton path={ICONS.close} label="Deselect" keys="Escape" onClick={() => workshop.select({})} />
    </div>
  );
}

/** One thing, line or sector as it stands at this moment. */
function Described({ workshop, target }: WorkshopProps & { target: Target }) {
  useSignal(workshop.player.moved, 200);
  const description = workshop.core.describe(target);
  return (
    <>
      <Head workshop={workshop} title={description.title} />
      <Why key={JSON.stringify(target)} workshop={workshop} target={target} />
      <Facts workshop={workshop} description={description} />
    </>
  );
}

/** Its state, and what can be done to it in play. */
function Facts({ workshop, description }: WorkshopProps & { description: Description }) {
  const { summary, facts, related, actions } = description;
  return (
    <div class="fields padded">
      {summary && <p>{summary}</p>}
      <dl class="facts">
        {facts.map(([name, value]) => (
          <div key={name + value}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="buttons">
        {actions.map(([label, action]) => (
          <button
            key={label}
            type="button"
            onClick={() => workshop.attempt(() => workshop.player.act(action))}
          >
            {label}
          </button>
        ))}
        {related.map(([label, selection]) => (
          <button key={label} type="button" class="link" onClick={() => workshop.goTo(selection)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
