// The samples and mixing choice that everything on the page plays with.

import { signal } from "@preact/signals";
import { type EffectSource, effectSample, type StepFamily, stepSample } from "./synth.ts";

export const RATE = 48_000;

class Samples {
  /** Whether a runner's new sound stops its last one. Nobody has confirmed that the game's mixer does. */
  readonly cuts = signal(false);
  /** The user's own steps, by names such as "step1". */
  readonly own = signal(new Map<string, AudioBuffer>());

  readonly #made = new Map<string, AudioBuffer>();

  /** A footstep's variants count from 1. Any other sound is variant 0. */
  buffer(sample: string, variant: number): AudioBuffer {
    const name = sample + variant;
    let buffer = this.own.value.get(name) ?? this.#made.get(name);
    if (!buffer) {
      const values = variant
        ? stepSample(sample as StepFamily, variant, RATE)
        : effectSample(sample as EffectSource, RATE);
      buffer = new AudioBuffer({ length: values.length, sampleRate: RATE });
      buffer.copyToChannel(values, 0);
      this.#made.set(name, buffer);
    }
    return buffer;
  }
}

export const samples = new Samples();
