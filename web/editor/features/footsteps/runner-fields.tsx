// The inspector's section for a runner.

import type { Point, Run, Technique } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { NumberField, Picker, Section, TextField } from "../../common/fields.tsx";
import type { ThingProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";
import { driveTool } from "./drive-tool.ts";
import { TECHNIQUES } from "./runner-tools.ts";

const wordsOf = (text: string) => text.split(/[\s,]+/).filter(Boolean);

function readFogs(text: string): number[] {
  const words = wordsOf(text);
  const wrong = words.find((word) => !/^\d+$/.test(word) || Number(word) < 1 || Number(word) > 255);
  if (wrong === undefined && words.length) return words.map(Number);
  const cause = wrong === undefined ? "There is no FOG." : `"${wrong}" is not a FOG.`;
  throw new Error(`${cause} Type whole numbers from 1 to 255, such as 1 2 3.`);
}

function readPath(text: string): Point[] {
  const rows = text.split("\n").filter((row) => row.trim());
  return rows.map((row) => {
    const point = wordsOf(row).map(Number);
    if (point.length === 2 && point.every(Number.isFinite)) return point as Point;
    throw new Error(`"${row}" is not a point. Type an x and a y on each line, such as 256 -64.`);
  });
}

export function RunnerFields({ thing, change }: ThingProps) {
  const { doc, tools, notices } = useStores();
  const runs = { ...doc.catalogue.defaults.runs, ...thing.runs };
  const set = (patch: Run) => change((old) => ({ runs: { ...old.runs, ...patch } }));
  return (
    <Section title="Runner" open>
      <Picker
        label="Technique"
        value={runs.technique}
        choices={TECHNIQUES}
        onChange={(name) => set({ technique: name as Technique })}
      />
      <Picker
        label="Weapon"
        hint="With its running speed"
        value={runs.weapon}
        choices={doc.editor.footstep_tables().weapons}
        onChange={(weapon) => set({ weapon })}
      />
      {runs.technique === "bunny-hop" && (
        <TextField
          label="FOG of each hop"
          hint="Frames on ground before each hop, as a cycle: 1 2 3"
          value={runs.fog.join(" ")}
          onChange={(text) => notices.attempt(() => set({ fog: readFogs(text) }))}
        />
      )}
      {runs.technique === "double-duck" && (
        <NumberField
          label="Scrolls"
          hint="Wheel notches in each double duck"
          min={1}
          max={255}
          value={runs.scrolls}
          onChange={(scrolls) => set({ scrolls })}
        />
      )}
      <NumberField
        label={`Frame (${Math.round(1000 / runs.frame_ms)} fps)`}
        unit="ms"
        hint="The game's frames are whole milliseconds"
        min={1}
        max={100}
        value={runs.frame_ms}
        onChange={(frame_ms) => set({ frame_ms })}
      />
      <Toggle
        label="Strafes in the air to gain speed"
        value={runs.auto_strafe}
        onChange={(auto_strafe) => set({ auto_strafe })}
      />
      <Toggle label="Loops its path" value={runs.loops} onChange={(loops) => set({ loops })} />
      <TextField
        label="Path: x and y on each line"
        rows={3}
        value={runs.path.map((point) => point.join(" ")).join("\n")}
        onChange={(text) => notices.attempt(() => set({ path: readPath(text) }))}
      />
      <p class="muted">
        On the map, drag a point or the middle of a stretch. Double-click a point to remove it.
      </p>
      <div class="buttons">
        <button type="button" onClick={() => tools.use(driveTool)}>
          Drive it yourself
        </button>
      </div>
    </Section>
  );
}
