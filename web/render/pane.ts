// Draws one world to one canvas, layer by layer.

import type { Camera, Size } from "./camera.ts";
import { effectLayer } from "./layers/effects.ts";
import { floorLayer } from "./layers/floors.ts";
import { forceLayer } from "./layers/forces.ts";
import { alarmLayer, patrolLayer } from "./layers/guards.ts";
import { highlightLayer, lineHighlightLayer } from "./layers/highlight.ts";
import { labelLayer } from "./layers/labels.ts";
import { meterLayer } from "./layers/meters.ts";
import { omittedFloorLayer, omittedMarkLayer } from "./layers/omitted.ts";
import { paintLayer, paintNameLayer } from "./layers/paint.ts";
import { routeLayer, surfaceLayer } from "./layers/runners.ts";
import { sideLayer } from "./layers/side.ts";
import { soundLayer } from "./layers/sound.ts";
import { thingLayer } from "./layers/things.ts";
import { visitLayer } from "./layers/visits.ts";
import { wallLayer } from "./layers/walls.ts";
import { wiringLayer } from "./layers/wiring.ts";
import { MapGeometry } from "./map-geometry.ts";
import { newSurface, Pen } from "./pen.ts";
import type { Painter, Scene } from "./scene.ts";
import type { ViewSettings } from "./view-settings.ts";
import { WorldView } from "./world-view.ts";

export type Look = Pick<
  Scene,
  "theme" | "isAnimated" | "floodPreview" | "fieldPreview" | "earlierPeaks" | "again" | "clock" | "isStill"
>;

export class Pane {
  readonly #ctx = newSurface();
  readonly canvas = this.#ctx.canvas;
  readonly world: WorldView;
  readonly #layers: Painter[] = [
    floorLayer(),
    surfaceLayer(),
    omittedFloorLayer,
    soundLayer(),
    forceLayer,
    paintLayer,
    lineHighlightLayer,
    wallLayer(),
    routeLayer,
    patrolLayer,
    sideLayer,
    highlightLayer,
    wiringLayer(this.canvas),
    effectLayer,
    paintNameLayer,
    thingLayer,
    omittedMarkLayer,
    alarmLayer,
    meterLayer,
    visitLayer,
    labelLayer,
  ];
  #read: { geometry: MapGeometry; revision: number } | undefined;

  constructor(
    readonly view: ViewSettings,
    readonly index: number,
  ) {
    this.world = new WorldView(view.playback, index);
  }

  get geometry(): MapGeometry {
    const { revision } = this.view.playback;
    if (this.#read?.revision !== revision)
      this.#read = {
        geometry: new MapGeometry(this.view.playback.simulation, this.index, this.#read?.geometry),
        revision,
      };
    return this.#read.geometry;
  }

  draw(camera: Camera, size: Size, ratio: number, look: Look, overlays: Iterable<Painter> = []): void {
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (!width || !height) return;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    this.world.refresh();
    const pen = new Pen(this.#ctx, camera.area(size), camera.scale, ratio, look.theme);
    const scene = {
      ...look,
      pen,
      playback: this.view.playback,
      view: this.view,
      pane: this.index,
      geometry: this.geometry,
      world: this.world,
    };
    for (const layer of [...this.#layers, ...overlays]) layer(scene);
  }
}
