// Single hops, away from any world: played for the ear, or rendered for the eye.

import type { Audible } from "../sim/types.ts";
import { Mixer } from "./mixer.ts";
import { RATE } from "./samples.ts";

export interface Hop {
  landing: Audible;
  jump: Audible;
  /** Seconds from the landing's call to the jump's. */
  gap: number;
}

/** The lessons' 100 frames a second. */
const FRAME = 0.01;
/** A mixer works in blocks, so in recordings the gap strays. This is the most that it does here, in seconds. */
const STRAY = 0.002;

export function gapOf(fog: number): number {
  return (fog - 1) * FRAME;
}

/** The hop as one recording might catch it. Calls in one frame have no gap to vary. */
export function varied(hop: Hop): Hop {
  return hop.gap ? { ...hop, gap: hop.gap + (Math.random() * 2 - 1) * STRAY } : hop;
}

export function playHop(mixer: Mixer, { landing, jump, gap }: Hop, when: number): void {
  mixer.play({ ...landing, channel: 0 }, when);
  mixer.play({ ...jump, channel: 0 }, when + gap);
}

/** What the mixer makes of a hop, from the landing's call on. */
export async function renderHop(hop: Hop, seconds: number): Promise<Float32Array> {
  const context = new OfflineAudioContext(1, Math.round(seconds * RATE), RATE);
  playHop(new Mixer(context), hop, 0);
  return (await context.startRendering()).getChannelData(0);
}
