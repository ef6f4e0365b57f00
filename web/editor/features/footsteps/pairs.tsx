// The waveforms of all eight pairs at each FOG, grouped by the chain that can play them.

import { useState } from "preact/hooks";
import { type Hop, varied } from "../../../audio/hops.ts";
import { describeHop, FOGS, type HopPlayer } from "./hop-player.ts";
import { WAVEFORM_SPAN, Waveform } from "./waveform.tsx";

export function Pairs({ hops }: { hops: HopPlayer }) {
  const [played, setPlayed] = useState<{ label: string; hop: Hop }>();
  const chain = (foot: string) => (
    <table key={foot}>
      <caption>
        <b>One chain, landing on the {foot} foot,</b> plays only these four
      </caption>
      <thead>
        <tr>
          <th scope="col">Pair</th>
          {FOGS.map((fog) => (
            <th key={fog} scope="col">
              FOG {fog}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {hops.pairs
          .filter((pair) => pair.landing_foot === foot)
          .map((pair) => (
            <tr key={`${pair.landing} ${pair.jump}`}>
              <th scope="row">
                {pair.landing} + {pair.jump}
              </th>
              {FOGS.map((fog) => {
                const label = `Play ${pair.landing} + ${pair.jump} at FOG ${fog}`;
                const last = played?.label === label ? played.hop : undefined;
                const play = () => {
                  const hop = varied(hops.hop(pair, fog));
                  hops.play(hop);
                  setPlayed({ label, hop });
                };
                return (
                  <td key={fog}>
                    <button type="button" aria-label={label} data-played={last && true} onClick={play}>
                      <Waveform hop={last ?? hops.hop(pair, fog)} />
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
      </tbody>
    </table>
  );
  return (
    <>
      <div class="pairs">{["right", "left"].map(chain)}</div>
      <p class="muted told" role="status">
        {played
          ? `That was ${describeHop(played.hop)}.${played.hop.gap ? " The gap varies a little each time, as between recordings." : ""}`
          : `Click one to hear it. A pair is the landing's variant and the jump's. Each shows ${WAVEFORM_SPAN * 1000} ms, shaded until the jump.`}
      </p>
    </>
  );
}
