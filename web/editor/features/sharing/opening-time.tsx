// The clock runs while a map is built, so the first action may come minutes in. A link opens just before it.

import { useState } from "preact/hooks";
import { Toggle } from "../../../ui/controls.tsx";
import { openingTime } from "../../common/saving.ts";
import { useStores } from "../../state/stores.ts";

/** The time to open at, and a control for it if there is a choice. */
export function useOpeningTime() {
  const time = openingTime(useStores());
  const [isWanted, setWanted] = useState(true);
  const control = time > 0 && (
    <Toggle
      label={`Open at ${time} s, just before the action begins`}
      value={isWanted}
      onChange={setWanted}
    />
  );
  return [isWanted ? time : 0, control] as const;
}
