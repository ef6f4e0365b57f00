// A line's properties.

import type { Activation, Line, LineFlag } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { Flags, NumberField, Picker, Section, withFlag } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";
import { LineTypePicker } from "./line-type-picker.tsx";
import { rewireTool } from "./link-handles.ts";

const FLAGS: Partial<Record<LineFlag, string>> = {
  "block-sound": "Blocks sound",
  impassable: "Impassable",
  "block-monsters": "Blocks monsters",
};

const RARE_FLAGS: Partial<Record<LineFlag, string>> = {
  ladder: "Ladder, for runners",
  secret: "Secret (monsters cannot use it)",
  "pass-use": "Passes the use key on (Boom)",
  "block-land-monsters": "Blocks land monsters (MBF21)",
  "block-players": "Blocks players (MBF21)",
  railing: "Railing (Strife)",
  "block-floaters": "Blocks floaters (Strife)",
};

const ACTIVATIONS: Record<Activation, string> = {
  "player-cross": "a player crossing",
  use: "the use key",
  "monster-cross": "a monster crossing",
  impact: "an impact",
  push: "a push",
  "projectile-cross": "a projectile crossing",
  other: "nothing that Hexen knows",
};

export function LineFields({ ids }: FieldsProps) {
  const { doc, tools } = useStores();
  const line = doc.editor.line(ids[0]);
  if (!line) return null;
  const change = (patch: (line: Line) => Partial<Line>) =>
    doc.edit(
      ids.flatMap((id) => {
        const old = doc.editor.line(id);
        return old ? { "set-line": [id, { ...old, ...patch(old) }] as [number, Line] } : [];
      }),
    );
  const flags = {
    has: (flag: LineFlag) => line.flags?.includes(flag) ?? false,
    onChange: (flag: LineFlag, on: boolean) => change((old) => ({ flags: withFlag(old.flags, flag, on) })),
  };
  const special = line.special ?? 0;
  const args = line.args ?? [0, 0, 0, 0, 0];
  const setSpecial = (special: number) => doc.edit({ special: { lines: ids, special } });
  const hasBack = line.back !== undefined;

  return (
    <>
      <Section title="Action" open>
        <LineTypePicker value={special} onChange={setSpecial} />
        <NumberField label="Type" min={0} value={special} onChange={setSpecial} />
        {line.activation ? (
          <>
            <Picker
              label="Set off by"
              value={line.activation}
              choices={Object.entries(ACTIVATIONS).map(([name, label]) => ({ name, label }))}
              onChange={(name) => change(() => ({ activation: name as Activation }))}
            />
            {args.map((arg, index) => (
              <NumberField
                key={index}
                label={`Argument ${index + 1}`}
                min={0}
                value={arg}
                onChange={(value) => change(() => ({ args: args.with(index, value) as typeof args }))}
              />
            ))}
            <Flags names={{ repeatable: "Repeatable" }} {...flags} />
          </>
        ) : (
          <NumberField label="Tag" value={line.tag ?? 0} onChange={(tag) => change(() => ({ tag }))} />
        )}
        <div class="buttons">
          {special !== 0 && (
            <button type="button" onClick={() => tools.use(rewireTool)}>
              Choose its target…
            </button>
          )}
          {hasBack && (
            <button type="button" onClick={() => doc.edit({ flip: ids })}>
              Swap front and back
            </button>
          )}
        </div>
      </Section>
      <Section title="Flags" open>
        <Flags names={FLAGS} {...flags} />
        <Toggle
          label="Two-sided"
          hint="Sound and sight need both this flag and a sector behind"
          value={line.two_sided ?? hasBack}
          onChange={(on) =>
            change(({ back }) => ({ two_sided: on === (back !== undefined) ? undefined : on }))
          }
        />
      </Section>
      <Section title="Material and other games" open={Boolean(line.material)}>
        <Picker
          label="Made of"
          value={line.material ?? ""}
          choices={[{ name: "", label: "as its sector" }, ...doc.catalogue.materials]}
          onChange={(material) => change(() => ({ material }))}
        />
        <Flags names={RARE_FLAGS} {...flags} />
        <Toggle
          label="Has a middle texture (Strife's glass)"
          value={Boolean(line.front_side?.middle)}
          onChange={(on) =>
            change(({ front_side }) => ({ front_side: { ...front_side, middle: on ? "GLASS01" : "" } }))
          }
        />
      </Section>
    </>
  );
}
