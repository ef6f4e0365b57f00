// noisebox's own sounds, made from numbers: the same arguments always give the same samples.

import { type Recipe, render } from "./voice.ts";

// A step is a heel strike, then the sole coming down, over whatever the surface does when it is struck.
// biome-ignore format: a table
const STEPS = {
  step: { length: 160, layers: [
    [170, 85, 0, 0.9, 14], [1100, 700, 1.2, 0.8, 9], [3200, 2200, 1, 0.3, 4], [1500, 900, 1, 0.3, 16, 42]] },
  metal: { length: 340, layers: [
    [140, 110, 0, 0.5, 16], [3000, 2500, 1, 0.5, 5], [410, 410, 0, 0.5, 75], [1130, 1130, 0, 0.4, 60],
    [1870, 1870, 0, 0.28, 45], [2790, 2790, 0, 0.16, 30], [1900, 1900, 3, 0.2, 14, 45]] },
  dirt: { length: 210, grains: 900, layers: [
    [110, 60, 0, 0.8, 18], [520, 300, 0.8, 0.7, 35], [1700, 1100, 1.5, 0.3, 40, 20]] },
  duct: { length: 420, layers: [
    [105, 78, 0, 0.9, 90], [187, 170, 0, 0.55, 80], [310, 290, 9, 0.6, 85], [800, 600, 2, 0.4, 12],
    [240, 205, 0, 0.4, 60, 70]] },
  grate: { length: 260, layers: [
    [220, 180, 0, 0.6, 10], [2300, 2300, 12, 0.7, 18], [3700, 3700, 14, 0.6, 26], [2500, 2500, 12, 0.6, 14, 28],
    [3400, 3400, 12, 0.45, 16, 58], [2700, 2700, 12, 0.3, 28, 92], [760, 760, 0, 0.2, 45]] },
  tile: { length: 130, layers: [
    [1500, 1250, 0, 0.8, 5], [4800, 3800, 2, 0.8, 4], [300, 220, 0, 0.35, 8], [3600, 3000, 3, 0.4, 6, 36],
    [2400, 2400, 2, 0.06, 40]] },
  slosh: { length: 280, grains: 350, layers: [
    [200, 120, 0, 0.7, 9], [2200, 4600, 1.5, 0.45, 50], [650, 1700, 0, 0.3, 16, 30], [900, 2300, 0, 0.22, 13, 85],
    [1200, 2800, 0, 0.14, 11, 140]] },
  wade: { length: 560, layers: [
    [150, 90, 0, 0.7, 22], [380, 800, 3, 0.5, 120], [950, 520, 3, 0.3, 110, 120], [240, 620, 0, 0.4, 38, 60],
    [330, 860, 0, 0.3, 30, 190], [450, 1100, 0, 0.18, 24, 310]] },
  snow: { length: 270, grains: 2600, layers: [
    [120, 80, 0, 0.6, 8], [1300, 1900, 3, 0.5, 55], [5200, 4200, 1.5, 0.35, 60], [1700, 1100, 6, 0.3, 45, 75]] },
  ladder: { length: 300, layers: [
    [690, 690, 0, 0.8, 48], [708, 708, 0, 0.35, 70], [1905, 1905, 0, 0.3, 24], [3720, 3720, 0, 0.15, 10],
    [1200, 900, 2, 0.35, 5]] },
} as const satisfies Record<string, Recipe>;

// biome-ignore format: a table
const EFFECTS = {
  noise: { length: 220, layers: [[260, 150, 0, 0.7, 22], [1400, 900, 1.2, 0.8, 35]] },
  emitter: { length: 380, layers: [[660, 660, 0, 0.8, 85], [1320, 1320, 0, 0.2, 45]] },
  weapon: { length: 480, layers: [[190, 48, 0, 1, 55], [3200, 900, 0.6, 1, 22], [700, 220, 0.8, 0.55, 110]] },
  impact: { length: 400, grains: 500, layers: [[120, 42, 0, 1, 60], [900, 180, 0.8, 0.9, 85]] },
  door: { length: 800, layers: [
    [150, 90, 0, 0.8, 20], [95, 150, 0, 0.3, 420], [380, 900, 4, 0.35, 380], [2600, 1500, 2, 0.12, 200]] },
  lift: { length: 800, layers: [
    [110, 70, 0, 0.8, 28], [82, 82, 0, 0.35, 520], [167, 167, 0, 0.22, 520], [330, 330, 6, 0.2, 450]] },
  teleport: { length: 650, layers: [
    [220, 2000, 0, 0.5, 190], [330, 3000, 0, 0.3, 170], [800, 6000, 5, 0.45, 200]] },
  monster: { length: 600, grains: 70, layers: [
    [125, 62, 0, 0.5, 220], [256, 131, 0, 0.35, 200], [720, 380, 7, 0.7, 210], [1350, 850, 8, 0.35, 170]] },
} as const satisfies Record<string, Recipe>;

export type StepFamily = keyof typeof STEPS;
export type EffectSource = keyof typeof EFFECTS;

/** How far the variants of one family stray from its recipe. */
const VARIANT_SPREAD = 0.07;

/** A footstep, with its onset in sample 0. Variants are numbered from 1, as in the core's sound calls. */
export function stepSample(family: StepFamily, variant: number, rate: number): Float32Array<ArrayBuffer> {
  return render(recipe(STEPS, family), seedOf(family) + variant, VARIANT_SPREAD, rate);
}

/** The sound of something other than a footstep. */
export function effectSample(source: EffectSource, rate: number): Float32Array<ArrayBuffer> {
  return render(recipe(EFFECTS, source), seedOf(source), 0, rate);
}

function recipe(table: Readonly<Record<string, Recipe>>, name: string): Recipe {
  const found = table[name];
  if (!found?.layers)
    throw new RangeError(`there is no sound "${name}"; try ${Object.keys(table).join(", ")}`);
  return found;
}

function seedOf(name: string): number {
  return [...name].reduce((seed, letter) => (seed * 31 + letter.charCodeAt(0)) | 0, 0);
}
