// The start of one hop's sound, as the mixer renders it.

import { useEffect, useState } from "preact/hooks";
import { type Hop, renderHop } from "../../../audio/hops.ts";
import { samples } from "../../../audio/samples.ts";

/** Seconds. */
export const WAVEFORM_SPAN = 0.08;
const [WIDTH, HEIGHT] = [160, 48];

/** The band between the lowest and the highest sample of each column. */
function outline(values: Float32Array): string {
  const [tops, bottoms]: string[][] = [[], []];
  const y = (value: number) => ((1 - value / 0.85) * (HEIGHT / 2)).toFixed(1);
  for (let x = 0; x < WIDTH; x++) {
    const column = values.subarray((x * values.length) / WIDTH, ((x + 1) * values.length) / WIDTH + 1);
    tops.push(`${x} ${y(Math.max(...column))}`);
    bottoms.unshift(`${x} ${y(Math.min(...column))}`);
  }
  return `M${[...tops, ...bottoms].join("L")}z`;
}

export function Waveform({ hop }: { hop: Hop }) {
  const [path, setPath] = useState("");
  useEffect(() => {
    let current = true;
    void renderHop(hop, WAVEFORM_SPAN).then((values) => current && setPath(outline(values)));
    return () => {
      current = false;
    };
  }, [JSON.stringify(hop), samples.cuts.value, samples.own.value]);
  return (
    <svg
      class="waveform"
      viewBox={`-2 0 ${WIDTH + 2} ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <rect width={(hop.gap / WAVEFORM_SPAN) * WIDTH} height={HEIGHT} />
      <path d={path} />
    </svg>
  );
}
