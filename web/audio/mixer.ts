// Schedules sounds on an audio context, live or offline.

import type { Audible } from "../sim/types.ts";
import { samples } from "./samples.ts";

export interface Call extends Audible {
  /** The runner that made it. A runner's sounds share one channel. */
  channel?: number;
  /** From -1, left, to 1. */
  pan?: number;
  /** Hertz above which it is muffled. */
  cutoff?: number;
}

interface Voice {
  call: Call;
  start: number;
  end: number;
  source: AudioBufferSourceNode;
  gain: GainNode;
}

/** Seconds over which a stopped sound fades: a cut is abrupt but must not click, and a pause is gentle. */
const FADE = { cut: 0.001, silence: 0.04 };
const MOST_VOICES = { steps: 24, effects: 6 };
/** Seconds within which the same effect does not start again. Twenty doors are as loud as one. */
const EFFECT_GAP = 0.07;
/** Keeps shots and doors under the steps. */
const EFFECT_GAIN = 0.5;

export class Mixer {
  #voices: Voice[] = [];

  constructor(
    readonly context: BaseAudioContext,
    readonly output: AudioNode = context.destination,
  ) {}

  /** Starts a sound at a time on the context's clock. Calls must come in order of time. */
  play(call: Call, when: number): void {
    const { context } = this;
    const isStep = call.variant > 0;
    for (const voice of this.#voices) {
      const shares = call.channel !== undefined && voice.call.channel === call.channel;
      // Of two calls in one frame only the second is heard, whatever the mixer does otherwise.
      if (shares && (samples.cuts.value || voice.start === when)) this.#stop(voice, when, FADE.cut);
    }
    this.#voices = this.#voices.filter((voice) => voice.end > context.currentTime);
    const rivals = this.#voices.filter((voice) => voice.end > when && voice.call.variant > 0 === isStep);
    if (!isStep && rivals.some((voice) => masks(voice, call, when))) return;
    if (rivals.length >= MOST_VOICES[isStep ? "steps" : "effects"]) this.#stop(rivals[0], when, FADE.silence);

    const buffer = samples.buffer(call.sample, call.variant);
    const source = new AudioBufferSourceNode(context, { buffer });
    const gain = new GainNode(context, { gain: call.volume * (isStep ? 1 : EFFECT_GAIN) });
    const muffled = call.cutoff
      ? source.connect(new BiquadFilterNode(context, { frequency: call.cutoff }))
      : source;
    muffled.connect(gain);
    const last =
      call.pan === undefined ? gain : gain.connect(new StereoPannerNode(context, { pan: call.pan }));
    last.connect(this.output);
    source.start(when);
    this.#voices.push({ call, start: when, end: when + buffer.duration, source, gain });
  }

  /** Stops what is playing, and what is yet to start. */
  silence(): void {
    for (const voice of this.#voices) this.#stop(voice, this.context.currentTime, FADE.silence);
  }

  #stop(voice: Voice, when: number, fade: number): void {
    if (voice.end <= when) return;
    voice.end = when;
    if (voice.start >= when) voice.gain.disconnect();
    else voice.gain.gain.setTargetAtTime(0, when, fade / 5);
    voice.source.stop(when + fade);
  }
}

function masks({ call, start }: Voice, next: Call, when: number): boolean {
  return call.sample === next.sample && when - start < EFFECT_GAP && call.volume * 2 > next.volume;
}
