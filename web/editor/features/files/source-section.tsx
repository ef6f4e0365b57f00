// The file that the map came from: its other maps, the game that it is read as, and what was odd in it.

import { useMemo } from "preact/hooks";
import type { RuleSet } from "../../../sim/types.ts";
import { Picker, Section } from "../../common/fields.tsx";
import { Findings } from "../../common/findings.tsx";
import { SkillPicker } from "../../common/skill-picker.tsx";
import { useStores } from "../../state/stores.ts";
import { playDemo } from "./demos.ts";
import { followAgain, needsPermission } from "./following.ts";
import { busy } from "./opening.tsx";
import { changeRules, isEdited, reopen } from "./reopening.ts";
import { sourceOf } from "./source.ts";

export function SourceSection() {
  const stores = useStores();
  const { playback, doc, notices } = stores;
  const source = sourceOf(stores).current;
  const maps = useMemo(
    () => source?.file.maps.maps().map(({ name }) => ({ name, label: name })) ?? [],
    [source?.file],
  );
  const demos = useMemo(() => source?.file.maps.demos() ?? [], [source?.file]);
  const problems = useMemo(
    () => source?.problems.map(({ message, ...place }) => ({ message, place })) ?? [],
    [source],
  );
  if (!source) return null;

  function open(change: { map?: string; rules?: RuleSet }) {
    if (!source) return;
    const map = change.map ?? source.map;
    const run = () =>
      busy(stores, `Opening ${map}…`, `${map} was not opened.`, () => reopen(stores, source, change));
    if (!isEdited(stores, source)) return run();
    const text = `The changes made to ${source.map} are not carried over. They stay under File > Recent work.`;
    notices.say({ text, error: true, action: { label: `Open ${map}`, run } });
  }
  const { file } = source;
  const { handle } = file;
  const play = (name: string) =>
    busy(stores, `Opening ${name}…`, `${name} was not opened.`, () =>
      playDemo(stores, file, name, file.maps.demo_lump(name)),
    );
  const { rules } = playback.about;
  const labelOf = (wanted: string) => doc.catalogue.rules.find(({ name }) => name === wanted)?.label;
  return (
    <Section title={source.file.name} open>
      <Picker label="Map" value={source.map} choices={maps} onChange={(map) => open({ map })} />
      <SkillPicker />
      <Picker
        label="Read as"
        hint="The games give the same flags and numbers different meanings, so this reads the map again"
        value={rules}
        choices={doc.catalogue.rules}
        onChange={(rules) => changeRules(stores, rules as RuleSet)}
      />
      <p class="muted">
        {rules !== source.guess.rules && `It looks like ${labelOf(source.guess.rules)}. `}
        {source.guess.why}
      </p>
      {rules !== source.rules && !playback.about.demo_end && (
        <>
          <p class="muted">
            The map has been changed here, so its flags keep the meanings that {labelOf(source.rules)} gave
            them.
          </p>
          <div class="buttons">
            <button type="button" onClick={() => open({ rules })}>
              Read it again as {labelOf(rules)}
            </button>
          </div>
        </>
      )}
      {handle && !needsPermission(handle) && <p class="muted">It is read again whenever it is saved.</p>}
      {handle && needsPermission(handle) && (
        <div class="buttons">
          <button type="button" onClick={() => followAgain(stores, handle)}>
            Follow it again
          </button>
        </div>
      )}
      {file.beside.length > 0 && (
        <p class="muted">Loaded with {file.beside.map(({ name }) => name).join(", ")}.</p>
      )}
      {demos.length > 0 && (
        <div class="buttons">
          {demos.map((name) => (
            <button key={name} type="button" onClick={() => play(name)}>
              Play {name}
            </button>
          ))}
        </div>
      )}
      <Findings findings={problems} />
    </Section>
  );
}
