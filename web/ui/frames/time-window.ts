// The stretch of time that the frame timeline shows.

import { signal } from "@preact/signals";

/** How many frames are in view. */
const FRAMES = { least: 8, closeUp: 20, usual: 400, most: 3000 };
/** How far across the window the playhead gets before the window moves along with it. */
const LEAD = 0.85;

export class TimeWindow {
  /** The length of a frame. All times are in seconds. */
  frame = 0.01;

  /** Counts the user's moves. Following the clock is not one, since that happens while rendering. */
  readonly #moves = signal(0);
  #start = 0;
  #frames = FRAMES.usual;
  #followed = 0;

  get start(): number {
    this.#moves.value;
    return this.#start;
  }

  get span(): number {
    return this.#frames * this.frame;
  }

  reset(): void {
    this.#frames = FRAMES.usual;
    this.pan(-this.start);
  }

  /** Keeps now in view as it moves. While it stands still, the window can be taken elsewhere. */
  follow(now: number, playing: boolean): void {
    if (now === this.#followed) return;
    this.#followed = now;
    const { span } = this;
    if (now < this.start)
      this.#start = Math.max(0, this.start - now > span / 4 ? now - span / 2 : now - this.frame);
    else if (playing) this.#start = Math.max(this.start, now - span * LEAD);
    else if (now > this.start + span * 1.25) this.#start = now - span * LEAD;
    else this.#start = Math.max(this.start, now - span);
  }

  pan(seconds: number): void {
    this.#start = Math.max(0, this.start + seconds);
    this.#moves.value++;
  }

  /** Zooms so that `about` stays where it is. */
  zoom(factor: number, about: number): void {
    const before = this.#frames;
    this.#frames = Math.min(FRAMES.most, Math.max(FRAMES.least, before / factor));
    this.pan((about - this.start) * (1 - this.#frames / before));
  }

  /** Centres a time, near enough to count frames. */
  closeUp(time: number): void {
    this.#frames = Math.min(this.#frames, FRAMES.closeUp);
    this.#followed = time;
    this.pan(time - this.span / 2 - this.start);
  }
}
