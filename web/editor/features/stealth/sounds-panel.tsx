// The named sounds, and the table of who hears them.

import type { NamedSound } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { ICONS, IconButton } from "../../../ui/icon.tsx";
import { NumberInput, Section, TextInput } from "../../common/fields.tsx";
import { useStores } from "../../state/stores.ts";
import { ExportButton } from "./exporting.tsx";
import { HearingTable, type RoutePainter } from "./hearing-table.tsx";

export function SoundsPanel({ paintRoute }: { paintRoute: RoutePainter }) {
  const { playback } = useStores();
  return (
    <>
      <Section title="Named sounds" open>
        <Sounds />
      </Section>
      {playback.about.sounds.length > 0 && (
        <Section title="Who hears what" open>
          <HearingTable paintRoute={paintRoute} />
        </Section>
      )}
      <div class="buttons padded level-buttons">
        <ExportButton />
      </div>
    </>
  );
}

function Sounds() {
  const { playback, doc } = useStores();
  const { grid } = doc.editor.setup();
  const sounds = grid.sounds.map((sound) => ({ ...doc.catalogue.defaults.sound, ...sound }));
  const squares = playback.about.has_tiles ? "tiles" : "squares";

  function add() {
    const names = ["footstep", "coin", "gunshot", ...sounds.map((_, index) => `sound ${index + 2}`)];
    const name = names.find((name) => !playback.about.sounds.includes(name));
    doc.edit({ "set-sound": [sounds.length, { name }] });
  }

  function row({ name, volume, reach }: Required<NamedSound>, index: number) {
    const set = (patch: NamedSound) => doc.edit({ "set-sound": [index, { name, volume, reach, ...patch }] });
    return (
      <tr key={index}>
        <td>
          <TextInput label={`${name}: name`} value={name} onChange={(name) => set({ name })} />
        </td>
        <td>
          <NumberInput
            label={`${name}: volume`}
            min={1}
            max={20}
            value={volume}
            onChange={(volume) => set({ volume })}
          />
        </td>
        <td>
          <NumberInput
            label={`${name}: reach`}
            min={1}
            max={200}
            value={reach}
            onChange={(reach) => set({ reach })}
          />
        </td>
        <td>
          <IconButton
            path={ICONS.close}
            label={`Remove ${name}`}
            onClick={() => doc.edit({ "remove-sound": index })}
          />
        </td>
      </tr>
    );
  }

  return (
    <>
      {sounds.length === 0 ? (
        <p class="muted">
          A named sound has its own volume and reach. The player's steps make the one named “footstep”.
        </p>
      ) : (
        <table class="named-sounds">
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col" title="From 1 to 20">
                Volume
              </th>
              <th scope="col" colSpan={2} title={`It fades to nothing over this many ${squares} of open air`}>
                Reach, {squares}
              </th>
            </tr>
          </thead>
          <tbody>{sounds.map(row)}</tbody>
        </table>
      )}
      <div class="toggles">
        <button type="button" class="link" onClick={add}>
          Add a sound
        </button>
        <Toggle label="Echo" value={grid.echo} onChange={(echo) => doc.edit({ grid: { ...grid, echo } })} />
        <Toggle
          label="Round waves"
          hint="A diagonal step loses more, so a sound reaches about as far in every direction"
          value={grid.round}
          onChange={(round) => doc.edit({ grid: { ...grid, round } })}
        />
      </div>
    </>
  );
}
