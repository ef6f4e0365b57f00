// "Can you hear your FOG?": the pairs, the ear test, and the samples that they play.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { forgetOwnSteps, loadOwnSteps, recallOwnSteps } from "../../../audio/own-steps.ts";
import { samples } from "../../../audio/samples.ts";
import type { FamilyView } from "../../../sim/types.ts";
import { Options, Toggle } from "../../../ui/controls.tsx";
import { Dialog } from "../../common/dialog.tsx";
import { useStores } from "../../state/stores.ts";
import { EarTest } from "./ear-test.tsx";
import { useHopPlayer } from "./hop-player.ts";
import { Pairs } from "./pairs.tsx";

const VIEWS = [
  { name: "Waveforms", View: Pairs },
  { name: "Ear test", View: EarTest },
];
const MOST_PROBLEMS = 3;

const samplesOf = ({ name, variants }: FamilyView) =>
  Array.from({ length: variants }, (_, at) => name + (at + 1));

export function HopsDialog() {
  const stores = useStores();
  const { playback, doc } = stores;
  const tables = useMemo(() => doc.editor.footstep_tables(), [stores]);
  const [family, setFamily] = useState(tables.families[0]);
  const [view, setView] = useState(VIEWS[0]);
  const hops = useHopPlayer(tables, family);
  const test = [family.name, samples.cuts.value, ...samples.own.value.keys()].join();
  useEffect(() => {
    // The world's own steps would sound over these.
    const { playing } = playback;
    playback.setPlaying(false);
    void recallOwnSteps();
    return () => playback.setPlaying(playing);
  }, [stores]);

  return (
    <Dialog title="Can you hear your FOG?" wide>
      <p>
        <b>FOG</b> is the number of frames that a Counter-Strike bunny hop spends on the ground; each one
        after the first costs speed. A hop makes two sounds, a quiet landing and a loud jump. At FOG 1 they
        fall in one frame, and only the jump is heard. At FOG 2 and 3 the landing leads by 10 and 20 ms, at
        100 frames a second.
      </p>
      <div class="hop-controls">
        <div class="views">
          {VIEWS.map((other) => (
            <button
              key={other.name}
              type="button"
              aria-pressed={other === view}
              onClick={() => setView(other)}
            >
              {other.name}
            </button>
          ))}
        </div>
        <select
          aria-label="Surface"
          value={family.name}
          onChange={({ currentTarget }) =>
            setFamily(tables.families.find(({ name }) => name === currentTarget.value) ?? family)
          }
        >
          <Options
            choices={tables.families.flatMap(({ name, surface }) =>
              surface ? { name, label: surface } : [],
            )}
          />
        </select>
        <Toggle
          label="A new sound cuts the old (unconfirmed)"
          hint="The open Xash3D mixer does this. The game's own is closed. It applies on the map too."
          value={samples.cuts.value}
          onChange={(cuts) => {
            samples.cuts.value = cuts;
          }}
        />
      </div>
      <view.View key={test} hops={hops} test={test} />
      <OwnSteps families={tables.families} family={family} />
    </Dialog>
  );
}

function OwnSteps({ families, family }: { families: FamilyView[]; family: FamilyView }) {
  const picker = useRef<HTMLInputElement>(null);
  const [problems, setProblems] = useState<string[]>([]);
  const names = samplesOf(family);
  const ours = names.filter((name) => !samples.own.value.has(name));
  const files = (names: string[]) => names.map((name) => `pl_${name}.wav`).join(", ");
  const more = problems.length - MOST_PROBLEMS;
  return (
    <section class="own-steps" aria-label="Samples">
      <p>
        {ours.length === names.length ? (
          <>
            <b>These samples are ours, not the game's,</b> so how alike they sound says nothing about it. Load
            pl_{names[0]}.wav and the others from sound/playback in your own copy.
          </>
        ) : (
          <>
            <b>These samples are your own files</b>
            {ours.length ? `, but ours stand in for ${files(ours)}.` : "."}
          </>
        )}{" "}
        Your files stay in this browser.
      </p>
      <div class="buttons">
        <button type="button" onClick={() => picker.current?.click()}>
          Load step WAVs…
        </button>
        {samples.own.value.size > 0 && (
          <button type="button" onClick={forgetOwnSteps}>
            Forget my {samples.own.value.size === 1 ? "file" : `${samples.own.value.size} files`}
          </button>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        accept=".wav"
        multiple
        hidden
        onChange={async ({ currentTarget }) => {
          const chosen = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          setProblems(await loadOwnSteps(chosen, families.flatMap(samplesOf)));
        }}
      />
      {problems.length > 0 && (
        <p class="warning" role="alert">
          {problems.slice(0, MOST_PROBLEMS).join(" ")} {more > 0 && `${more} more were left out.`}
        </p>
      )}
    </section>
  );
}
