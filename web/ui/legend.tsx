// What the colours mean, for those that are on the map.

import { LINE, SECTOR } from "../render/map-geometry.ts";
import {
  ALERT,
  AMPLIFIER,
  BLOCK,
  DAMPENER,
  DOOR,
  FORCE,
  PAPER,
  soundColour,
  TRIGGER,
} from "../render/palette.ts";
import type { Stage } from "../render/stage.ts";
import { useSignal } from "./hooks.ts";

const dots = (colour: string) => `radial-gradient(${colour} 30%, ${PAPER} 35%) 0 0 / 4px 4px`;
const rule = (paint: string) => `${paint} center / 100% 3px no-repeat, ${PAPER}`;
const wash = (colour: string) => `linear-gradient(${colour}66, ${colour}66), ${PAPER}`;

export function Legend({ stage }: { stage: Stage }) {
  const { player, floodPreview } = stage;
  useSignal(player.changed);
  const { lines, sectors } = stage.panes[0].plan;
  const hasLine = (bit: number) => lines.some(({ style }) => style & bit);
  const flood = floodPreview ? floodPreview.length : player.shows("alert");
  const blocks = hasLine(LINE.blocksSound);
  const { patches } = player.about;

  const entries: [unknown, string, string][] = [
    [flood, "alerted", wash(ALERT)],
    [
      flood && blocks,
      "behind one block",
      `repeating-linear-gradient(-45deg, ${ALERT} 0 2px, ${PAPER} 2px 5px)`,
    ],
    [floodPreview?.length, "if doors open", dots(ALERT)],
    [blocks, "blocks sound", rule(`repeating-linear-gradient(90deg, ${BLOCK} 0 5px, ${PAPER} 5px 8px)`)],
    [hasLine(LINE.trigger), "trigger", rule(`linear-gradient(${TRIGGER}, ${TRIGGER})`)],
    [sectors.some(({ style }) => style & SECTOR.door), "door", DOOR],
    [player.shows("forces") && player.core.forces(0).length, "carries", wash(FORCE)],
    [patches.some((patch) => patch.dampening), "dampens", dots(DAMPENER)],
    [patches.some((patch) => patch.amplification), "amplifies", dots(AMPLIFIER)],
  ];
  const present = entries.filter(([isPresent]) => isPresent);
  if (!present.length && !player.shows("sound")) return null;

  return (
    <ul class="card legend" aria-label="Legend">
      {player.shows("sound") && (
        <li>
          level 1
          <i
            class="ramp"
            style={{ background: `linear-gradient(90deg, ${[1, 6, 11, 15, 20].map(soundColour)})` }}
          />
          20
        </li>
      )}
      {present.map(([, name, background]) => (
        <li key={name}>
          <i style={{ background }} />
          {name}
        </li>
      ))}
    </ul>
  );
}
