// The tool that drives a runner live, and the page events that it listens to.

import { effect, signal, untracked } from "@preact/signals";
import { SELECTED } from "../../../render/palette.ts";
import { toward } from "../../../render/pen.ts";
import type { Gesture } from "../../../render/pointers.ts";
import { runnersOf } from "../../../sim/runners.ts";
import type { Point } from "../../../sim/types.ts";
import { isTyping, targetOf } from "../../../ui/stage-keys.ts";
import { option, type Tool } from "../../../ui/tool.ts";
import { pick } from "../../common/picking.ts";
import { perEditor, type Stores } from "../../state/stores.ts";
import { bindings, mouseInput, wheelInput } from "./bindings.ts";
import { Driver } from "./driver.ts";
import { selectedRunner } from "./path-handles.ts";

/** Degrees for each count of the mouse at a sensitivity of 1, as the game's `m_yaw`. */
const DEGREES_A_COUNT = 0.022;

const autoStrafe = option({ label: "Auto-strafe", value: true });
const sensitivity = option({ label: "Sensitivity", value: 6, min: 0.5, max: 20, step: 0.5 });

/** The active tool's driver, for buttons on the screen. */
export const driverOf = perEditor(() => signal<Driver>());

/** Whether the mouse is locked, while this tool is active. */
export const mouseIsLocked = signal(false);
const isLocked = () => document.pointerLockElement !== null;

export async function lockMouse({ stage, playback, notices }: Stores): Promise<void> {
  const { element } = stage;
  element.focus({ preventScroll: true });
  try {
    await element.requestPointerLock();
    playback.setPlaying(true);
  } catch {
    notices.say({
      text: "The browser did not lock the mouse. If it was just released, try again in a moment.",
    });
  }
}

function listen(stores: Stores, driver: Driver, until: AbortSignal, aim: (stamp: number) => void): void {
  const { notices, layout } = stores;
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (event: DocumentEventMap[Type]) => void,
  ) =>
    // Capturing, so as to come before the editor's own keys.
    document.addEventListener(type, (event) => notices.attempt(() => handle(event)), {
      signal: until,
      capture: true,
      passive: false,
    });

  on("keydown", (event) => {
    const { code, ctrlKey, altKey, metaKey, timeStamp } = event;
    const isChord = metaKey || (ctrlKey && !bindings.uses("Control")) || (altKey && !bindings.uses("Alt"));
    const control = bindings.controlOf(code);
    if (!driver.runner() || layout.dialog.value || isChord || (!isLocked() && belongsToControl(event)))
      return;
    // With the mouse locked, a stray key must not change tools.
    if (control || (isLocked() && code.startsWith("Key"))) event.preventDefault();
    if (!control || event.repeat) return;
    driver.press(code, control, timeStamp);
    if (!control.startsWith("turn")) aim(timeStamp);
  });
  on("keyup", (event) => driver.release(event.code, event.timeStamp) && event.preventDefault());
  on("mousedown", (event) => {
    const control = bindings.controlOf(mouseInput(event));
    if (isLocked() && control) driver.press(mouseInput(event), control, event.timeStamp);
  });
  on("mouseup", (event) => driver.release(mouseInput(event), event.timeStamp) && event.preventDefault());
  on("wheel", (event) => {
    if (!isLocked()) return;
    event.preventDefault();
    const control = bindings.controlOf(wheelInput(event));
    if (control) driver.notch(control, event.timeStamp);
  });
  on("pointermove", (event) => {
    if (!isLocked()) return;
    const moves = event.getCoalescedEvents?.() ?? [];
    const degrees = DEGREES_A_COUNT * sensitivity.value;
    // Some browsers leave the movement out of coalesced events.
    const parts = moves.some((move) => move.movementX || move.movementY) ? moves : [event];
    for (const { movementX, movementY, timeStamp } of parts)
      if (movementX || movementY) driver.turn(-movementX * degrees, movementY * degrees, timeStamp);
  });
  on("pointerlockchange", () => {
    if (!isLocked()) driver.letGo();
    mouseIsLocked.value = isLocked();
  });
  addEventListener("blur", () => notices.attempt(() => driver.letGo()), { signal: until });
}

/** Whether the focused control has its own use for a key. */
function belongsToControl(event: KeyboardEvent): boolean {
  const operates = /^(Space|Enter|Arrow)/.test(event.code);
  return isTyping(event) || (operates && targetOf(event).matches("button, a, input, summary, [role=slider]"));
}

function start(stores: Stores): Gesture {
  const { stage, playback, doc, selection, notices } = stores;
  const driven = signal((selectedRunner(stores) ?? runnersOf(playback)[0])?.thing);
  const runner = () => runnersOf(playback).find((runner) => runner.thing === driven.value);
  const driver = new Driver(stage, runner, () => autoStrafe.value);
  driverOf(stores).value = driver;
  /** Where the pointer is, in pixels: the map moves under it. */
  let pointing: Point | undefined;
  const aim = (stamp: number) => {
    if (pointing && !isLocked()) driver.face(stage.camera.toMap(pointing, stage.size), stamp);
  };

  const listening = new AbortController();
  listen(stores, driver, listening.signal, aim);
  const stops = [
    stage.on("beforeFrame", (time) => {
      if (!notices.attempt(() => driver.beforeFrame(time))) driver.forget();
      driver.follow();
    }),
    playback.on("rewinding", () => notices.attempt(() => driver.letGo())),
    playback.on("happened", (events) => {
      if (events.some((event) => event.kind === "teleported" && event.thing === driven.value))
        driver.resetFacing();
    }),
    effect(() => {
      const wanted = (selectedRunner(stores) ?? runner() ?? runnersOf(playback)[0])?.thing;
      if (wanted === driven.value) return;
      untracked(() => notices.attempt(() => driver.letGo()));
      driver.resetFacing();
      driven.value = wanted;
    }),
  ];

  return {
    down(pointer) {
      const [under] = pick(stores, pointer).things ?? [];
      pointing = stage.camera.toScreen(pointer.at, stage.size);
      if (runnersOf(playback).some((runner) => runner.thing === under)) selection.select({ things: [under] });
      else if (!runner()) doc.edit({ "add-thing": { kind: "runner", at: doc.snap(pointer, false) } });
      else {
        driver.press("pointer", "forward", performance.now());
        aim(performance.now());
      }
      return true;
    },
    move(pointer) {
      pointing = stage.camera.toScreen(pointer.at, stage.size);
      aim(performance.now());
    },
    up: () => void driver.release("pointer", performance.now()),
    leave() {
      pointing = undefined;
    },
    cancel: () => driver.release("pointer", performance.now()),
    draw({ pen, world }) {
      const thing = world.thing(driven.value);
      if (!thing) return;
      const { at, angle, radius } = thing;
      const from = radius + 10 * pen.px;
      pen.arrow(toward(at, angle, from), toward(at, angle, from + 36 * pen.px), SELECTED, 1.5);
    },
    dispose() {
      listening.abort();
      for (const stop of stops) stop();
      driverOf(stores).value = undefined;
      mouseIsLocked.value = false;
      if (isLocked()) document.exitPointerLock();
      notices.attempt(() => driver.letGo());
    },
  };
}

export const driveTool: Tool<Stores> = {
  id: "drive",
  name: "Drive",
  key: "K",
  group: "Footsteps",
  hint: "Run toward the pointer with the keys, or by holding it down.",
  icon: "M12 3a6 6 0 0 0-6 6v6a6 6 0 0 0 12 0V9a6 6 0 0 0-6-6zM12 7v4",
  options: [autoStrafe, sensitivity],
  start,
};
