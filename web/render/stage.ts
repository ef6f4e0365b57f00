// The map on screen: one or two panes under one camera, and the animation loop that drives the playback.

import { effect, signal, untracked } from "@preact/signals";
import { Emitter } from "../sim/emitter.ts";
import type { Playback } from "../sim/playback.ts";
import type { PeakField, Point } from "../sim/types.ts";
import { type Area, Camera, type Fitted, grown, holds, type Size } from "./camera.ts";
import { contentArea, frameOf } from "./frame.ts";
import type { Theme } from "./palette.ts";
import { Pane } from "./pane.ts";
import { type Gesture, Pointers } from "./pointers.ts";
import type { Painter } from "./scene.ts";
import { Story } from "./story.ts";
import { ViewSettings } from "./view-settings.ts";

interface StageEvents {
  /** Just before each frame moves the playback on, with the frame's timestamp. */
  beforeFrame: number;
}

/** Milliseconds that the camera takes from one step's view to the next. */
const GLIDE = 500;

export class Stage extends Emitter<StageEvents> {
  readonly view: ViewSettings;
  readonly story: Story;
  readonly element = Object.assign(document.createElement("div"), { className: "panes" });
  readonly camera = new Camera();
  readonly panes: Pane[] = [];
  /** Drawn over every pane, in the order added. */
  readonly overlays = new Set<Painter>();
  /** The size of one pane. */
  size: Size = { width: 0, height: 0 };
  readonly theme = signal<Theme>("light");
  /** Drawn in place of the world's own flood. */
  readonly floodPreview = signal<Uint8Array>();
  /** For each pane: drawn in place of its world's own sound. */
  readonly fieldPreviews = signal<(PeakField | undefined)[]>([]);
  /** Each listener's peak before the last edit, for its meter. */
  earlierPeaks = new Map<number, number>();
  /** Where the pointer is on the map, if it is over that. */
  readonly hovered = signal<Point>();
  /** What the pointer does. Without one it pans. */
  gesture: Gesture | undefined;
  /** On somebody else's page, the wheel and one finger scroll the page. */
  isEmbedded = false;

  readonly #pointers = new Pointers(this);
  readonly #resizes = new ResizeObserver(([{ contentRect }]) => this.#resized(contentRect));
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #stops: (() => void)[];
  #request = 0;
  #lastFrame: number | undefined;
  #asleep = false;
  /** The area that the current step asks for. */
  #stepArea: Area | undefined;
  #glide: { from: Camera; began?: number } | undefined;

  constructor(readonly playback: Playback) {
    super();
    this.view = new ViewSettings(playback);
    this.story = new Story(this.view);
    this.#stops = [
      effect(() => {
        // Whatever is read here is drawn, or starts the animation.
        void [
          playback.about,
          playback.playing,
          this.view.saved,
          this.view.typedLabel.value,
          this.theme.value,
        ];
        untracked(() => this.#matchPanes());
      }),
      effect(() => {
        const area = this.view.step?.view?.area ?? undefined;
        untracked(() => this.#showStepArea(area));
      }),
      playback.on("moved", this.redraw),
      playback.on("opened", () => this.resetView()),
      playback.on("crashed", () => this.dispose()),
    ];
    this.#resizes.observe(this.panes[0].canvas);
    this.resetView();
  }

  /** Where the pointer is on the map, or the middle of the view if it is elsewhere. */
  get pointing(): Point {
    return this.hovered.value ?? this.camera.centre;
  }

  /** Asks for a frame. */
  readonly redraw = (): void => {
    if (!this.#asleep)
      this.#request ||= requestAnimationFrame((time) => this.playback.guard(() => this.#frame(time)));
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
    const area =
      this.#stepArea ??
      (this.isEmbedded ? (size: Size) => frameOf(this.panes[0], size) : this.playback.about.view.area);
    if (area) this.show(area, 0);
    else this.showAll();
  }

  showAll(): void {
    this.show((size) => contentArea(this.panes[0], size), this.isEmbedded ? 0 : 52);
  }

  show(area: Fitted, margin: number): void {
    this.camera.fit(area, this.size, margin);
    this.redraw();
  }

  /** A figure goes back to where it opened. The editor goes back to 0, since its author may want what came before. */
  restart(): void {
    this.playback.seek(this.isEmbedded ? this.playback.start : 0);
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

  #showStepArea(area: Area | undefined): void {
    const hasChanged = String(area) !== String(this.#stepArea);
    this.#stepArea = area;
    if (hasChanged) {
      const { centre, scale } = this.camera;
      const glides = this.size.width > 0 && !this.#reducedMotion.matches;
      this.#glide = glides ? { from: Object.assign(new Camera(), { centre, scale }) } : undefined;
      this.resetView();
    }
    this.redraw();
  }

  /** The camera to draw with, which during a glide is still on its way. */
  #shownCamera(): Camera {
    const glide = this.#glide;
    if (!glide) return this.camera;
    glide.began ??= performance.now();
    const share = Math.min(1, (performance.now() - glide.began) / GLIDE);
    if (share === 1) this.#glide = undefined;
    this.redraw();
    return glide.from.toward(this.camera, share * share * (3 - 2 * share));
  }

  #matchPanes(): void {
    const count = this.playback.about.panes.length;
    while (this.panes.length > count) this.panes.pop()?.canvas.remove();
    while (this.panes.length < count) {
      const pane = new Pane(this.view, this.panes.length);
      this.#pointers.watch(pane);
      this.panes.push(pane);
      this.element.append(pane.canvas);
    }
    this.redraw();
  }

  #resized({ width, height }: Size): void {
    const showsAll = () =>
      this.panes[0].geometry.area.every((corner) => holds(this.camera.area(this.size), corner));
    const showedAll = this.size.width > 0 && showsAll();
    this.size = { width, height };
    if (!this.camera.resized(this.size) && showedAll && !showsAll()) this.showAll();
    // At once, or the stretched old picture shows for a frame.
    if (!this.#asleep) this.playback.guard(() => this.#draw());
  }

  #frame(time: number): void {
    this.emit("beforeFrame", time);
    this.playback.advance((time - (this.#lastFrame ?? time)) / 1000);
    this.#request = 0;
    this.#lastFrame = this.playback.busy ? time : undefined;
    this.#draw();
    if (this.playback.busy) this.redraw();
  }

  #draw(): void {
    const look = {
      theme: this.theme.value,
      floodPreview: this.floodPreview.value,
      earlierPeaks: this.earlierPeaks,
      isAnimated: !this.#reducedMotion.matches,
      again: this.redraw,
    };
    const overlays: Painter[] = [...this.overlays, (scene) => this.gesture?.draw?.(scene)];
    const camera = this.#shownCamera();
    this.panes.forEach((pane, index) => {
      const fieldPreview = this.fieldPreviews.value[index];
      pane.draw(camera, this.size, devicePixelRatio, { ...look, fieldPreview }, overlays);
    });
  }
}
