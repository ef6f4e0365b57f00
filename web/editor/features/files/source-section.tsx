// The file that the map came from: its other maps, the game that it is read as, and what was odd in it.

import { useMemo } from "preact/hooks";
import type { RuleSet } from "../../../sim/types.ts";
import { Picker, Section } from "../../common/fields.tsx";
import { Findings, type Placed } from "../../common/findings.tsx";
import type { WorkshopProps } from "../../state/stores.ts";
import { followAgain, needsPermission } from "./following.ts";
import { busy } from "./opening.ts";
import { isEdited, reopen } from "./reopening.ts";

const SKILLS = ["1, easiest", "2", "3", "4, ultra-violence", "5, nightmare"].map((label, index) => ({
  name: String(index + 1),
  label,
}));

export function SkillPicker({ workshop }: WorkshopProps) {
  const { settings } = workshop.core.setup();
  const change = (skill: string) => workshop.edit({ settings: { ...settings, skill: Number(skill) } });
  return <Picker label="Skill" value={String(settings.skill)} choices={SKILLS} onChange={change} />;
}

export function SourceSection({ workshop }: WorkshopProps) {
  const { source, catalogue } = workshop;
  const maps = useMemo(
    () => source?.file.maps.maps().map(({ name }) => ({ name, label: name })) ?? [],
    [source?.file],
  );
  const guessed = useMemo(() => source?.file.maps.guess(source.map).rules, [source]);
  const problems = useMemo(
    () => source?.problems.map(({ message, ...place }): Placed => [message, place]) ?? [],
    [source],
  );
  if (!source) return null;

  function open(change: { map?: string; rules?: RuleSet }) {
    if (!source) return;
    const map = change.map ?? source.map;
    const run = () =>
      busy(workshop, `Opening ${map}…`, `${map} was not opened.`, () => reopen(workshop, source, change));
    if (!isEdited(workshop, source)) return run();
    const text = `The changes made to ${source.map} are not carried over. They stay under File > Recent work.`;
    workshop.say({ text, error: true, action: { label: `Open ${map}`, run } });
  }
  const { handle } = source.file;
  const guess = catalogue.rules.find(({ name }) => name === guessed)?.label;
  return (
    <Section title={source.file.name} open>
      <Picker label="Map" value={source.map} choices={maps} onChange={(map) => open({ map })} />
      <SkillPicker workshop={workshop} />
      <Picker
        label="Read as"
        hint="The games give the same flags and numbers different meanings, so this reads the map again"
        value={source.rules}
        choices={catalogue.rules}
        onChange={(rules) => open({ rules: rules as RuleSet })}
      />
      <p class="muted">
        {source.rules !== guessed && `It looks like ${guess}. `}
        {source.guess}
      </p>
      {handle && !needsPermission(handle) && <p class="muted">It is read again whenever it is saved.</p>}
      {handle && needsPermission(handle) && (
        <div class="buttons">
          <button type="button" onClick={() => followAgain(workshop, handle)}>
            Follow it again
          </button>
        </div>
      )}
      <Findings workshop={workshop} findings={problems} />
    </Section>
  );
}
