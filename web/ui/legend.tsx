// What the colours mean, for those that are on the map.

import { useComputed } from "@preact/signals";
import {
  ALERT,
  AMPLIFIER,
  BLOCK,
  DAMPENER,
  DOOR,
  FORCE,
  inTheme,
  LOUD_FLOOR,
  MUTED,
  materialLook,
  PAPER,
  QUIET_FLOOR,
  soundColour,
  TRIGGER,
  WALL,
} from "../render/palette.ts";
import type { Stage } from "../render/stage.ts";
import type { LineStyle } from "../sim/types.ts";

export function Legend({ stage }: { stage: Stage }) {
  const { playback, view } = stage;
  // Its length alone, since the preview changes with every move of the pointer.
  const previewed = useComputed(() => stage.floodPreview.value?.length).value;
  const theme = stage.theme.value;
  const colour = (name: string) => inTheme(theme, name);
  const paper = colour(PAPER);
  const dots = (name: string) => `radial-gradient(${colour(name)} 30%, ${paper} 35%) 0 0 / 4px 4px`;
  const rule = (paint: string) => `${paint} center / 100% 3px no-repeat, ${paper}`;
  const wash = (name: string) => `linear-gradient(${colour(name)}66, ${colour(name)}66), ${paper}`;
  const { lines, sectors, patches, materials, omitted } = stage.panes[0].geometry;
  const hasSolidPaint = patches.some(({ solid }) => solid);
  const hasLine = (flag: keyof LineStyle) => lines.some(({ style }) => style[flag]);
  const flood = previewed ?? (view.shows("alert") || view.shows("visits"));
  const blocks = hasLine("blocks_sound");

  const entries: [unknown, string, string][] = [
    [view.shows("sound") && playback.about.grid.echo, "echo", soundColour(theme, 8, "echo")],
    [flood, "alerted", wash(ALERT)],
    [
      flood && blocks,
      "behind one block",
      `repeating-linear-gradient(-45deg, ${colour(ALERT)} 0 2px, ${paper} 2px 5px)`,
    ],
    [previewed, "if doors open", dots(ALERT)],
    [
      blocks,
      "blocks sound",
      rule(`repeating-linear-gradient(90deg, ${colour(BLOCK)} 0 5px, ${paper} 5px 8px)`),
    ],
    [hasLine("trigger"), "trigger", rule(`linear-gradient(${colour(TRIGGER)}, ${colour(TRIGGER)})`)],
    [sectors.some(({ style }) => style.door), "door", colour(DOOR)],
    [sectors.some(({ style }) => style.steps < 0), "quiet steps", wash(QUIET_FLOOR)],
    [sectors.some(({ style }) => style.steps > 0), "loud steps", wash(LOUD_FLOOR)],
    [view.shows("forces") && playback.about.has_forces, "carries", wash(FORCE)],
    [patches.some((patch) => patch.dampening), "dampens", dots(DAMPENER)],
    [patches.some((patch) => patch.amplification), "amplifies", dots(AMPLIFIER)],
    [
      hasSolidPaint,
      "stops only sound",
      `repeating-linear-gradient(-45deg, ${colour(WALL)} 0 1px, ${paper} 1px 4px)`,
    ],
    [
      omitted.length,
      "not simulated",
      `linear-gradient(135deg, transparent 44%, ${colour(MUTED)} 0 56%, transparent 0) center / 8px 8px no-repeat, radial-gradient(circle, ${paper} 3.5px, ${colour(MUTED)} 4px 5px, ${paper} 5.5px)`,
    ],
    // Plain stone needs no entry until there is something to tell it from.
    ...materials.map((name): [boolean, string, string] => [
      String(materials) !== "stone",
      name,
      colour(materialLook(name).colour),
    ]),
  ];
  const present = entries.filter(([isPresent]) => isPresent);
  if (!present.length && !view.shows("sound")) return null;

  return (
    <ul class="card legend" aria-label="Legend">
      {view.shows("sound") && (
        <li>
          quiet 1
          <i
            class="ramp"
            style={{
              background: `linear-gradient(90deg, ${[1, 6, 11, 15, 20].map((level) => soundColour(theme, level))})`,
            }}
          />
          20 loud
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
