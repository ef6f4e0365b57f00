// A playtest in short: who woke and why, who never came, and which lines the player did not set off.

import { useEffect, useState } from "preact/hooks";
import type { Moment, Placed, Summary } from "../../../sim/types.ts";
import { Section } from "../../common/fields.tsx";
import { Findings } from "../../common/findings.tsx";
import { useStores } from "../../state/stores.ts";
import { Caveats } from "./notes.tsx";

/** Milliseconds of work between chances for the page to draw. */
const SLICE = 12;

/** It covers a demo or a script to its end, and anything that has been played beyond that. */
function useSummary(request: number): Summary | undefined {
  const { playback, doc } = useStores();
  const [summary, setSummary] = useState<Summary>();
  const { about } = playback;
  useEffect(() => {
    const until = Math.max(about.script_end, about.demo_end ? 0 : playback.simulation.furthest());
    const work = () => {
      const deadline = performance.now() + SLICE;
      let done: Summary | undefined;
      while (!done && performance.now() < deadline) done = doc.analysis.summary(until);
      if (done) setSummary(done);
      else timer = setTimeout(() => playback.guard(work));
    };
    let timer = setTimeout(() => playback.guard(work));
    setSummary(undefined);
    return () => clearTimeout(timer);
  }, [about, request]);
  return summary;
}

function clock(seconds: number): string {
  const tenths = Math.floor(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export function SummaryPanel() {
  const { playback } = useStores();
  const [request, setRequest] = useState(0);
  const summary = useSummary(request);
  if (!summary)
    return (
      <p class="muted padded" role="status">
        Playing it through…
      </p>
    );
  const { until, woke, never_woke, never_arrived, lines, counts, caveats } = summary;
  const timed = (moments: Moment[]) =>
    moments.map((moment) => ({ ...moment, message: `${clock(moment.time)} · ${moment.message}` }));
  const groups: [title: string, count: number, found: Placed[], none: string][] = [
    ["Never woke", counts[1], never_woke, "No monster slept through it"],
    ["Woke, but never came in sight", counts[2], never_arrived, "No monster woke and stayed away"],
    ["Lines that others set off", lines.length, timed(lines), "Nothing but the player set off a line"],
    ["Woke", counts[0], timed(woke), "No monster woke"],
  ];
  return (
    <>
      <div class="panel-head">
        <h2>Up to {clock(until)}</h2>
        {!playback.about.demo_end && (
          <button type="button" onClick={() => setRequest(request + 1)}>
            Bring up to date
          </button>
        )}
      </div>
      {groups.map(([title, count, found, none]) =>
        count ? (
          <Section key={title} title={`${title} (${count})`} open={found.length <= 12 || title === "Woke"}>
            <Findings findings={found} />
          </Section>
        ) : (
          <p key={title} class="all-clear">
            {none}
          </p>
        ),
      )}
      <Caveats title="Left out" notes={caveats} />
    </>
  );
}
