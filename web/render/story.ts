// Tells a scenario's steps: each plays on from the one before to its own time, and may wait there.

import { batch, signal } from "@preact/signals";
import type { Playback } from "../sim/playback.ts";
import type { ViewSettings } from "./view-settings.ts";

/** The most seconds that are played on the way to a step. */
const LONGEST_LEAD = 10;
/** Seconds. Less than the clock can tell apart. */
const HAIR = 1e-5;

/** The time from which a step is played. One that is no later than the step before has nothing to play. */
export function leadOf({ about, start }: Playback, number: number): number {
  const { time = 0 } = about.steps[number - 1];
  const before = number > 1 ? (about.steps[number - 2].time ?? 0) : start;
  return Math.min(time, Math.max(before, time - LONGEST_LEAD));
}

export class Story {
  readonly playback: Playback;
  /** Whether playing stops at the steps that ask for that. Each `show` turns it on. */
  waits = true;
  /** Called before a step is shown. A figure takes back its reader's changes, so that the caption is true. */
  prepare: (() => void) | undefined;
  /** Whether it has stopped at the current step's time. */
  readonly isWaiting = signal(false);
  #isSteering = false;
  #jumps = 0;

  constructor(readonly view: ViewSettings) {
    const { playback } = view;
    this.playback = playback;
    playback.on("moved", () => this.#isSteering || this.#steer(() => this.#follow()));
    playback.on("opened", () => this.#release());
    // What the reader set going should be seen to its end.
    playback.on("acted", () => this.#release());
  }

  get number(): number {
    return this.view.step ? this.view.stepNumber.value : 0;
  }

  get count(): number {
    return this.playback.about.steps.length;
  }

  /** Plays up to a step, or with `atOnce` goes straight to its time. Step 0 starts the scenario again. */
  show(number: number, atOnce = matchMedia("(prefers-reduced-motion: reduce)").matches): void {
    if (!Number.isInteger(number) || number < 0 || number > this.count)
      throw new RangeError(`There is no step ${number}. This scenario has ${this.count || "none"}.`);
    const { playback } = this;
    this.#steer(() => {
      this.prepare?.();
      this.waits = true;
      this.#enter(number);
      const time = this.view.step?.time ?? 0;
      const from = !number ? playback.start : atOnce ? time : leadOf(playback, number);
      if (Math.abs(playback.now - from) > HAIR) playback.seek(from);
      playback.setPlaying(!atOnce);
      this.#jumps = playback.jumps;
      if (atOnce) this.isWaiting.value = number > 0;
      else this.#follow();
    });
  }

  /** Stops telling the steps, and leaves the clock alone. */
  leave(): void {
    this.#steer(() => this.#enter(0));
  }

  #steer(work: () => void): void {
    this.#isSteering = true;
    try {
      batch(work);
    } finally {
      this.#isSteering = false;
    }
  }

  #enter(number: number): void {
    this.view.showStep(number);
    this.isWaiting.value = false;
    this.playback.until = this.view.step && (this.view.step.time ?? 0);
  }

  #release(): void {
    this.playback.until = undefined;
    this.isWaiting.value = false;
  }

  #follow(): void {
    const { playback, number } = this;
    const hasJumped = playback.jumps !== this.#jumps;
    this.#jumps = playback.jumps;
    const { step } = this.view;
    if (!step) this.#release();
    if (!step || !playback.hasArrived) return;
    const { time = 0, pause = true } = step;
    const isAtTime = Math.abs(playback.now - time) < HAIR;
    if (!isAtTime && (hasJumped || (playback.until !== undefined && playback.now > time))) this.#findStep();
    else if (!isAtTime || playback.until === undefined || !playback.playing) return;
    else if (pause && this.waits && !this.isWaiting.value) {
      playback.setPlaying(false);
      this.isWaiting.value = true;
    } else if (number < this.count) {
      this.#enter(number + 1);
      const lead = leadOf(playback, number + 1);
      if (lead < playback.now - HAIR) playback.seek(lead);
      this.#jumps = playback.jumps;
    } else this.#release();
  }

  /** After a seek: the step that is on its way at this time, or else the last. */
  #findStep(): void {
    const { now, about } = this.playback;
    const isAhead = (number: number) => (about.steps[number - 1].time ?? 0) > now - HAIR;
    const stays = isAhead(this.number) && now > leadOf(this.playback, this.number);
    const found = stays ? this.number : about.steps.findIndex((_, index) => isAhead(index + 1)) + 1;
    this.#enter(found || this.count);
    if (!found) this.#release();
  }
}
