// The scenario's own words and settings.

import { useMemo } from "preact/hooks";
import type { Settings, WakeBy } from "../../sim/types.ts";
import { Toggle } from "../../ui/controls.tsx";
import { ICONS, IconButton } from "../../ui/icon.tsx";
import { NumberField, Picker, Section, TextField } from "../common/fields.tsx";
import { Findings } from "../common/findings.tsx";
import { SkillPicker } from "../common/skill-picker.tsx";
import { DemoSection } from "../features/files/demo-section.tsx";
import { sourceOf } from "../features/files/source.ts";
import { SourceSection } from "../features/files/source-section.tsx";
import type { Lessons } from "../features/gallery/gallery.tsx";
import { LessonPager } from "../features/gallery/gallery.tsx";
import { GridSection } from "../features/grid/grid-section.tsx";
import { MaterialsSection } from "../features/grid/materials-section.tsx";
import { aimAgain } from "../features/story/aim-tool.ts";
import { Introduction, StorySection } from "../features/story/story-section.tsx";
import { useStores } from "../state/stores.ts";

const WAKE_BY = [
  { name: "flood", label: "the sector flood" },
  { name: "grid", label: "the sound grid" },
];
const MOST_CUES = 100;

export function ScenarioPanel({ lessons }: { lessons: Lessons }) {
  const stores = useStores();
  const { stage, playback, doc, notices, layout, tools } = stores;
  const { title, caption, exercise } = playback.about;
  const setup = doc.editor.setup();
  const { settings } = setup;
  const custom = { ...doc.catalogue.defaults.custom_weapon, ...settings.custom_weapon };
  const set = (patch: Settings) => doc.edit({ settings: { ...settings, ...patch } });
  const setCustom = (patch: object) => set({ custom_weapon: { ...custom, ...patch } });
  const meaningless = useMemo(() => doc.editor.meaningless(), [playback.revision]);
  const source = sourceOf(stores).current;
  const isEmpty = !doc.geometry.sectors.length;
  const { world } = stage.panes[0];
  world.refresh();
  const hasMonsters = world.things.some(({ glyph }) => glyph === "monster");

  const gameSections = (
    <>
      <Section key={hasMonsters} title="Monsters" open={hasMonsters}>
        <Picker
          label="Woken by"
          value={settings.wake_by}
          choices={WAKE_BY}
          onChange={(name) => set({ wake_by: name as WakeBy })}
        />
        {!source && <SkillPicker />}
        <div class="toggles">
          <Toggle label="They chase" value={settings.chase} onChange={(chase) => set({ chase })} />
          <Toggle label="They attack" value={settings.attack} onChange={(attack) => set({ attack })} />
        </div>
        {playback.about.has_whole_game && (
          <>
            <div class="toggles">
              <Toggle label="Hits hurt" value={settings.damage} onChange={(damage) => set({ damage })} />
              <Toggle
                label="Ammo and keys count"
                value={settings.inventory}
                onChange={(inventory) => set({ inventory })}
              />
            </div>
            <Toggle
              label="The whole game"
              value={settings.chase && settings.attack && settings.damage && settings.inventory}
              onChange={(on) => set({ chase: on, attack: on, damage: on, inventory: on })}
            />
          </>
        )}
        <div class="buttons">
          <button
            type="button"
            title="Clears every sound target and sends every monster back to sleep (Z)"
            onClick={() => notices.attempt(() => playback.act("reset-hearing"))}
          >
            Reset hearing
          </button>
        </div>
      </Section>
      <Section title="Weapons and projectiles">
        <Picker
          label="Start with"
          value={settings.weapon}
          choices={[{ name: "", label: "the usual one" }, ...playback.simulation.weapons()]}
          onChange={(weapon) => set({ weapon })}
        />
        <Toggle
          label="Repair the trigger bug: no missile sets off a line"
          value={settings.refuse_missiles}
          onChange={(refuse_missiles) => set({ refuse_missiles })}
        />
        <h3>The custom weapon</h3>
        <Toggle
          label="Silent: it raises no alert"
          value={custom.silent}
          onChange={(silent) => setCustom({ silent })}
        />
        <Picker
          label="Fires"
          value={custom.missile}
          choices={[{ name: "", label: "a hitscan" }, ...playback.simulation.missiles()]}
          onChange={(missile) => setCustom({ missile })}
        />
        <NumberField
          label="Grid volume"
          min={0}
          max={20}
          value={custom.volume}
          onChange={(volume) => setCustom({ volume })}
        />
        <NumberField
          label="Wind-up"
          unit="tics"
          min={0}
          max={350}
          value={custom.wind_up}
          onChange={(wind_up) => setCustom({ wind_up })}
        />
        <NumberField
          label="Repeats every"
          unit="tics"
          min={1}
          max={350}
          value={custom.repeat}
          onChange={(repeat) => setCustom({ repeat })}
        />
      </Section>
    </>
  );
  const differences = (
    <Section title="What this game does differently">
      <dl class="facts" data-stacked>
        {doc.catalogue.differences.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );

  return (
    <>
      <LessonPager lessons={lessons} />
      <div class="panel-head">
        <h2>{title || "Untitled"}</h2>
      </div>
      <Introduction />
      {isEmpty && tools.current.id === "room" && <p class="caption padded">Drag to draw a room.</p>}
      {isEmpty && tools.current.id !== "room" && (
        <div class="buttons padded">
          <button type="button" class="primary" onClick={() => tools.use("room")}>
            Draw a room first
          </button>
        </div>
      )}
      {!isEmpty && !caption && !playback.about.things && (
        <p class="caption padded">Next, place an emitter and a creature, and put something between them.</p>
      )}
      <DemoSection />
      <SourceSection />
      {meaningless.length > 0 && (
        <Section title={`No meaning here, or not simulated (${meaningless.length})`} open={!source}>
          <Findings findings={meaningless} />
        </Section>
      )}
      {layout.showsGames && gameSections}
      <GridSection grid={setup.grid} />
      <MaterialsSection />
      <Section title={`Script (${setup.cues})`}>
        <Script count={setup.cues} />
      </Section>
      {layout.showsGames && differences}
      <StorySection />
      <Section title="Title and display">
        <TextField label="Title" value={title} onChange={(title) => doc.edit({ title })} />
        <TextField label="Caption" rows={4} value={caption} onChange={(caption) => doc.edit({ caption })} />
        <TextField
          label="Something to try"
          hint="Shown in the sandbox, and left out of figures"
          rows={2}
          value={exercise}
          onChange={(exercise) => doc.edit({ exercise })}
        />
        <NumberField
          label="Loop after (0: never)"
          unit="s"
          min={0}
          step="any"
          value={playback.loop}
          onChange={(seconds) => playback.setLoop(seconds)}
        />
        <NumberField
          label="Random seed"
          min={0}
          max={2 ** 32 - 1}
          value={setup.seed}
          onChange={(seed) => doc.edit({ seed })}
        />
        <div class="toggles">
          <Toggle
            label="Show names"
            value={stage.view.shows("names")}
            onChange={(on) => stage.view.show("names", on)}
          />
          <Toggle
            label="Show pickups"
            value={stage.view.shows("pickups")}
            onChange={(on) => stage.view.show("pickups", on)}
          />
          <Toggle
            label="Show it from the side"
            value={stage.view.shows("side")}
            onChange={(on) => {
              stage.view.show("side", on);
              stage.showAll();
            }}
          />
          {layout.showsGames && (
            <Toggle
              label="Show the flood line by line"
              value={stage.view.shows("visits")}
              onChange={(on) => stage.view.show("visits", on)}
            />
          )}
        </div>
      </Section>
      {!layout.showsGames && (
        <div class="buttons padded">
          <button type="button" class="link" onClick={() => (layout.asksForGames.value = true)}>
            Weapons, monsters and game rules…
          </button>
        </div>
      )}
    </>
  );
}

function Script({ count }: { count: number }) {
  const stores = useStores();
  const { doc } = stores;
  if (!count)
    return <p class="muted">Whatever you do in play is recorded here, so that a link replays it.</p>;
  const first = Math.max(0, count - MOST_CUES);
  return (
    <>
      {first > 0 && <p class="muted">The last {MOST_CUES}:</p>}
      <ol class="cues">
        {doc.editor.cues(first).map((cue, offset) => (
          <li key={`${cue.time} ${offset}`}>
            <NumberField
              label={cue.text}
              unit="s"
              min={0}
              max={86400}
              step="any"
              value={cue.time}
              onChange={(to) => doc.edit({ retime: [first + offset, to] })}
            />
            <IconButton
              path={ICONS.close}
              label={`Remove: ${cue.text}`}
              onClick={() => doc.edit({ "remove-cue": first + offset })}
            />
            {cue.is_shot && (
              <button
                type="button"
                class="link"
                aria-label={`Aim again: ${cue.text}`}
                onClick={() => aimAgain(stores, first + offset, cue)}
              >
                Aim again…
              </button>
            )}
          </li>
        ))}
      </ol>
      <div class="buttons">
        <button type="button" onClick={() => doc.edit("clear-script")}>
          Clear the script
        </button>
      </div>
    </>
  );
}
