// Turns timestamped input into `drive` actions, each in the runner's frame in which it happened.

import { angleTo } from "../../../render/camera.ts";
import type { Stage } from "../../../render/stage.ts";
import type { Playback } from "../../../sim/playback.ts";
import { frameAt } from "../../../sim/runners.ts";
import type { Drive, Point, RunnerView } from "../../../sim/types.ts";
import type { Control } from "./bindings.ts";

/**
 * Every input is delayed by this many milliseconds, so that one which reaches the page just after an animation frame
 * can still go into the runner's frame for its timestamp.
 */
const INPUT_DELAY = 5;
/** Degrees a second for the turning keys, as the game's `cl_yawspeed`. */
const TURN_SPEED = 210;
const MOST_PITCH = 89;

interface Input {
  /** On the clock of `performance.now`. */
  stamp: number;
  drive: Drive;
  onlyTurns: boolean;
}

export class Driver {
  /** What is held down, by the input that holds it. */
  readonly #held = new Map<string, Control>();
  #queue: Input[] = [];
  #yaw: number | undefined;
  #pitch = 0;
  #jumps = -1;
  #lastFrame: number | undefined;
  #following = false;
  /** The playback's revision at the last press. */
  #begunAt = -1;

  constructor(
    readonly stage: Stage,
    readonly runner: () => RunnerView | undefined,
    readonly autoStrafe: () => boolean,
  ) {}

  get playback(): Playback {
    return this.stage.playback;
  }

  /** Where the runner is. */
  get at(): Point | undefined {
    const { world } = this.stage.panes[0];
    world.refresh();
    return world.thing(this.runner()?.thing)?.at;
  }

  press(input: string, control: Control, stamp: number): void {
    if (this.#held.has(input)) return;
    this.#held.set(input, control);
    if (!this.#isDriving()) return;
    this.#begin();
    this.#send(stamp);
  }

  /** Returns whether it was held. */
  release(input: string, stamp: number): boolean {
    const wasDriving = this.#isDriving();
    const wasHeld = this.#held.delete(input);
    if (wasHeld && wasDriving) this.#send(stamp);
    return wasHeld;
  }

  /** One notch of the wheel. */
  notch(control: Control, stamp: number): void {
    this.#begin();
    if (control === "jump") this.#send(stamp, { scroll_jump: true });
    else if (control === "duck") this.#send(stamp, { scroll_duck: true });
  }

  /** Degrees to the left, and down. */
  turn(left: number, down: number, stamp: number): void {
    if (!this.playback.playing) return;
    this.#yaw = this.#facing() + left;
    this.#pitch = Math.max(-MOST_PITCH, Math.min(MOST_PITCH, this.#pitch + down));
    this.#send(stamp, {}, true);
  }

  /** Faces a place. Only a moving runner is turned, so that moving the pointer to a button records nothing. */
  face(place: Point, stamp: number): void {
    const { at } = this;
    if (!at || !this.#isDriving()) return;
    const bearing = (angleTo(at, place) * 180) / Math.PI;
    this.turn(bearing - this.#facing(), 0, stamp);
  }

  /** Releases every control, and records that at once. */
  letGo(): void {
    this.#following = false;
    const wasDriving = this.#isDriving();
    this.#held.clear();
    if (wasDriving) this.#send(0);
    const last = this.#queue.splice(0).at(-1);
    // After an undo or in another scenario, the held controls belong to a run that no longer exists.
    if (last && this.runner() && this.#begunAt === this.playback.revision)
      this.playback.act({ drive: last.drive });
  }

  /** Drops held and queued inputs, as when the script is full. */
  forget(): void {
    this.#held.clear();
    this.#queue = [];
    this.#following = false;
  }

  /** Resets the view to the runner's own facing, as after a teleport. */
  resetFacing(): void {
    this.#yaw = undefined;
  }

  /** Records the inputs that fall before this animation frame. */
  beforeFrame(time: number): void {
    const { playback } = this;
    const last = this.#lastFrame ?? time;
    this.#lastFrame = playback.playing ? time : undefined;
    const runner = this.runner();
    if (!runner) return;

    const later = this.#queue.findIndex(({ stamp }) => playback.playing && stamp + INPUT_DELAY > time);
    const due = this.#queue.splice(0, later < 0 ? Infinity : later);
    const times = due.map(({ stamp }) =>
      playback.playing ? playback.timeAfter((stamp + INPUT_DELAY - last) / 1000) : playback.now,
    );
    due.forEach(({ drive, onlyTurns }, index) => {
      // Of the turns within one frame only the last matters.
      const overtaken =
        index + 1 < due.length && frameAt(runner, times[index + 1]) === frameAt(runner, times[index]);
      if (!(onlyTurns && overtaken)) playback.actAt(times[index], { drive });
    });

    const turning = this.#axis("turnLeft", "turnRight");
    if (turning)
      this.turn(
        turning * TURN_SPEED * (playback.timeAfter((time - last) / 1000) - playback.timeAfter(0)),
        0,
        time,
      );
  }

  /** Keeps the runner in the middle of the view. It trails a little, which also smooths a teleport. */
  follow(): void {
    const at = this.#following && this.playback.playing ? this.at : undefined;
    if (!at) return;
    const { camera } = this.stage;
    camera.pan(
      (camera.centre[0] - at[0]) * camera.scale * 0.2,
      (at[1] - camera.centre[1]) * camera.scale * 0.2,
    );
  }

  #begin(): void {
    this.#following = true;
    this.#begunAt = this.playback.revision;
    if (!this.playback.playing) this.playback.setPlaying(true);
  }

  #facing(): number {
    if (this.#jumps !== this.playback.jumps) this.#yaw = undefined;
    this.#jumps = this.playback.jumps;
    const thing = () => this.stage.panes[0].world.thing(this.runner()?.thing);
    return this.#yaw ?? ((thing()?.angle ?? 0) * 180) / Math.PI;
  }

  /** The walk key only changes the speed, and as Shift it is part of other shortcuts. */
  #isDriving(): boolean {
    return [...this.#held.values()].some((control) => control !== "walk");
  }

  #holds(control: Control): boolean {
    return [...this.#held.values()].includes(control);
  }

  #axis(plus: Control, minus: Control): number {
    return Number(this.#holds(plus)) - Number(this.#holds(minus));
  }

  #send(stamp: number, more: Drive = {}, onlyTurns = false): void {
    const thing = this.runner()?.thing;
    if (thing === undefined) return;
    const hundredths = (degrees: number) => Math.round((degrees % 360) * 100) / 100;
    const drive: Drive = {
      thing,
      forward: this.#axis("forward", "back"),
      side: this.#axis("right", "left"),
      walk: this.#holds("walk") && this.#isDriving(),
      duck: this.#holds("duck"),
      jump: this.#holds("jump"),
      auto_strafe: this.autoStrafe(),
      ...(onlyTurns && { yaw: hundredths(this.#facing()), pitch: hundredths(this.#pitch) }),
      ...more,
    };
    // A queued turn may be dropped in favour of this later input, so copy its yaw and pitch.
    const before = this.#queue.at(-1);
    if (before?.onlyTurns && !onlyTurns)
      Object.assign(drive, { yaw: before.drive.yaw, pitch: before.drive.pitch });
    this.#queue.push({ stamp: Math.max(stamp, before?.stamp ?? 0), drive, onlyTurns });
    this.stage.redraw();
  }
}
