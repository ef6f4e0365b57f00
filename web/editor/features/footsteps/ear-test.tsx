// A blind test: hear a hop, guess its FOG, and see the score against chance.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Hop, varied } from "../../../audio/hops.ts";
import { describeHop, FOGS, type HopPlayer } from "./hop-player.ts";
import { Waveform } from "./waveform.tsx";

interface Round {
  fog: number;
  hop: Hop;
  guess?: number;
}

/** The fewest answers from which a conclusion is drawn. */
const ENOUGH = 6;

const anyOf = <Item,>(items: Item[]) => items[Math.floor(Math.random() * items.length)];

/** How often guessing gets at least so many right. */
function oddsOf(right: number, rounds: number): number {
  const chance = 1 / FOGS.length;
  let odds = 0;
  // As a logarithm, since the first terms of a long test are too small for a double.
  let term = rounds * Math.log(1 - chance);
  for (let hits = 0; hits <= rounds; hits++) {
    if (hits >= right) odds += Math.exp(term);
    term += Math.log((((rounds - hits) / (hits + 1)) * chance) / (1 - chance));
  }
  return odds;
}

function verdict(right: number, rounds: number): string {
  const average = `Guessing gets ${Number((rounds / FOGS.length).toFixed(1))} on average`;
  if (rounds < ENOUGH) return `${average}. It is too early to tell.`;
  const odds = oddsOf(right, rounds);
  const often = odds < 0.001 ? "under 0.1" : (odds * 100).toFixed(odds < 0.1 ? 1 : 0);
  const meaning = odds < 0.05 ? "You can probably hear it." : "So this could be luck.";
  return `${average}, and does at least this well ${often}% of the time. ${meaning}`;
}

/** Each set of samples has its own test, which lasts as long as the page. */
const tests = new Map<string, Round[]>();

export function EarTest({ hops, test }: { hops: HopPlayer; test: string }) {
  const [rounds, setRounds] = useState(tests.get(test) ?? []);
  tests.set(test, rounds);
  const main = useRef<HTMLButtonElement>(null);
  const round = rounds.at(-1);
  const asking = round !== undefined && round.guess === undefined;
  const answered = rounds.filter(({ guess }) => guess !== undefined);
  const rightOf = (some: Round[]) => some.filter(({ fog, guess }) => fog === guess).length;

  function next(): void {
    const fog = anyOf(FOGS);
    const hop = varied(hops.hop(anyOf(hops.pairs), fog));
    hops.play(hop);
    setRounds([...rounds, { fog, hop }]);
  }

  function answer(guess: number): void {
    if (!asking) return;
    setRounds(rounds.with(-1, { ...round, guess }));
    main.current?.focus();
  }

  useLayoutEffect(() => {
    const key = (event: KeyboardEvent) => FOGS.includes(Number(event.key)) && answer(Number(event.key));
    addEventListener("keydown", key);
    return () => removeEventListener("keydown", key);
  });

  return (
    <div class="ear-test">
      <div class="question">
        <div class="answer">
          {round && !asking ? <Waveform hop={round.hop} /> : <b aria-hidden="true">?</b>}
        </div>
        <p class="told" role="status">
          {!round &&
            "Listen to a hop, then guess its FOG. Each is as likely as the others, and its gap strays a little, as in the game."}
          {asking && "Which FOG was that? The keys 1, 2 and 3 answer too."}
          {round && !asking && (
            <>
              <b>
                {round.guess === round.fog ? "Right" : "No"}, it was FOG {round.fog}.
              </b>{" "}
              You heard {describeHop(round.hop)}.
            </>
          )}
        </p>
        <div class="buttons">
          <button
            ref={main}
            type="button"
            class="primary"
            onClick={asking ? () => hops.play(round.hop) : next}
          >
            {asking ? "Play it again" : round ? "Play another" : "Play a hop"}
          </button>
          {FOGS.map((fog) => (
            <button key={fog} type="button" disabled={!asking} onClick={() => answer(fog)}>
              FOG {fog}
            </button>
          ))}
        </div>
      </div>
      <section class="score" aria-label="Score">
        <h3>
          {rightOf(answered)} of {answered.length} right
        </h3>
        <div class="meter" style={{ "--right": `${(100 * rightOf(answered)) / (answered.length || 1)}%` }}>
          <small>chance</small>
        </div>
        <p>{answered.length ? verdict(rightOf(answered), answered.length) : "Guessing gets one in three."}</p>
        <dl class="facts">
          {FOGS.map((fog) => {
            const asked = answered.filter((round) => round.fog === fog);
            return (
              <div key={fog}>
                <dt>FOG {fog}</dt>
                <dd>
                  {rightOf(asked)} of {asked.length}
                </dd>
              </div>
            );
          })}
        </dl>
        <div class="buttons">
          <button type="button" disabled={!rounds.length} onClick={() => setRounds([])}>
            Start again
          </button>
        </div>
      </section>
    </div>
  );
}
