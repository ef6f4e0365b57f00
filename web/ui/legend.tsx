// What the colours mean, for those that are on the map.

import { useComputed } from "@preact/signals";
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
import type { LineStyle } from "../sim/types.ts";

const dots = (colour: string) => `radial-gradient(${colour} 30%, ${PAPER} 35%) 0 0 / 4px 4px`;
const rule = (paint: string) => `${paint} center / 100% 3px no-repeat, ${PAPER}`;
const wash = (colour: string) => `linear-gradient(${colour}66, ${colour}66), ${PAPER}`;

export function Legend({ stage }: { stage: Stage }) {
  const { playback, view } = stage;
  // Its length alone, since the preview changes with every move of the pointer.
  const previewed = useComputed(() => stage.floodPreview.value?.length).value;
  const { lines, sectors } = stage.panes[0].geometry;
  const hasLine = (flag: keyof LineStyle) => lines.some(({ style }) => style[flag]);
  const flood = previewed ?? view.shows("alert");
  const blocks = hasLine("blocks_sound");
  const { patches } = playback.about;

  const entries: [unknown, string, string][] = [
    [flood, "alerted", wash(ALERT)],
    [
      flood && blocks,
      "behind one block",
      `repeating-linear-gradient(-45deg, ${ALERT} 0 2px, ${PAPER} 2px 5px)`,
    ],
    [previewed, "if doors open", dots(ALERT)],
    [blocks, "blocks sound", rule(`repeating-linear-gradient(90deg, ${BLOCK} 0 5px, ${PAPER} 5px 8px)`)],
    [hasLine("trigger"), "trigger", rule(`linear-gradient(${TRIGGER}, ${TRIGGER})`)],
    [sectors.some(({ style }) => style.door), "door", DOOR],
    [view.shows("forces") && playback.simulation.forces(0).sector.length, "carries", wash(FORCE)],
    [patches.some((patch) => patch.dampening), "dampens", dots(DAMPENER)],
    [patches.some((patch) => patch.amplification), "amplifies", dots(AMPLIFIER)],
  ];
  const present = entries.filter(([isPresent]) => isPresent);
  if (!present.length && !view.shows("sound")) return null;

  return (
    <ul class="card legend" aria-label="Legend">
      {view.shows("sound") && (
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
