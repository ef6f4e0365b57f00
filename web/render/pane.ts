// Draws one world to one canvas, layer by layer.

import type { Player } from "../sim/playback.ts";
import type { Camera, Size } from "./camera.ts";
import { effectLayer, labelLayer } from "./layers/effects.ts";
import { floorLayer } from "./layers/floors.ts";
import { forceLayer } from "./layers/forces.ts";
import { paintLayer } from "./layers/paint.ts";
import { routeLayer, surfaceLayer } from "./layers/runners.ts";
import { soundLayer } from "./layers/sound.ts";
import { thingLayer } from "./layers/things.ts";
import { wallLayer } from "./layers/walls.ts";
import { Plan } from "./map-geometry.ts";
import { newSurface, Pen } from "./pen.ts";
import type { Painter, Scene } from "./scene.ts";
import { Moment } from "./world-view.ts";

export type Look = Pick<Scene, "theme" | "lively" | "floodPreview" | "again" | "clock">;

export class Pane {
  readonly #ctx = newSurface();
  readonly canvas = this.#ctx.canvas;
  readonly moment: Moment;
  readonly #layers: Painter[] = [
    floorLayer(),
    surfaceLayer(),
    soundLayer(),
    forceLayer,
    paintLayer,
    wallLayer(),
    routeLayer,
    effectLayer,
    thingLayer,
    labelLayer,
  ];
  #planned: { plan: Plan; revision: number } | undefined;

  constructor(
    readonly player: Player,
    readonly index: number,
  ) {
    this.moment = new Moment(player, index);
  }

  get plan(): Plan {
    const { core, revision } = this.player;
    if (this.#planned?.revision !== revision) this.#planned = { plan: new Plan(core, this.index), revision };
    return this.#planned.plan;
  }

  draw(camera: Camera, size: Size, ratio: number, look: Look, overlays: Iterable<Painter> = []): void {
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (!width || !height) return;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    this.moment.refresh();
    const pen = new Pen(this.#ctx, camera.area(size), camera.scale, ratio);
    const scene = {
      ...look,
      pen,
      player: this.player,
      pane: this.index,
      plan: this.plan,
      moment: this.moment,
    };
    for (const layer of [...this.#layers, ...overlays]) layer(scene);
  }
}
