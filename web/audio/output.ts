// Whether a stage is heard, and from where.

import { signal } from "@preact/signals";
import type { Stage } from "../render/stage.ts";
import type { Call } from "./mixer.ts";

/** Gives what has newly arrived at one place, each with the world's time. */
export type Ear = () => (Call & { time: number })[];

/** It must be called within a click, since browsers start audio only then. */
export function newAudioContext(): AudioContext {
  // Otherwise an iPhone that is set to silent mutes the page.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = "playback";
  return new AudioContext();
}

class AudioOutput {
  /** Set while audio is on. */
  readonly context = signal<AudioContext>();
  /** Without one, every sound in view is heard as it is made. */
  readonly ear = signal<Ear>();
}

const outputs = new WeakMap<Stage, AudioOutput>();

export function audioOf(stage: Stage): AudioOutput {
  const output = outputs.get(stage) ?? new AudioOutput();
  outputs.set(stage, output);
  return output;
}
