// The scenario as a link, or as a file.

import { useMemo } from "preact/hooks";
import { Copyable, Dialog } from "../../common/dialog.tsx";
import { currentView, saveScenario } from "../../common/saving.ts";
import { useStores } from "../../state/stores.ts";
import { useOpeningTime } from "./opening-time.tsx";

/** The length that chat programs and forums can be trusted to keep whole. */
const SAFE_LENGTH = 2000;

export function ShareDialog() {
  const stores = useStores();
  const { playback } = stores;
  const [start, openingControl] = useOpeningTime();
  const link = useMemo(
    () => new URL(`#s=${playback.simulation.link({ ...currentView(stores), start })}`, location.href).href,
    [stores, playback.revision, start],
  );
  const long = link.length > SAFE_LENGTH;
  return (
    <Dialog title="Share">
      <p>
        The link holds the whole scenario: the map, everything you did and when, and your view. Nothing is
        uploaded.
      </p>
      {openingControl}
      <Copyable label="Link" text={link} />
      <p class={long ? "warning" : "muted"}>
        The link is {link.length.toLocaleString("en")} characters long.
        {long &&
          " Chat programs and forums may cut it short. Send the file instead, or crop the map to the part that matters."}
      </p>
      <div class="buttons">
        <button type="button" onClick={() => saveScenario(stores)}>
          Save as a file
        </button>
      </div>
    </Dialog>
  );
}
