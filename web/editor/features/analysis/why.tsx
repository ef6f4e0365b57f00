// The inspector's "why?": the answer in words, its route on the map, and its chain of causes.

import { areaOf, grown, whole } from "../../../render/camera.ts";
import type { Answer, Hearing, Point, Target } from "../../../sim/types.ts";
import { useClock } from "../../../ui/use-clock.ts";
import { useOverlay } from "../../common/use-overlay.ts";
import { type Stores, useStores } from "../../state/stores.ts";
import { Chain } from "./event-row.tsx";
import { Forecasts } from "./forecast.tsx";
import { hearingPreviewOf } from "./hearing-preview.ts";
import { Notes } from "./notes.tsx";
import { paintRoute, paintSoundRoute } from "./painting.ts";
import { Seal } from "./seal.tsx";

const VERDICTS = {
  direct: "It would hear a shot from here",
  "behind-one-block": "It would hear a shot from here",
  "if-doors-open": "It would hear it only if doors open",
  never: "It would never hear a shot from here",
};

/** How many of the lines that would free a doll get a button. */
const MOST_OFFERED = 2;

export function Why({ target }: { target: Target }) {
  const stores = useStores();
  const { stage, playback, doc } = stores;
  const preview = hearingPreviewOf(stores);
  useClock(playback, 200);
  const heard = preview.heard.value;
  const previewed = "thing" in target && heard?.thing === target.thing ? heard : undefined;
  const gridAnswer = preview.gridAnswer.value;
  const byGrid = "thing" in target && gridAnswer?.thing === target.thing ? gridAnswer.answers : undefined;
  const answer: Answer | undefined = previewed
    ? { ...previewed.hearing, question: verdictOf(previewed.hearing), chain: [] }
    : (byGrid?.[0] ?? doc.analysis.why(0, target));
  const route = answer?.route;
  // The tool draws its own route.
  useOverlay((scene) => {
    if (heard || scene.fieldPreview || scene.pane) return;
    if (route) paintRoute(scene, route);
    if (answer?.sound_route) paintSoundRoute(scene.pen, answer.sound_route);
  });
  // The map then answers another question.
  if (!answer || preview.inverseOf.value !== undefined) return null;
  const join = answer.walled_off && doc.analysis.join(...answer.walled_off);
  const joined = join?.sectors;
  const way =
    route?.legs.flatMap(({ points }) => points) ?? answer.forecasts?.flatMap(({ path }) => path.flat()) ?? [];

  const other =
    playback.about.panes.length > 1 && !previewed ? (byGrid?.[1] ?? doc.analysis.why(1, target)) : undefined;
  return (
    <section class="why" aria-label="Why">
      <h3>{answer.question}</h3>
      <Notes notes={answer.notes} />
      {answer.chain.length > 1 && <Chain pane={0} ids={answer.chain} />}
      {join && <p>{join.message}</p>}
      <div class="buttons">
        {answer.freed_by?.slice(0, MOST_OFFERED).map((line) => (
          <button key={line} type="button" onClick={() => setOff(stores, line)}>
            Set off line {line}
          </button>
        ))}
        {way.length > 1 && (
          <button type="button" onClick={() => showWay(stores, way)}>
            Show the way
          </button>
        )}
        {previewed && preview.pinned.value && (
          <button type="button" onClick={() => makeNoise(stores, previewed.from)}>
            Make the noise
          </button>
        )}
        {joined && (
          <button type="button" onClick={() => doc.edit({ join: joined }) && stage.element.focus()}>
            Join sectors {joined.join(" and ")}
          </button>
        )}
        {route && !route.stop && <Seal key={`${route.sectors[0]} ${route.sectors.at(-1)}`} route={route} />}
      </div>
      {answer.forecasts && <Forecasts forecasts={answer.forecasts} />}
      {other && (
        <>
          <h3>
            {playback.about.panes[1]}: {other.question}
          </h3>
          <Notes notes={other.notes} />
        </>
      )}
    </section>
  );
}

/** A limit of the simulation may stand between "never" and the truth. */
function verdictOf({ reach, notes }: Hearing): string {
  return VERDICTS[reach] + (notes.some(({ caveat }) => caveat) ? ", as far as is known" : "");
}

function setOff({ playback, notices }: Stores, line: number): void {
  if (notices.attempt(() => playback.act({ "set-off": line }))) playback.setPlaying(true);
}

function showWay({ stage }: Stores, way: Point[]): void {
  stage.show(grown(areaOf(way), 96), 44);
}

function makeNoise({ playback, notices }: Stores, at: Point): void {
  if (notices.attempt(() => playback.act({ noise: { at: whole(at) } }))) playback.setPlaying(true);
}
