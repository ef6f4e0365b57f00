// The map check's findings, each a click from its place.

import { useMemo, useState } from "preact/hooks";
import type { Finding, FindingKind } from "../../core/types.ts";
import { Section } from "../fields.tsx";
import type { WorkshopProps } from "../workshop.ts";

const TITLES: Record<FindingKind, string> = {
  "never-hears": "Monsters that can never hear",
  "missile-uses-line": "Lines that missiles can use up",
  "dead-carrier": "Carriers that cannot work",
  "useless-block": "Block lines that do nothing",
};
const MOST_SHOWN = 200;

export function CheckPanel({ workshop }: WorkshopProps) {
  const { core, player } = workshop;
  const findings = useMemo(() => core.check(), [core, player.revision]);
  const [visited, setVisited] = useState("");
  function visit({ message, sectors, lines }: Finding) {
    setVisited(message);
    // A carrier's line is usually far from its sector, and rings round a crowd of monsters would hide it.
    workshop.goTo(sectors.length ? { sectors } : { lines });
  }
  const groups = Object.entries(TITLES).map(([kind, title]) => ({
    title,
    found: findings.filter((finding) => finding.kind === kind),
  }));
  return (
    <>
      <div class="panel-head">
        <h2>
          {findings.length ? `${findings.length} finding${findings.length > 1 ? "s" : ""}` : "Nothing found"}
        </h2>
      </div>
      <p class="muted padded">
        Checked on every skill, with all that doors, lifts and teleporters can open up.
      </p>
      {groups.map(({ title, found }) =>
        found.length ? (
          <Section key={title} title={`${title} (${found.length})`} open>
            <ul class="findings">
              {found.slice(0, MOST_SHOWN).map((finding) => (
                <li key={finding.message}>
                  <button
                    type="button"
                    aria-current={finding.message === visited}
                    onClick={() => visit(finding)}
                  >
                    {finding.message}
                  </button>
                </li>
              ))}
            </ul>
            {found.length > MOST_SHOWN && <p class="muted">These are the first {MOST_SHOWN}.</p>}
          </Section>
        ) : (
          <p key={title} class="all-clear">
            No {title.toLowerCase()}
          </p>
        ),
      )}
    </>
  );
}
