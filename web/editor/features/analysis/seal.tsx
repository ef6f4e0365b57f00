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
  const [doorsOpen, setDoorsOpen] = useState(false);
  const { lines, refusal } = useMemo(
    () => doc.analysis.seal(sectors[0], sectors[sectors.length - 1], doorsOpen),
    [doorsOpen, playback.revision, playback.tic],
  );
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
      {lines.length ? (
        <p>
          It takes {count}, and no fewer: {named}. <Place place={{ lines }} />
        </p>
      ) : (
        <p>{refusal ?? "As the doors stand now, it no longer hears from there."}</p>
      )}
      <Toggle label="Also once doors and lifts open" value={doorsOpen} onChange={setDoorsOpen} />
      {lines.length > 0 && (
        <button type="button" class="primary" onClick={apply}>
          Mark {count}
        </button>
      )}
    </div>
  );
}
