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
  railing: "Railing (Strife)",
};

const LATER_BLOCK_FLAGS: Partial<Record<LineFlag, string>> = {
  "block-land-monsters": "Blocks land monsters (MBF21)",
  "block-players": "Blocks players (MBF21)",
  "block-floaters": "Blocks floaters (Strife)",
};

const ZDOOM_BLOCK_FLAGS: Partial<Record<LineFlag, string>> = {
  "block-players": "Blocks players",
  "block-land-monsters": "Blocks land monsters",
  "block-floaters": "Blocks floaters",
  "block-projectiles": "Blocks projectiles",
  "block-hitscan": "Blocks hitscans",
  "block-use": "Blocks the use key",
  "block-sight": "Blocks sight",
  "block-everything": "Blocks everything but sound",
};

const ZDOOM_ACTION_FLAGS: Partial<Record<LineFlag, string>> = {
  repeatable: "Repeatable",
  "monster-activate": "Monsters may do as the player",
  "first-side-only": "From the front only",
};

const WAYS: Partial<Record<LineFlag, string>> = {
  "player-cross": "Player crosses",
  "player-use": "Player uses",
  "player-use-back": "Use from behind",
  "player-push": "Player pushes",
  "monster-cross": "Monster crosses",
  "monster-use": "Monster uses",
  "monster-push": "Monster pushes",
  "projectile-cross": "Projectile crosses",
  impact: "Impact",
  "any-cross": "Anyone crosses",
};

/** The flag that says the same as each activation. */
const WAY_OF: [Activation, LineFlag][] = [
  ["player-cross", "player-cross"],
  ["use", "player-use"],
  ["monster-cross", "monster-cross"],
  ["impact", "impact"],
  ["push", "player-push"],
  ["projectile-cross", "projectile-cross"],
];

function waysOf({ activation, flags = [] }: Line): LineFlag[] {
  const first = WAY_OF.flatMap(([kind, way]) => (kind === activation ? way : []));
  return [...first, ...flags.filter((flag) => flag in WAYS)];
}

/** The first way that Hexen knows is the line's activation, and the rest are flags. */
function withWays({ flags = [] }: Line, ways: LineFlag[]): Partial<Line> {
  const [activation, first] = WAY_OF.find(([, way]) => ways.includes(way)) ?? ["other" as const];
  return {
    activation,
    flags: [...flags.filter((flag) => !(flag in WAYS)), ...ways.filter((way) => way !== first)],
  };
}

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
  const { line_types, has_zdoom_flags } = doc.catalogue;
  const type = line_types.find(({ choice }) => choice.name === String(special));
  const labels = type?.arguments;
  const hasBack = line.back !== undefined;

  return (
    <>
      <Section title="Action" open>
        <LineTypePicker value={special} onChange={setSpecial} />
        <NumberField label="Type" min={0} value={special} onChange={setSpecial} />
        {line.activation && (
          <>
            {args.map(
              (arg, index) =>
                (labels?.[index] || !labels || arg !== 0) && (
                  <NumberField
                    key={index}
                    label={labels?.[index] || `Argument ${index + 1}`}
                    value={arg}
                    onChange={(value) =>
                      change((old) => ({
                        args: (old.args ?? args).map((kept, place) =>
                          place === index ? value : kept,
                        ) as typeof args,
                      }))
                    }
                  />
                ),
            )}
            {!type?.is_control && (
              <>
                {has_zdoom_flags ? (
                  <fieldset class="activations">
                    <legend>Set off by</legend>
                    <Flags
                      names={WAYS}
                      has={(way) => waysOf(line).includes(way)}
                      onChange={(way, on) => change((old) => withWays(old, withFlag(waysOf(old), way, on)))}
                    />
                  </fieldset>
                ) : (
                  <Picker
                    label="Set off by"
                    value={line.activation}
                    choices={Object.entries(ACTIVATIONS).map(([name, label]) => ({ name, label }))}
                    onChange={(name) => change(() => ({ activation: name as Activation }))}
                  />
                )}
                <Flags
                  names={has_zdoom_flags ? ZDOOM_ACTION_FLAGS : { repeatable: "Repeatable" }}
                  {...flags}
                />
              </>
            )}
          </>
        )}
        {(!line.activation || has_zdoom_flags) && (
          <NumberField
            label={has_zdoom_flags && (line.activation || !special) ? "Its own id" : "Tag"}
            value={line.tag ?? 0}
            onChange={(tag) => change(() => ({ tag }))}
          />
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
        <Flags names={has_zdoom_flags ? { ...FLAGS, ...ZDOOM_BLOCK_FLAGS } : FLAGS} {...flags} />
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
        <Flags names={has_zdoom_flags ? RARE_FLAGS : { ...RARE_FLAGS, ...LATER_BLOCK_FLAGS }} {...flags} />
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
