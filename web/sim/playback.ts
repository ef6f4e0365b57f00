// Plays a simulation: its clock, and the share of each animation frame that it may take.

import { batch, signal } from "@preact/signals";
import { Emitter } from "./emitter.ts";
import { isCrash } from "./errors.ts";
import type { About, Action, EventView, Simulation, Variant } from "./types.ts";

export const TIC = 1 / 35;

/** Milliseconds that one animation frame may spend on the simulation. */
const FRAME_BUDGET = 10;
/** Where drawing alone makes frames long, the simulation may take this share of one instead. */
const FRAME_SHARE = 0.6;
/** Milliseconds within which catching up after an edit still feels instant. */
const INSTANT = 120;
/** Milliseconds past a budget that it may take to complete a step, since only a complete one can be drawn. */
const GRACE = 40;
/** The most events that are announced at once. */
const MOST_ANNOUNCED = 5000;
/** If catching up after an edit is expected to take more milliseconds than this, playback restarts instead. */
const LONGEST_CATCH_UP = 5000;
/** Catching up is never abandoned with this many seconds of play left, or fewer. */
const NEARLY_THERE = 3;
/** Seconds. A longer gap between frames is a hidden tab or a stall, and is not made up. */
const LONGEST_FRAME = 0.1;
/** Milliseconds between reports of a stream of live actions. */
const REPORT_EVERY = 250;

export interface PlaybackEvents {
  /** Another scenario is about to replace this one, which the simulation still holds. */
  leaving: undefined;
  /** Another scenario was opened. */
  opened: undefined;
  /** Time is about to go back, so held controls should be released at the current time. */
  rewinding: undefined;
  /** The world is at another time. */
  moved: undefined;
  /** The first pane's events that have just been played through. A seek announces none. */
  happened: EventView[];
  /** An action was recorded in the script. */
  acted: undefined;
  /** Steering or driving replaced controls that were recorded earlier. The text says which. */
  replaced: string;
  /** An action turned off a loop of so many seconds. */
  loopStopped: number;
  /** Catching up to this time after a change would have been slow, so the clock started again. */
  restarted: number;
  crashed: unknown;
}

/** What records actions. The editor's makes each an undo step, which remembers the loop that it stopped. */
export interface Recorder {
  act(action: Action, seconds: number | undefined, stoppedLoop: number): void;
}

/** Reading a getter subscribes a component or an effect to it. `now` changes every frame, so it has an event. */
export class Playback extends Emitter<PlaybackEvents> {
  /** Seconds. */
  now = 0;
  /** A time that playing does not pass, and before which it does not loop. */
  until: number | undefined;

  readonly #simulation: Simulation;
  readonly #recorder: Recorder;
  readonly #about;
  readonly #playing = signal(false);
  readonly #speed = signal(1);
  readonly #loop = signal(0);
  readonly #slowed = signal(false);
  readonly #goingTo = signal<number>();
  readonly #revision = signal(0);
  readonly #jumps = signal(0);

  /** The time asked for, finer than the simulation's clock. */
  #wanted = 0;
  #seeking = false;
  /** A heavy step takes several frames, and until it is complete the grid has only some of its levels. */
  #isStepComplete = true;
  /** The share of recent frames that did not keep up. */
  #behind = 0;
  #restUntil = 0;
  #announced = 0;
  #report: ReturnType<typeof setTimeout> | undefined;

  constructor(simulation: Simulation, recorder: Recorder = simulation) {
    super();
    this.#simulation = simulation;
    this.#recorder = recorder;
    this.#about = signal(simulation.about(0));
  }

  /** Reading it subscribes to every change of the scenario. */
  get simulation(): Simulation {
    this.#about.value;
    return this.#simulation;
  }

  get about(): About {
    return this.#about.value;
  }

  get playing(): boolean {
    return this.#playing.value;
  }

  get speed(): number {
    return this.#speed.value;
  }

  /** Seconds after which it starts again; 0 never does. */
  get loop(): number {
    return this.#loop.value;
  }

  /** The time that the scenario opens at and loops from. */
  get start(): number {
    const { start } = this.about.view;
    return this.loop && start >= this.loop ? 0 : start;
  }

  /** Whether the simulation is too heavy to keep up with the clock. */
  get slowed(): boolean {
    return this.#slowed.value;
  }

  /** The target time of a seek that is taking several frames. */
  get goingTo(): number | undefined {
    return this.#goingTo.value;
  }

  /** Grows whenever the world is rebuilt. */
  get revision(): number {
    return this.#revision.value;
  }

  /** Grows whenever time jumps, so that trails and afterglow can start afresh. */
  get jumps(): number {
    return this.#jumps.value;
  }

  /** How many tics have run. */
  get tic(): number {
    return Math.floor(this.now / TIC + 1e-6);
  }

  /** Whether it has lately fallen behind, even if it is paused now. */
  get heavy(): boolean {
    return this.#behind > 0.2;
  }

  /** Whether it has reached the time that was asked for, with nothing left to do. */
  get hasArrived(): boolean {
    return this.#isStepComplete && !this.#seeking;
  }

  /** Whether `advance` has anything to do. */
  get busy(): boolean {
    return this.playing || !this.hasArrived;
  }

  /** A listener that crashes the simulation stops it, as a frame would. */
  override on<Type extends keyof PlaybackEvents>(
    type: Type,
    listener: (detail: PlaybackEvents[Type]) => void,
  ) {
    return super.on(type, type === "crashed" ? listener : (detail) => this.guard(() => listener(detail)));
  }

  /** Calls `read` if the grid's levels can be read now. Otherwise the caller keeps what it last read. */
  readGrid<Result>(read: () => Result): Result | undefined {
    return this.#isStepComplete ? read() : undefined;
  }

  /** Opens a scenario's JSON or a link. If that throws, the open scenario is untouched. */
  open(text: string): void {
    this.openWith(() => this.#simulation.open(text));
  }

  /** As `open`, where `replace` gives the simulation its new scenario. */
  openWith(replace: () => void): void {
    this.emit("leaving");
    replace();
    clearTimeout(this.#report);
    this.#report = undefined;
    this.#behind = 0;
    batch(() => {
      this.#noteRebuilt();
      this.#loop.value = this.about.view.repeat;
      this.#goTo(this.start);
      this.emit("opened");
    });
  }

  /** Catches up after the world has been rebuilt, or starts again if that would be slow. */
  rebuilt(): void {
    batch(() => {
      this.#noteRebuilt();
      const [wanted, start] = [this.#wanted, performance.now()];
      this.#seeking = !this.#simulate(INSTANT);
      const left = wanted - this.now;
      if (left > NEARLY_THERE && (left / this.now) * (performance.now() - start) > LONGEST_CATCH_UP) {
        this.#goTo(0);
        this.emit("restarted", wanted);
      } else this.#landed();
    });
  }

  /** Catches up with a preview of an edit. That is no jump, so trails and afterglow carry on. */
  previewed(): void {
    batch(() => {
      this.#noteRebuilt();
      this.#seeking = !this.#simulate(INSTANT);
      this.#announced = this.#simulation.event_count(0);
    });
    this.emit("moved");
  }

  compare(variant: Variant | undefined): void {
    this.#simulation.compare(variant);
    this.rebuilt();
  }

  setPlaying(playing: boolean): void {
    this.#playing.value = playing;
    this.#slowed.value = false;
  }

  setSpeed(speed: number): void {
    this.#speed.value = speed;
  }

  setLoop(seconds: number): void {
    this.#loop.value = seconds;
  }

  /** A long seek goes on over the next frames. */
  seek(seconds: number): void {
    if (seconds < this.now) this.emit("rewinding");
    this.#goTo(seconds);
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
    this.#reportReplaced();
    return arrived;
  }

  /** Does something now, and records it in the script. */
  act(action: Action): void {
    // During a long seek, the action is recorded at the seek's target time.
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

  /** Called once per animation frame with the seconds since the last. */
  advance(elapsed: number): void {
    const start = performance.now();
    if (!this.busy || start < this.#restUntil) return;
    let keptUp = true;
    if (this.#seeking) {
      this.#seeking = !this.#simulate(FRAME_BUDGET * 3);
      keptUp = this.#isStepComplete;
      this.#noteJump();
    } else if (this.playing && this.until === undefined && this.loop && this.now >= this.loop) {
      this.seek(this.start);
    } else {
      const due = Math.min(this.timeAfter(this.playing ? elapsed : 0), this.until ?? Infinity);
      this.#wanted = Math.max(due, this.now);
      const budget = Math.max(FRAME_BUDGET, FRAME_SHARE * 1000 * Math.min(elapsed, LONGEST_FRAME));
      // A step that took several frames is drawn before the next one begins.
      keptUp = this.#simulate(this.#isStepComplete ? budget : 0);
      if (!keptUp) this.#wanted = this.now;
      this.#announce();
    }
    this.#noteLoad(keptUp, performance.now() - start);
    this.#reportReplaced();
  }

  /** Runs `work`. If the simulation panics in it, stops playing and emits "crashed". */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!isCrash(error)) throw error;
      this.#seeking = false;
      this.#isStepComplete = true;
      this.emit("crashed", error);
      this.#playing.value = false;
    }
  }

  #record(action: Action, seconds?: number): void {
    const { loop } = this;
    this.#recorder.act(action, seconds, loop);
    // Starting again would replay the action at a moment when the reader is not expecting it.
    this.setLoop(0);
    if (loop) this.emit("loopStopped", loop);
  }

  #goTo(seconds: number): void {
    this.#wanted = Math.max(0, seconds);
    this.#seeking = !this.#simulate(INSTANT);
    this.#landed();
  }

  /** Whether it got to the time within the budget. */
  #simulate(milliseconds: number, seconds = this.#wanted): boolean {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      const arrived = this.#simulation.advance_toward(seconds);
      const time = performance.now();
      this.#isStepComplete = this.#simulation.is_step_complete();
      if (arrived || time > deadline + (this.#isStepComplete ? 0 : GRACE)) {
        // A tic cannot be divided. After one that blocked the page, wait as long again so that the page can respond.
        this.#restUntil = 2 * time - deadline - 2 * GRACE;
        this.now = this.#simulation.now();
        return arrived;
      }
    }
  }

  #noteRebuilt(): void {
    this.#about.value = this.#simulation.about(0);
    this.#revision.value++;
  }

  #reportActions(replaced = this.#simulation.take_replaced()): void {
    clearTimeout(this.#report);
    this.#report = undefined;
    this.#about.value = this.#simulation.about(0);
    this.#announce();
    this.emit("acted");
    if (replaced) this.emit("replaced", replaced);
  }

  /** Keys that stay down can replace a recorded stretch as the clock reaches it. */
  #reportReplaced(): void {
    const replaced = this.#simulation.take_replaced();
    if (replaced) this.#reportActions(replaced);
  }

  #landed(): void {
    this.#noteJump();
    this.#noteLoad(this.#isStepComplete, 0);
  }

  #noteJump(): void {
    // The events at time 0 are announced when playing starts.
    this.#announced = this.now ? this.#simulation.event_count(0) : 0;
    this.#jumps.value++;
    this.emit("moved");
  }

  #announce(): void {
    const [from, to] = [this.#announced, this.#simulation.event_count(0)];
    this.#announced = to;
    if (to > from) this.emit("happened", this.#simulation.events(0, Math.max(from, to - MOST_ANNOUNCED), to));
    this.emit("moved");
  }

  // Smoothed, so that one slow frame does not show the warning.
  #noteLoad(keptUp: boolean, milliseconds: number): void {
    const weight = Math.min(0.4, 0.05 + milliseconds / 1000);
    this.#behind += weight * ((keptUp ? 0 : 1) - this.#behind);
    this.#slowed.value = this.busy && (this.slowed ? this.heavy : this.#behind > 0.6);
    this.#goingTo.value = this.#seeking ? this.#wanted : undefined;
  }
}
