// The inspector: whatever is selected, or the scenario when nothing is.

import type { Description, Selection, Target } from "../../sim/types.ts";
import { ICONS, IconButton } from "../../ui/icon.tsx";
import { useClock } from "../../ui/use-clock.ts";
import type { FieldsProps } from "../common/inspecting.ts";
import { goTo } from "../common/picking.ts";
import { InverseButton } from "../features/analysis/inverse.tsx";
import { Why } from "../features/analysis/why.tsx";
import { LineFields } from "../features/drawing/line-fields.tsx";
import { SectorFields } from "../features/drawing/sector-fields.tsx";
import { ThingFields } from "../features/drawing/thing-fields.tsx";
import { VertexFields } from "../features/drawing/vertex-fields.tsx";
import { RunnerFields } from "../features/footsteps/runner-fields.tsx";
import type { Lessons } from "../features/gallery/gallery.tsx";
import { ListenButton } from "../features/grid/listen-from-here.tsx";
import { PaintFields } from "../features/grid/paint-fields.tsx";
import { GuardFields } from "../features/stealth/guard-fields.tsx";
import { LabelFields } from "../features/story/label-fields.tsx";
import { DraggableToggle } from "../features/story/story-section.tsx";
import { countOf, PARTS } from "../state/selection.ts";
import { useStores } from "../state/stores.ts";
import { deleteSelection } from "./commands.ts";
import { ScenarioPanel } from "./scenario-panel.tsx";

const AllThingFields = ({ ids }: FieldsProps) => (
  <>
    <ThingFields ids={ids} RunnerFields={RunnerFields} GuardFields={GuardFields} />
    <DraggableToggle ids={ids} />
  </>
);

const KINDS = {
  things: { one: "thing", many: "things", Fields: AllThingFields },
  labels: { one: "label", many: "labels", Fields: LabelFields },
  vertices: { one: "vertex", many: "vertices", Fields: VertexFields },
  lines: { one: "line", many: "lines", Fields: LineFields },
  paint: { one: "painted block", many: "painted blocks", Fields: PaintFields },
  sectors: { one: "sector", many: "sectors", Fields: SectorFields },
};

function targetOf({ things, lines, sectors }: Selection): Target | undefined {
  if (things?.length) return { thing: things[0] };
  if (lines?.length) return { line: lines[0] };
  return sectors?.length ? { sector: sectors[0] } : undefined;
}

export function InspectPanel({ lessons }: { lessons: Lessons }) {
  const { selection, playback } = useStores();
  const parts = PARTS.filter((part) => selection.current[part]?.length);
  if (!parts.length) return <ScenarioPanel lessons={lessons} />;

  const counted = (part: (typeof PARTS)[number]) => {
    const count = selection.current[part]?.length;
    return `${count} ${count === 1 ? KINDS[part].one : KINDS[part].many}`;
  };
  const target = countOf(selection.current) === 1 ? targetOf(selection.current) : undefined;
  const patch =
    countOf(selection.current) === 1 && playback.about.patches[selection.current.paint?.[0] ?? -1];
  const paintName = patch
    ? patch.solid
      ? "Solid squares"
      : patch.amplification
        ? "Amplifier"
        : "Dampener"
    : undefined;
  const { Fields } = KINDS[parts[0]];
  const ids = selection.current[parts[0]] ?? [];
  return (
    <>
      {target ? <Described target={target} /> : <Head title={paintName ?? parts.map(counted).join(", ")} />}
      {parts.length === 1 ? (
        <Fields key={`${parts[0]} ${ids[0]}`} ids={ids} />
      ) : (
        <div class="buttons padded">
          {parts.map((part) => (
            <button
              key={part}
              type="button"
              onClick={() => selection.select({ [part]: selection.current[part] })}
            >
              Only the {counted(part)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function Head({ title }: { title: string }) {
  const stores = useStores();
  const { selection } = stores;
  return (
    <div class="panel-head">
      <h2>{title}</h2>
      <IconButton path={ICONS.bin} label="Delete" keys="Delete" onClick={() => deleteSelection(stores)} />
      <IconButton path={ICONS.close} label="Deselect" keys="Escape" onClick={() => selection.select({})} />
    </div>
  );
}

/** One thing, line or sector as it stands at this moment. */
function Described({ target }: { target: Target }) {
  const { playback, stage, doc } = useStores();
  useClock(playback, 200);
  const description = doc.analysis.describe(target);
  return (
    <>
      <Head title={description.title} />
      {"thing" in target && stage.panes[0].world.listeners.has(target.thing) && (
        <div class="buttons padded">
          <ListenButton ear={target.thing} />
          <InverseButton thing={target.thing} />
        </div>
      )}
      <Why key={JSON.stringify(target)} target={target} />
      <Facts description={description} />
    </>
  );
}

/** Its state, and what can be done to it in play. */
function Facts({ description }: { description: Description }) {
  const stores = useStores();
  const { playback, notices } = stores;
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
          <button key={label} type="button" onClick={() => notices.attempt(() => playback.act(action))}>
            {label}
          </button>
        ))}
        {related.map(([label, selection]) => (
          <button key={label} type="button" class="link" onClick={() => goTo(stores, selection)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
