// A tile level's legend: what each character, tile, layer and class of object became.

import type { ComponentType } from "preact";
import { useMemo, useState } from "preact/hooks";
import { grown } from "../../../render/camera.ts";
import { SELECTED } from "../../../render/palette.ts";
import { middleOfTile, TILE } from "../../../sim/tiles.ts";
import type { Choice, LegendRow, Meaning } from "../../../sim/types.ts";
import { Options } from "../../../ui/controls.tsx";
import { STEP_VOLUMES } from "../../../ui/sound-option.ts";
import { NumberInput, Section } from "../../common/fields.tsx";
import { useOverlay } from "../../common/use-overlay.ts";
import { useStores } from "../../state/stores.ts";
import { ExportButton } from "./exporting.tsx";

const BASES = {
  unsure: "Nothing says what this is, so it is a guess",
  habit: "As is usual",
  name: "Guessed from its name",
  property: "Guessed from its properties",
  chosen: "As you chose",
};

/** `ImportAgain` is another feature's dialog. */
export function LevelPanel({ ImportAgain }: { ImportAgain: ComponentType }) {
  const { playback, doc, layout } = useStores();
  const legend = useMemo(() => doc.editor.legend(), [playback.revision]);
  const [lit, setLit] = useState<number>();
  const places = useMemo(() => (lit === undefined ? [] : doc.editor.legend_places(lit)), [lit, legend]);
  useOverlay(({ pen }) => {
    pen.ctx.beginPath();
    for (let at = 0; at < places.length; at += 2) {
      const middle = middleOfTile([places[at], places[at + 1]]);
      pen.ctx.rect(...grown([middle, middle], TILE / 2)[0], TILE, TILE);
    }
    pen.fill(SELECTED, 0.55);
  });
  if (!legend) return <p class="muted padded">This map was not made from a tile level.</p>;

  const list = (rows: LegendRow[]) => (
    <ul class="tile-legend">
      {rows.map((row) => (
        <Entry key={row.title} row={row} onPoint={(isOn) => setLit(isOn ? row.index : undefined)} />
      ))}
    </ul>
  );
  // A row stays in its list when its meaning is chosen, and so under the pointer.
  const isPlain = ({ entry }: LegendRow) =>
    entry.kind === "tile" && (entry.basis === "chosen" || entry.means === "as-layer") && !entry.class;
  const plain = legend.rows.filter(isPlain);
  const unsure = legend.rows.filter(({ entry }) => entry.basis === "unsure").length;
  return (
    <>
      <div class="panel-head">
        <h2>{legend.file || "Tile level"}</h2>
        <span class="muted level-size">{legend.size.join(" × ")} tiles</span>
      </div>
      <div class="fields padded">
        {legend.missing.length > 0 && (
          <p class="warning">
            It was read without {legend.missing.join(", ")}. Drop that here too for the classes and properties
            in it.
          </p>
        )}
        <p class="muted">
          {unsure > 0 && <b>Check the {unsure === 1 ? "guess" : `${unsure} guesses`} marked “?”. </b>}
          Each line lights up its tiles on the map.
        </p>
        {list(legend.rows.filter((row) => !isPlain(row)))}
      </div>
      {plain.length > 0 && <Section title={`Other tiles (${plain.length})`}>{list(plain)}</Section>}
      <div class="buttons padded level-buttons">
        <button type="button" class="primary" onClick={() => layout.showPanel("sounds")}>
          Tune its sounds
        </button>
        <button type="button" onClick={() => layout.openDialog(ImportAgain)}>
          Import again…
        </button>
        <ExportButton />
      </div>
    </>
  );
}

function Entry({
  row: { index, entry, title, count },
  onPoint,
}: {
  row: LegendRow;
  onPoint(isOn: boolean): void;
}) {
  const { playback, doc } = useStores();
  const { means, basis, kind, symbol } = entry;
  const set = (meaning: Meaning) => doc.edit({ "set-meaning": [index, meaning] });
  const roles: Record<string, Meaning> = {
    ...(kind === "tile" && { "as its layer": "as-layer" }),
    floor: { floor: {} },
    wall: { wall: { material: "stone" } },
    door: { door: { material: "wood" } },
    dampener: { dampener: { percent: 50 } },
    ...(kind !== "empty" &&
      kind !== "layer" && {
        guard: "guard",
        player: "player",
        sound: { sound: { name: playback.about.sounds.at(-1) ?? "machine" } },
      }),
    ...(kind !== "empty" && { nothing: "nothing" }),
  };
  const role = typeof means === "string" ? means.replace("as-layer", "as its layer") : Object.keys(means)[0];
  const select = (label: string, value: string, choices: Choice[], onChange: (name: string) => void) => (
    <select
      aria-label={`${title}: ${label}`}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <Options
        choices={
          choices.some(({ name }) => name === value) ? choices : [{ name: value, label: value }, ...choices]
        }
      />
    </select>
  );
  const named = (names: string[]) => names.map((name) => ({ name, label: name }));

  function detail() {
    const { materials } = doc.catalogue;
    if (typeof means === "string") return null;
    if ("wall" in means)
      return select("material", means.wall.material, materials, (material) => set({ wall: { material } }));
    if ("door" in means)
      return select("material", means.door.material, materials, (material) => set({ door: { material } }));
    if ("sound" in means)
      return select("sound", means.sound.name, named(playback.about.sounds), (name) =>
        set({ sound: { name } }),
      );
    if ("floor" in means)
      return select("step volume", String(means.floor.step_volume ?? ""), STEP_VOLUMES, (volume) =>
        set({ floor: volume ? { step_volume: Number(volume) } : {} }),
      );
    return (
      <span class="with-unit">
        <NumberInput
          label={`${title}: dampening`}
          min={0}
          max={100}
          value={means.dampener.percent}
          onChange={(percent) => set({ dampener: { percent } })}
        />
        <small aria-hidden="true">%</small>
      </span>
    );
  }

  return (
    <li
      data-kind={kind}
      data-basis={basis}
      title={BASES[basis]}
      onPointerEnter={() => onPoint(true)}
      onPointerLeave={() => onPoint(false)}
      onFocusIn={() => onPoint(true)}
      onFocusOut={() => onPoint(false)}
    >
      <span class="symbol">
        {kind === "character" ? <code>{symbol === " " ? "␣" : symbol}</code> : <span>{title}</span>}
        <small>{count}</small>
        {basis === "unsure" && (
          <button
            type="button"
            class="unsure"
            aria-label={`${title}: keep the guess`}
            title="A guess. Click to keep it"
            onClick={() => set(means)}
          >
            ?
          </button>
        )}
      </span>
      {select("meaning", role, named(Object.keys(roles)), (name) => set(roles[name]))}
      {detail()}
    </li>
  );
}
