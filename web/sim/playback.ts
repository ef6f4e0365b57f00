// Plays one core: the clock, the view's settings, and word of what changed.

import { Signal } from "./emitter.ts";
import { isCrash } from "./errors.ts";
import type { About, Action, EventView, Layer, PlayerCore, Variant, View } from "./types.ts";

export const TIC = 1 / 35;

/** Milliseconds that one animation frame may spend on the simulation. */
const FRAME_BUDGET = 10;
/** Milliseconds within which catching up after an edit still feels instant. */
const INSTANT = 120;
/** Milliseconds past a budget that it may take to finish a moment, which can be drawn only when it is whole. */
const GRACE = 40;
/** The most events that are announced at once. */
const MOST_ANNOUNCED = 5000;
/** Milliseconds that catching up after an edit may be expected to take, before the clock starts again instead. */
const LONGEST_CATCH_UP = 5000;
/** Seconds of play that are always worth waiting for. */
const NEARLY_THERE = 3;
/** A longer gap between frames is a hidden tab or a stall, not time to make up. */
const LONGEST_FRAME = 0.1;
/** Milliseconds for which a stream of live actions goes unreported. */
const REPORT_EVERY = 250;

/** What is shown. It never affects what happens. */
export interface Viewing {
  layers: Layer[];
  /** The grid's z-level, or undefined for the loudest in each column. */
  zLevel: number | undefined;
  /** Whether the grid shows the loudest so far. */
  coverage: boolean;
}

export class Player<Core extends PlayerCore = PlayerCore> {
  /** The scenario, the view's settings or the transport changed. */
  readonly changed = new Signal();
  /** Another scenario is about to replace this one, which the core still holds. */
  readonly leaving = new Signal();
  /** Another scenario was opened. */
  readonly opened = new Signal();
  /** The world is at another time. */
  readonly moved = new Signal();
  /** Events of the first pane that have just been played through. Seeking passes over them in silence. */
  readonly happened = new Signal<EventView[]>();
  /** An action was recorded in the script. */
  readonly acted = new Signal();
  /** Steering or driving replaced controls that were recorded earlier. The text says which. */
  readonly replaced = new Signal<string>();
  /** An action turned off a loop of so many seconds. */
  readonly loopStopped = new Signal<number>();
  /** Catching up to this time after a change would have been slow, so the clock started again. */
  readonly restarted = new Signal<number>();
  /** Time is about to jump, so held controls should be let go where they are. */
  readonly jumping = new Signal();
  readonly crashed = new Signal<unknown>();

  about: About;
  viewing: Viewing = { layers: [], zLevel: undefined, coverage: false };
  playing = false;
  speed = 1;
  /** Seconds after which it starts again; 0 never does. */
  loop = 0;
  /** Seconds. */
  now = 0;
  /** Whether the simulation is too heavy to keep up with the clock. */
  slowed = false;
  /** The time that a seek of several frames is on its way to. */
  goingTo: number | undefined;
  /** Whether all that is due now has been done. A heavy moment takes several frames. */
  settled = true;
  /** Grows whenever the world is rebuilt. */
  revision = 0;
  /** Grows whenever time jumps, so that trails and afterglow can start afresh. */
  jumps = 0;

  /** The time asked for, finer than the core's clock. */
  #wanted = 0;
  #seeking = false;
  #behind = 0;
  #restUntil = 0;
  #announced = 0;
  #report: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly core: Core) {
    this.about = core.about();
  }

  /** Opens a scenario's JSON or a link. If that throws, the open scenario is untouched. */
  open(text: string): void {
    this.leaving.emit();
    this.core.open(text);
    this.begin();
  }

  /** Starts from the scenario that the core has just been given, after `leaving` was emitted. */
  begin(): void {
    clearTimeout(this.#report);
    this.#report = undefined;
    this.about = this.core.about();
    const { layers, z_level, coverage, repeat } = this.about.view;
    this.viewing = { layers, zLevel: z_level, coverage };
    this.loop = repeat;
    this.#behind = 0;
    this.revision++;
    this.#goTo(0);
    this.opened.emit();
    this.changed.emit();
  }

  /** Catches up after the core has rebuilt its world, or starts again if that would be slow. */
  rebuilt(): void {
    this.about = this.core.about();
    this.revision++;
    const [wanted, start] = [this.#wanted, performance.now()];
    this.#seeking = !this.#simulate(INSTANT);
    const left = wanted - this.now;
    const isSlow = left > NEARLY_THERE && (left / this.now) * (performance.now() - start) > LONGEST_CATCH_UP;
    if (isSlow) {
      this.#wanted = 0;
      this.#seeking = !this.#simulate(INSTANT);
    }
    this.#landed();
    this.#noteLoad(this.settled, 0);
    this.changed.emit();
    if (isSlow) this.restarted.emit(wanted);
  }

  compare(variant: Variant | undefined): void {
    this.core.compare(variant);
    this.rebuilt();
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.slowed = false;
    this.changed.emit();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed.emit();
  }

  setLoop(seconds: number): void {
    this.loop = seconds;
    this.changed.emit();
  }

  view(change: Partial<Viewing>): void {
    this.viewing = { ...this.viewing, ...change };
    this.changed.emit();
  }

  /** The view as a file holds it, but for the camera. */
  get currentView(): View {
    const { layers, zLevel, coverage } = this.viewing;
    return { layers, z_level: zLevel, coverage, compare: this.about.view.compare, repeat: this.loop };
  }

  applyView({ layers = this.viewing.layers, z_level, coverage = false, compare, repeat = 0 }: View): void {
    if (JSON.stringify(compare) !== JSON.stringify(this.about.view.compare)) this.compare(compare);
    this.loop = repeat;
    this.view({ layers, zLevel: z_level, coverage });
  }

  shows(layer: Layer): boolean {
    return this.viewing.layers.includes(layer);
  }

  show(layer: Layer, shown = true): void {
    const others = this.viewing.layers.filter((other) => other !== layer);
    this.view({ layers: shown ? [...others, layer] : others });
  }

  /** A long seek goes on over the next frames. */
  seek(seconds: number): void {
    this.jumping.emit();
    this.#goTo(seconds);
  }

  #goTo(seconds: number): void {
    this.#wanted = Math.max(0, seconds);
    this.#seeking = !this.#simulate(INSTANT);
    this.#landed();
    this.#noteLoad(this.settled, 0);
    this.#reportReplaced();
  }

  /** Pauses, and moves by whole tics. */
  step(tics: number): void {
    this.setPlaying(false);
    if (tics > 0) this.playTo((this.tic + tics) * TIC);
    else this.seek((Math.ceil(this.now / TIC - 1e-6) + tics) * TIC);
  }

  /** Plays on to a later time at once, announcing what happens on the way. False if it was too far. */
  playTo(seconds: number): boolean {
    this.#wanted = Math.max(this.#wanted, seconds);
    const arrived = this.#simulate(INSTANT);
    this.#announce();
    this.moved.emit();
    this.#reportReplaced();
    return arrived;
  }

  /** Does something now, and records it in the script. */
  act(action: Action): void {
    // During a long seek, now is where that ends.
    this.#record(action, this.#seeking ? this.#wanted : undefined);
    // Live input may have run ahead of the time that was asked for.
    this.#simulate(INSTANT, Math.max(this.#wanted, this.now));
    this.#reportActions();
  }

  /** The world's time so many seconds into the stretch that the next `advance` will play. */
  timeAfter(elapsed: number): number {
    return this.#wanted + Math.min(Math.max(0, elapsed), LONGEST_FRAME) * this.speed;
  }

  /** As `act`, for live input: just before `advance`, at a time from `timeAfter`. It is reported a little later. */
  actAt(seconds: number, action: Action): void {
    this.#simulate(FRAME_BUDGET, Math.max(seconds, this.now));
    this.#record(action);
    this.#report ??= setTimeout(() => this.guard(() => this.#reportActions()), REPORT_EVERY);
  }

  /** How many tics have run. */
  get tic(): number {
    return Math.floor(this.now / TIC + 1e-6);
  }

  /** Whether it has lately fallen behind, even if it is paused now. */
  get heavy(): boolean {
    return this.#behind > 0.2;
  }

  /** Whether it has arrived, and the grid can be read. */
  get steady(): boolean {
    return this.settled && !this.#seeking;
  }

  /** Whether `advance` has anything to do. */
  get busy(): boolean {
    return this.playing || !this.steady;
  }

  /** Called once per animation frame with the seconds since the last. */
  advance(elapsed: number): void {
    const start = performance.now();
    if (!this.busy || start < this.#restUntil) return;
    let keptUp = true;
    if (this.#seeking) {
      this.#seeking = !this.#simulate(FRAME_BUDGET * 3);
      keptUp = this.settled;
      this.#landed();
    } else if (this.playing && this.loop && this.now >= this.loop) {
      this.seek(0);
    } else {
      this.#wanted = Math.max(this.timeAfter(this.playing ? elapsed : 0), this.now);
      // A moment that took several frames is drawn before the next one begins.
      keptUp = this.#simulate(this.settled ? FRAME_BUDGET : 0);
      if (!keptUp) this.#wanted = this.now;
      this.#announce();
      this.moved.emit();
    }
    this.#noteLoad(keptUp, performance.now() - start);
    this.#reportReplaced();
  }

  /** Runs `work`; if the core panics in it, stops playing and says so. */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!isCrash(error)) throw error;
      this.playing = this.#seeking = false;
      this.settled = true;
      this.crashed.emit(error);
    }
  }

  #record(action: Action, seconds?: number): void {
    const { loop } = this;
    this.core.act(action, seconds, loop);
    // Starting again would replay the action at a moment when the reader is not expecting it.
    this.loop = 0;
    if (loop) this.loopStopped.emit(loop);
  }

  /** Whether it got to the time within the budget. */
  #simulate(milliseconds: number, seconds = this.#wanted): boolean {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      const arrived = this.core.seek(seconds);
      const time = performance.now();
      this.settled = this.core.is_settled();
      if (arrived || time > deadline + (this.settled ? 0 : GRACE)) {
        // A tic cannot be divided. After one that held the page up, the page gets as long again to itself.
        this.#restUntil = 2 * time - deadline - 2 * GRACE;
        this.now = this.core.now();
        return arrived;
      }
    }
  }

  #reportActions(replaced = this.core.take_replaced()): void {
    clearTimeout(this.#report);
    this.#report = undefined;
    this.about = this.core.about();
    this.#announce();
    this.moved.emit();
    this.acted.emit();
    this.changed.emit();
    if (replaced) this.replaced.emit(replaced);
  }

  /** Keys that stay down can replace a recorded stretch as the clock reaches it. */
  #reportReplaced(): void {
    const replaced = this.core.take_replaced();
    if (replaced) this.#reportActions(replaced);
  }

  #landed(): void {
    this.jumps++;
    // What happens at the very start is played, not passed over.
    this.#announced = this.now ? this.core.event_count(0) : 0;
    this.moved.emit();
  }

  #announce(): void {
    const [from, to] = [this.#announced, this.core.event_count(0)];
    this.#announced = to;
    if (to > from) this.happened.emit(this.core.events(0, Math.max(from, to - MOST_ANNOUNCED), to));
  }

  // Smoothed, so that one slow frame raises no alarm.
  #noteLoad(keptUp: boolean, milliseconds: number): void {
    const weight = Math.min(0.4, 0.05 + milliseconds / 1000);
    this.#behind += weight * ((keptUp ? 0 : 1) - this.#behind);
    const slowed = this.busy && (this.slowed ? this.heavy : this.#behind > 0.6);
    const goingTo = this.#seeking ? this.#wanted : undefined;
    if (slowed === this.slowed && goingTo === this.goingTo) return;
    this.slowed = slowed;
    this.goingTo = goingTo;
    this.changed.emit();
  }
}
