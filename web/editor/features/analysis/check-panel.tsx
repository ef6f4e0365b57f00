// The map check's findings, each a click from its place.

import { useMemo } from "preact/hooks";
import type { Finding, FindingKind, Placed } from "../../../sim/types.ts";
import { Section } from "../../common/fields.tsx";
import { Findings } from "../../common/findings.tsx";
import { useStores } from "../../state/stores.ts";
import { Caveats } from "./notes.tsx";

const TITLES: Record<FindingKind, string> = {
  "never-hears": "Monsters that can never hear",
  "never-leaves": "Monsters that can never leave",
  "no-destination": "Teleports without a destination",
  "missing-tag": "Tags that no sector has",
  "missile-uses-line": "Lines that missiles can use up",
  "dead-carrier": "Carriers that cannot work",
  "useless-block": "Block lines that do nothing",
};

/** A carrier's line is usually far from its sector, and rings round a crowd of monsters would hide it. */
function placed({ kind, message, sectors, lines }: Finding): Placed {
  return { message, place: sectors.length && kind !== "no-destination" ? { sectors } : { lines } };
}

export function CheckPanel() {
  const { playback, doc } = useStores();
  const { groups, notes } = useMemo(() => {
    const { findings, notes } = doc.analysis.check();
    const groups = Object.entries(TITLES).map(([kind, title]) => ({
      title,
      found: findings.filter((finding) => finding.kind === kind).map(placed),
    }));
    return { groups, notes };
  }, [playback.revision]);
  const nothing = notes.length ? "Nothing found for certain" : "Nothing found";
  const count = groups.reduce((sum, { found }) => sum + found.length, 0);
  return (
    <>
      <div class="panel-head">
        <h2>{count ? `${count} finding${count > 1 ? "s" : ""}` : nothing}</h2>
      </div>
      <p class="muted padded">
        Checked on every skill, with all that doors, lifts and teleporters can open up.
      </p>
      {groups
        .filter(({ found }) => found.length)
        .map(({ title, found }) => (
          <Section key={title} title={`${title} (${found.length})`} open>
            <Findings findings={found} />
          </Section>
        ))}
      <Caveats title="Not checked, or not certain" notes={notes} />
      {groups
        .filter(({ found }) => !found.length)
        .map(({ title }) => (
          <p key={title} class="all-clear">
            No {title.toLowerCase()}
          </p>
        ))}
    </>
  );
}
