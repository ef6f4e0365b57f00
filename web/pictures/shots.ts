// The frames of a film: when each is taken, and how long it is shown.

import { plainText } from "../render/caption.ts";
import { leadOf } from "../render/story.ts";
import type { Playback } from "../sim/playback.ts";

export interface Shot {
  time: number;
  /** The number of the step that it belongs to, or 0. */
  step: number;
  /** Seconds for which it stays, if it is a pause. */
  held?: number;
}

/** Characters that are read in a second, and the least seconds that a pause lasts. */
const READING_SPEED = 20;
const SHORTEST_PAUSE = 1.5;

/** So many frames a second, from one time up to another. */
export function shotsBetween(from: number, to: number, rate: number, step = 0): Shot[] {
  const count = Math.round((to - from) * rate);
  return Array.from({ length: count }, (_, frame) => ({ time: from + (frame * (to - from)) / count, step }));
}

/** Each step is played up to its time. One that pauses then stays until its caption can have been read. */
export function shotsOfSteps(playback: Playback, rate: number): Shot[] {
  return playback.about.steps.flatMap(({ time = 0, caption = "", pause = true }, index) => {
    const [step, from] = [index + 1, leadOf(playback, index + 1)];
    const held = Math.max(SHORTEST_PAUSE, plainText(caption).length / READING_SPEED - (time - from) / 2);
    return [...shotsBetween(from, time, rate, step), { time, step, held: pause ? held : undefined }];
  });
}
