// Sentences about the map, each a click from its place, and from its time if it has one.

import type { Placed } from "../../sim/types.ts";
import { useStores } from "../state/stores.ts";
import { goTo } from "./picking.ts";

const MOST_SHOWN = 200;

export function Findings({ findings }: { findings: (Placed & { time?: number })[] }) {
  const stores = useStores();
  const { selection, playback } = stores;
  return (
    <>
      <ul class="findings">
        {findings.slice(0, MOST_SHOWN).map(({ message, place, time }) => (
          <li key={message}>
            <button
              type="button"
              aria-current={place === selection.current}
              onClick={() => {
                if (time !== undefined) {
                  playback.setPlaying(false);
                  playback.seek(time);
                }
                goTo(stores, place);
              }}
            >
              {message}
            </button>
          </li>
        ))}
      </ul>
      {findings.length > MOST_SHOWN && <p class="muted">These are the first {MOST_SHOWN}.</p>}
    </>
  );
}
