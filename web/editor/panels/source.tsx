// The file that the map came from: its other maps, the game that was guessed, and what was odd in it.

import { useMemo } from "preact/hooks";
import { Picker, Section } from "../fields.tsx";
import { busy, showMap } from "../opening.ts";
import type { WorkshopProps } from "../workshop.ts";

export function SourceSection({ workshop }: WorkshopProps) {
  const { source } = workshop;
  const maps = useMemo(
    () => source?.file.maps().map(({ name }) => ({ name, label: name })) ?? [],
    [source?.file],
  );
  if (!source) return null;
  const open = (map: string) =>
    busy(workshop, `Opening ${map}…`, `${map} was not opened.`, () =>
      showMap(workshop, source.name, source.file, map),
    );
  return (
    <Section title={source.name} open>
      <Picker label="Map" value={source.map} choices={maps} onChange={open} />
      <p class="muted">{source.guess}</p>
      <ul class="findings">
        {source.problems.map(({ message, ...selection }) => (
          <li key={message}>
            <button type="button" onClick={() => workshop.goTo(selection)}>
              {message}
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
