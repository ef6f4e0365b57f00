// Sentences about the map, each a click from its place.

import type { Selection } from "../../sim/types.ts";
import type { WorkshopProps } from "../state/stores.ts";

export type Placed = [message: string, place: Selection];

const MOST_SHOWN = 200;

export function Findings({ workshop, findings }: WorkshopProps & { findings: Placed[] }) {
  return (
    <>
      <ul class="findings">
        {findings.slice(0, MOST_SHOWN).map(([message, place]) => (
          <li key={message}>
            <button
              type="button"
              aria-current={place === workshop.selection}
              onClick={() => workshop.goTo(place)}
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
