// What the pairs and the ear test share: hops on one surface, and a way to hear them.

import { useEffect, useRef } from "preact/hooks";
import { gapOf, type Hop, playHop } from "../../../audio/hops.ts";
import { Mixer } from "../../../audio/mixer.ts";
import { newAudioContext } from "../../../audio/output.ts";
import type { FamilyView, FootstepTables, PairView } from "../../../sim/types.ts";

export const FOGS = [1, 2, 3];

export interface HopPlayer {
  pairs: PairView[];
  hop(pair: PairView, fog: number): Hop;
  play(hop: Hop): void;
}

export function useHopPlayer({ pairs, jump_volume }: FootstepTables, family: FamilyView): HopPlayer {
  const mixer = useRef<{ mixer: Mixer; context: AudioContext }>(undefined);
  useEffect(() => () => void mixer.current?.context.close(), []);
  return {
    pairs,
    hop: ({ landing, jump }, fog) => ({
      landing: { sample: family.name, variant: landing, volume: family.step_volume },
      jump: { sample: family.name, variant: jump, volume: jump_volume },
      gap: gapOf(fog),
    }),
    play(hop) {
      const context = mixer.current?.context ?? newAudioContext();
      mixer.current ??= { context, mixer: new Mixer(context) };
      mixer.current.mixer.silence();
      playHop(mixer.current.mixer, hop, context.currentTime + 0.08);
    },
  };
}

export function describeHop({ landing, jump, gap }: Hop): string {
  const [first, second] = [landing, jump].map(({ sample, variant }) => sample + variant);
  if (!gap) return `${second} alone: it replaced ${first} in the same frame`;
  return `${first} and, ${(gap * 1000).toFixed(1)} ms later, ${second}`;
}
