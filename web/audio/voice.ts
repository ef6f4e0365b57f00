// Renders a sound from a few layers of filtered noise and sine tones.

/**
 * `[from, to, q, gain, decay, start]`: a band of noise of sharpness `q`, or a sine if `q` is 0. It glides from
 * one frequency toward another (Hz), falls by 1/e every `decay` ms, and begins `start` ms in.
 */
export type Layer = readonly [
  from: number,
  to: number,
  q: number,
  gain: number,
  decay: number,
  start?: number,
];

export interface Recipe {
  /** Milliseconds. */
  readonly length: number;
  readonly layers: readonly Layer[];
  /** Breaks the noise into about this many grains a second, for grit and crunch. */
  readonly grains?: number;
}

/** Leaves room for a landing at half volume under a jump at full. */
const PEAK = 0.66;
const MIN_RATE = 3000;
const MAX_RATE = 768_000;

/** Numbers from -1 to 1. */
function generator(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) / 2 ** 31;
  };
}

/** Mono samples. The seed picks the noise, and moves each layer's pitch, level and timing by up to `spread`. */
export function render(
  recipe: Recipe,
  seed: number,
  spread: number,
  rate: number,
): Float32Array<ArrayBuffer> {
  if (!(rate >= MIN_RATE && rate <= MAX_RATE)) {
    throw new RangeError(`a sample rate of ${rate} is not from ${MIN_RATE} to ${MAX_RATE}`);
  }
  const perMs = rate / 1000;
  const out = new Float32Array(Math.round(recipe.length * perMs));
  // Two generators, so that a variant has the same pitches and timing at every rate.
  const shape = generator(seed);
  const noise = generator(~seed);
  const vary = (amount: number) => 1 + amount * spread * shape();

  for (const [from, to, q, gain, decay, start = 0] of recipe.layers) {
    const pitch = vary(1);
    const fade = Math.exp(-1 / (decay * vary(2) * perMs));
    const level = gain * vary(3);
    const first = Math.round(start * vary(2) * perMs);
    let [envelope, phase, band, low, grain] = [1, 0, 0, 0, 1];
    for (let index = first; index < out.length && envelope > 1e-3; index++) {
      const turn = Math.PI * Math.min(((to + (from - to) * envelope) * pitch) / rate, 0.45);
      let value: number;
      if (q === 0) {
        // A layer at the very start opens on its crest, which puts the onset in sample 0.
        value = first === 0 ? Math.cos(phase) : Math.sin(phase);
        phase += 2 * turn;
      } else {
        if (recipe.grains && Math.abs(noise()) < recipe.grains / rate) grain = 3 * noise() ** 4;
        // A state-variable band-pass filter, scaled so that every band is about as loud as a sine.
        const g = Math.tan(turn);
        const passed = (band + g * (noise() * grain - low)) / (1 + g * (g + 1 / q));
        band = 2 * passed - band;
        low += 2 * g * passed;
        value = passed / Math.sqrt(q * turn);
      }
      out[index] = (out[index] ?? 0) + value * level * envelope;
      envelope *= fade;
    }
  }

  const scale = PEAK / out.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);
  const tail = out.length / 4;
  return out.map((value, index) => value * scale * Math.min(1, (out.length - 1 - index) / tail));
}
