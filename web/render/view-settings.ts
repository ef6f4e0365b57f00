// What is shown of a world. None of it affects what happens.

import { batch, signal } from "@preact/signals";
import type { Playback } from "../sim/playback.ts";
import type { Layer, View } from "../sim/types.ts";

export class ViewSettings {
  readonly layers = signal<Layer[]>([]);
  /** The grid's z-level, or undefined for the loudest in each column. */
  readonly zLevel = signal<number>();
  /** Whether the grid shows the loudest so far. */
  readonly coverage = signal(false);
  /** Whether the small 3D view is open. */
  readonly showsCubes = signal(false);

  /** Each scenario that is opened brings its own. */
  constructor(readonly playback: Playback) {
    this.apply(playback.about.view);
    playback.on("opened", () => this.apply(playback.about.view));
  }

  shows(layer: Layer): boolean {
    return this.layers.value.includes(layer);
  }

  show(layer: Layer, shown = true): void {
    const others = this.layers.value.filter((other) => other !== layer);
    this.layers.value = shown ? [...others, layer] : others;
  }

  /** The view as a file holds it, with the loop and the comparison but without the camera. */
  get saved(): View {
    const { layers, zLevel, coverage, playback } = this;
    const { compare } = playback.about.view;
    return {
      layers: layers.value,
      z_level: zLevel.value,
      coverage: coverage.value,
      compare,
      repeat: playback.loop,
    };
  }

  /** Takes the layers, the z-level and the coverage. */
  apply({ layers = this.layers.value, z_level, coverage = false }: View): void {
    batch(() => {
      this.layers.value = layers;
      this.zLevel.value = z_level;
      this.coverage.value = coverage;
    });
  }

  /** Takes all that `saved` gave. */
  restore(view: View): void {
    const { playback } = this;
    if (JSON.stringify(view.compare) !== JSON.stringify(playback.about.view.compare))
      playback.compare(view.compare);
    playback.setLoop(view.repeat ?? 0);
    this.apply(view);
  }
}
