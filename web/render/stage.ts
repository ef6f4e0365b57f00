// The map on screen: one or two panes under one camera, and the animation loop that drives the player.

import { Signal } from "../sim/emitter.ts";
import type { Player } from "../sim/playback.ts";
import type { Point } from "../sim/types.ts";
import { type Area, Camera, grown, type Size } from "./camera.ts";
import type { Theme } from "./palette.ts";
import { Pane } from "./pane.ts";
import { type Gesture, Pointers } from "./pointers.ts";
import type { Painter } from "./scene.ts";

export class Stage {
  readonly element = Object.assign(document.createElement("div"), { className: "panes" });
  readonly camera = new Camera();
  readonly panes: Pane[] = [];
  /** Drawn over every pane, in the order added. */
  readonly overlays = new Set<Painter>();
  /** Just before each frame moves the player on, with the frame's timestamp. */
  readonly beforeFrame = new Signal<number>();
  /** The size of one pane. */
  size: Size = { width: 0, height: 0 };
  theme: Theme = "light";
  floodPreview: Uint8Array | undefined;
  /** What the pointer does. Without one it pans. */
  gesture: Gesture | undefined;
  /** On somebody else's page, the wheel and one finger scroll the page. */
  guest = false;

  readonly #pointers = new Pointers(this);
  readonly #resizes = new ResizeObserver(([{ contentRect }]) => this.#resized(contentRect));
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #stops: (() => void)[];
  #request = 0;
  #lastFrame: number | undefined;
  #asleep = false;

  constructor(readonly player: Player) {
    this.#stops = [
      player.changed.listen(() => this.#matchPanes()),
      player.moved.listen(this.redraw),
      player.opened.listen(() => this.resetView()),
      player.crashed.listen(() => this.dispose()),
    ];
    this.#matchPanes();
    this.#resizes.observe(this.panes[0].canvas);
    this.resetView();
  }

  /** Where the pointer is on the map, or the middle of the view if it is elsewhere. */
  get pointing(): Point {
    return this.#pointers.over ?? this.camera.centre;
  }

  /** Asks for a frame. */
  readonly redraw = (): void => {
    if (!this.#asleep)
      this.#request ||= requestAnimationFrame((time) => this.player.guard(() => this.#frame(time)));
  };

  /** Stops or resumes the loop, as for a figure that is off screen. */
  sleep(asleep: boolean): void {
    this.#asleep = asleep;
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#lastFrame = undefined;
    this.redraw();
  }

  dispose(): void {
    this.sleep(true);
    this.#resizes.disconnect();
    for (const stop of this.#stops) stop();
  }

  /** Shows what the scenario asks for, or the whole map. */
  resetView(): void {
    const { area } = this.player.about.view;
    if (area) this.show(area, 0);
    else this.showAll();
  }

  showAll(): void {
    this.show(grown(this.panes[0].plan.area, 16), this.guest ? 10 : 52);
  }

  show(area: Area, margin: number): void {
    this.camera.fit(area, this.size, margin);
    this.redraw();
  }

  /** Brings an area to the middle, with its surroundings. */
  zoomTo(area: Area): void {
    this.show(grown(area, 256), 24);
  }

  zoom(factor: number, about?: Point): void {
    this.camera.zoom(factor, about);
    this.redraw();
  }

  pan(pixelsRight: number, pixelsDown: number): void {
    this.camera.pan(pixelsRight, pixelsDown);
    this.redraw();
  }

  /** Abandons the gesture under way. Returns whether there was one. */
  cancel(): boolean {
    this.redraw();
    return this.#pointers.cancel();
  }

  #matchPanes(): void {
    const count = this.player.about.panes.length;
    while (this.panes.length > count) this.panes.pop()?.canvas.remove();
    while (this.panes.length < count) {
      const pane = new Pane(this.player, this.panes.length);
      this.#pointers.watch(pane);
      this.panes.push(pane);
      this.element.append(pane.canvas);
    }
    this.redraw();
  }

  #resized({ width, height }: Size): void {
    this.size = { width, height };
    this.camera.resized(this.size);
    // At once, or the stretched old picture shows for a frame.
    if (!this.#asleep) this.player.guard(() => this.#draw());
  }

  #frame(time: number): void {
    this.beforeFrame.emit(time);
    this.player.advance((time - (this.#lastFrame ?? time)) / 1000);
    this.#request = 0;
    this.#lastFrame = this.player.busy ? time : undefined;
    this.#draw();
    if (this.player.busy) this.redraw();
  }

  #draw(): void {
    const { theme, floodPreview } = this;
    const look = { theme, floodPreview, lively: !this.#reducedMotion.matches, again: this.redraw };
    const overlays: Painter[] = [...this.overlays, (scene) => this.gesture?.draw?.(scene)];
    for (const pane of this.panes) pane.draw(this.camera, this.size, devicePixelRatio, look, overlays);
  }
}
