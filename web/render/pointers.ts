// Turns mouse, pen and touch input into panning, zooming and the current tool's gesture.

import type { Point } from "../sim/types.ts";
import { distance } from "./camera.ts";
import type { Pane } from "./pane.ts";
import type { Painter } from "./scene.ts";
import type { Stage } from "./stage.ts";

export interface Pointer {
  at: Point;
  pane: number;
  shift: boolean;
  /** Held to place things off the snapping grid. */
  alt: boolean;
  /** Whether it has moved since it was pressed. */
  dragged: boolean;
  /** How near something must be to count as pointed at, in map units. */
  reach: number;
}

/** A tool's state machine. */
export interface Gesture {
  /** Returns false to leave a drag to panning; a click still arrives. */
  down?(pointer: Pointer): boolean | undefined;
  /** A press that was left to panning has stayed still for a while. From then on it is the tool's. */
  hold?(pointer: Pointer): void;
  move?(pointer: Pointer): void;
  up?(pointer: Pointer): void;
  leave?(): void;
  /** Returns whether there was anything to abandon. */
  cancel?(): boolean;
  /** Enter, or a double click. */
  finish?(): void;
  /** A key went down or up. Returns whether the tool took it. */
  key?(event: KeyboardEvent): boolean;
  /** The tool is put down. */
  dispose?(): void;
  draw?: Painter;
}

/** Pixels that a press may wander and still be a click. */
const SLOP = 4;
/** Milliseconds after which a press that has not moved is a hold. */
const HOLD_TIME = 350;

export class Pointers {
  #holdTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #pressed = new Map<number, Point>();
  #press: { from: Point; mode: "tool" | "click-or-pan" | "pan"; dragged: boolean } | undefined;

  constructor(readonly stage: Stage) {}

  watch(pane: Pane): void {
    const { canvas } = pane;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ) =>
      canvas.addEventListener(type, (event) => this.stage.playback.guard(() => handle(event)), {
        passive: false,
      });
    on("pointerdown", (event) => this.#down(event, pane));
    on("pointermove", (event) => this.#move(event, pane));
    on("pointerup", (event) => this.#up(event, pane));
    on("pointercancel", (event) => {
      this.#pressed.delete(event.pointerId);
      this.stage.cancel();
    });
    on("pointerleave", () => {
      this.stage.hovered.value = undefined;
      this.stage.gesture?.leave?.();
      this.stage.redraw();
    });
    on("dblclick", () => this.stage.gesture?.finish?.());
    on("contextmenu", (event) => this.stage.isEmbedded || event.preventDefault());
    on("wheel", (event) => this.#wheel(event));
  }

  cancel(): boolean {
    if (this.#press) this.#press.mode = "pan";
    return this.stage.gesture?.cancel?.() ?? false;
  }

  #down(event: PointerEvent, pane: Pane): void {
    if (document.pointerLockElement) return;
    pane.canvas.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, placeOf(event));
    if (this.#pressed.size > 1) {
      this.cancel();
      return;
    }
    this.#press = { from: placeOf(event), mode: "pan", dragged: false };
    const { gesture } = this.stage;
    if (event.button !== 0 || !gesture) return;
    const [press, pointer] = [this.#press, this.#pointer(event, pane)];
    press.mode = gesture.down && gesture.down(pointer) !== false ? "tool" : "click-or-pan";
    clearTimeout(this.#holdTimer);
    this.#holdTimer = setTimeout(() => {
      if (!gesture.hold || this.#press !== press || press.dragged || press.mode !== "click-or-pan") return;
      press.mode = "tool";
      this.stage.playback.guard(() => gesture.hold?.(pointer));
    }, HOLD_TIME);
    this.stage.redraw();
  }

  #move(event: PointerEvent, pane: Pane): void {
    const place = placeOf(event);
    const last = this.#pressed.get(event.pointerId);
    const press = this.#press;
    if (press && last) {
      press.dragged ||= distance(press.from, place) > SLOP;
      if (!press.dragged) return;
      this.#pressed.set(event.pointerId, place);
      if (press.mode !== "tool") {
        this.#drag(event.pointerId, last, place);
        return;
      }
    }
    const pointer = this.#pointer(event, pane);
    this.stage.hovered.value = pointer.at;
    this.stage.gesture?.move?.(pointer);
    this.stage.redraw();
  }

  #drag(id: number, from: Point, to: Point): void {
    const { stage } = this;
    const other = [...this.#pressed].find(([otherId]) => otherId !== id)?.[1];
    const share = other ? 0.5 : 1;
    stage.pan((to[0] - from[0]) * share, (to[1] - from[1]) * share);
    if (!other) return;
    const middle = stage.camera.toMap([(to[0] + other[0]) / 2, (to[1] + other[1]) / 2], stage.size);
    stage.zoom(distance(to, other) / Math.max(1, distance(from, other)), middle);
  }

  #up(event: PointerEvent, pane: Pane): void {
    const press = this.#press;
    if (!this.#pressed.delete(event.pointerId) || !press) return;
    const pointer = this.#pointer(event, pane);
    if (!this.#pressed.size) this.#press = undefined;
    if (press.mode === "tool" || (press.mode === "click-or-pan" && !press.dragged))
      this.stage.gesture?.up?.(pointer);
    this.stage.redraw();
  }

  #wheel(event: WheelEvent): void {
    const { stage } = this;
    // A pinch on a touchpad arrives as a wheel with Ctrl held.
    const pinch = event.ctrlKey || event.metaKey;
    if (document.pointerLockElement || (stage.isEmbedded && !pinch)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const step = Math.max(-0.25, Math.min(0.25, pixels * (pinch ? 0.01 : 0.002)));
    stage.zoom(Math.exp(-step), stage.camera.toMap(placeOf(event), stage.size));
  }

  #pointer(event: PointerEvent, pane: Pane): Pointer {
    const { camera, size } = this.stage;
    return {
      at: camera.toMap(placeOf(event), size),
      pane: pane.index,
      shift: event.shiftKey,
      alt: event.altKey,
      dragged: this.#press?.dragged ?? false,
      reach: (event.pointerType === "touch" ? 16 : 8) / camera.scale,
    };
  }
}

function placeOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}
