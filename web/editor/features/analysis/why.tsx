// The inspector's "why?": the answer in words, its route on the map, and its chain of causes.

import { areaOf, grown } from "../../../render/camera.ts";
import type { Answer, Note, Route, Target } from "../../../sim/types.ts";
import { useSignal } from "../../../ui/hooks.ts";
import { whole } from "../../../ui/play-tools.ts";
import { countOf } from "../../common/picking.ts";
import type { WorkshopProps } from "../../state/stores.ts";
import { Chain } from "./event-row.tsx";
import { listeningOf } from "./hearing-preview.ts";
import { paintRoute, useOverlay } from "./painting.ts";
import { Place } from "./place.tsx";
import { Seal } from "./seal.tsx";

const VERDICTS = {
  direct: "It would hear a shot from here",
  "behind-one-block": "It would hear a shot from here",
  "if-doors-open": "It would hear it only if doors open",
  never: "It would never hear a shot from here",
};

/** It follows the time by being rendered with the rest of the description. */
export function Why({ workshop, target }: WorkshopProps & { target: Target }) {
  const { core, player } = workshop;
  const listening = listeningOf(workshop);
  useSignal(listening.changed, 60);
  const { heard } = listening;
  const supposed = "thing" in target && heard?.thing === target.thing ? heard : undefined;
  const answer: Answer | undefined = supposed
    ? { ...supposed.hearing, question: VERDICTS[supposed.hearing.reach], chain: [] }
    : core.why(0, target);
  const route = answer?.route;
  // The tool draws its own route.
  useOverlay(workshop, (scene) => route && !listening.heard && !scene.pane && paintRoute(scene, route));
  if (!answer) return null;
  const join = answer.walled_off && core.join(...answer.walled_off);
  const joined = join?.sectors;

  const other = player.about.panes.length > 1 && !supposed ? core.why(1, target) : undefined;
  return (
    <section class="why" aria-label="Why">
      <h3>{answer.question}</h3>
      <Notes workshop={workshop} notes={answer.notes} />
      {answer.chain.length > 1 && <Chain workshop={workshop} pane={0} ids={answer.chain} />}
      {join && <p>{join.message}</p>}
      <div class="buttons">
        {route && (
          <button type="button" onClick={() => showRoute({ workshop }, route)}>
            Show the way
          </button>
        )}
        {supposed && listening.pinned && (
          <button type="button" onClick={() => makeNoise({ workshop }, supposed.from)}>
            Make the noise
          </button>
        )}
        {joined && (
          <button
            type="button"
            onClick={() => workshop.edit({ join: joined }) && workshop.stage.element.focus()}
          >
            Join sectors {joined.join(" and ")}
          </button>
        )}
        {route && !route.stop && (
          <Seal key={`${route.sectors[0]} ${route.sectors.at(-1)}`} workshop={workshop} route={route} />
        )}
      </div>
      {other && (
        <>
          <h3>
            {player.about.panes[1]}: {other.question}
          </h3>
          <Notes workshop={workshop} notes={other.notes} />
        </>
      )}
    </section>
  );
}

function Notes({ workshop, notes }: WorkshopProps & { notes: Note[] }) {
  return (
    <>
      {notes.map(({ message, ...place }) => (
        <p key={message}>
          {message} {countOf(place) > 0 && <Place workshop={workshop} place={place} />}
        </p>
      ))}
    </>
  );
}

function showRoute({ workshop }: WorkshopProps, { legs }: Route): void {
  workshop.stage.show(grown(areaOf(legs.flatMap(({ points }) => points)), 96), 44);
}

function makeNoise({ workshop }: WorkshopProps, at: [number, number]): void {
  if (workshop.attempt(() => workshop.player.act({ noise: { at: whole(at) } })))
    workshop.player.setPlaying(true);
}
