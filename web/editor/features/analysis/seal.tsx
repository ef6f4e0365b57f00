// "Seal it": the fewest lines to mark, shown on the map before they are marked.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { pathOf } from "../../../render/layers/walls.ts";
import { BLOCK } from "../../../render/palette.ts";
import type { Route } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { useOverlay } from "../../common/use-overlay.ts";
import { useStores } from "../../state/stores.ts";
import { Place } from "./place.tsx";

const MOST_NAMED = 20;

export function Seal({ route }: { route: Route }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        Seal it
      </button>
      {open && <Preview route={route} />}
    </>
  );
}

function Preview({ route: { sectors } }: { route: Route }) {
  const { playback, doc, notices } = useStores();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), []);
  const [withDoorsOpen, setWithDoorsOpen] = useState(false);
  const { lines, refusal, hasShut } = useMemo(() => {
    const seal = (doorsOpen: boolean) =>
      doc.analysis.seal(sectors[0], sectors[sectors.length - 1], doorsOpen);
    const now = seal(false);
    // The sound got through, so if nothing needs marking now, its way has closed since.
    const hasShut = !now.lines.length && !now.refusal;
    return { ...(withDoorsOpen || hasShut ? seal(true) : now), hasShut };
  }, [withDoorsOpen, playback.revision, playback.tic]);
  useOverlay(({ pen, geometry }) => {
    const path = pathOf(lines.flatMap((line) => geometry.lines[line] ?? []));
    pen.faded(0.3, () => pen.stroke(BLOCK, 14, path));
    pen.stroke(BLOCK, 3.5, path, [5, 6]);
  });

  const count = lines.length === 1 ? "1 line" : `${lines.length} lines`;
  const named = lines.slice(0, MOST_NAMED).join(", ") + (lines.length > MOST_NAMED ? " and more" : "");
  function apply() {
    if (doc.edit(lines.map((line) => ({ "toggle-block": line })))) {
      box.current?.closest(".panel")?.scrollTo(0, 0);
      notices.say({ text: `Marked ${count} to block sound. File > Export WAD saves the change.` });
    }
  }
  return (
    <div ref={box} class="seal fields">
      {hasShut && <p>The way that it heard by has shut since. This holds once that opens again.</p>}
      {lines.length ? (
        <p>
          It takes {count}, and no fewer: {named}. <Place place={{ lines }} />
        </p>
      ) : (
        <p>{refusal ?? "No line needs marking."}</p>
      )}
      {!hasShut && (
        <Toggle label="Also once doors and lifts open" value={withDoorsOpen} onChange={setWithDoorsOpen} />
      )}
      {lines.length > 0 && (
        <button type="button" class="primary" onClick={apply}>
          Mark {count}
        </button>
      )}
    </div>
  );
}
