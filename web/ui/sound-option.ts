// The choice between a scenario's named sounds and a plain noise, which several tools share.

import type { About, Choice } from "../sim/types.ts";
import { chosen, option, type PlayContext } from "./tool.ts";

export function soundChoices({ sounds }: About): Choice[] {
  return [...sounds.map((name) => ({ name, label: name })), { name: "", label: "a plain noise" }];
}

export const namedSound = option({
  label: "Sound",
  value: "coin",
  choices: ({ stage }: PlayContext) => soundChoices(stage.playback.about),
  isUseful: ({ stage }: PlayContext) => stage.playback.about.sounds.length > 0,
});

/** For a volume option, which a named sound has no use for. */
export const isPlainNoise = (context: PlayContext) => !chosen(namedSound, context);

/** What a floor can make of the sound named `footstep`. */
export const STEP_VOLUMES: Choice[] = [
  { name: "", label: "usual step" },
  { name: "0", label: "silent step" },
  ...Array.from({ length: 20 }, (_, index) => ({ name: `${index + 1}`, label: `step of ${index + 1}` })),
];
