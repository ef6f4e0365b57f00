// What is shown of a world. None of it affects what happens.

import { batch, signal } from "@preact/signals";
import type { Playback } from "../sim/playback.ts";
import type { Layer, StoryStep, View } from "../sim/types.ts";

export class ViewSettings {
  readonly layers = signal<Layer[]>([]);
  /** The grid's z-level, or undefined for the loudest in each column. */
  readonly zLevel = signal<number>();
  /** Whether the grid shows the loudest so far. */
  readonly coverage = signal(false);
  /** Whether the small 3D view is open. */
  readonly showsCubes = signal(false);
  /** The step that is being told, counting from 1. At 0 the scenario plays freely, under its own caption. */
  readonly stepNumber = signal(0);
  /** A label that is left undrawn, since a text field stands in its place. */
  readonly typedLabel = signal<number>();
  /** The scenario's own settings, while a step's are shown. */
  #beforeStep: View | undefined;

  /** Each scenario that is opened brings its own. */
  constructor(readonly playback: Playback) {
    this.apply(playback.about.view);
    playback.on("opened", () => {
      this.showStep(0);
      this.apply(playback.about.view);
    });
  }

  get step(): StoryStep | undefined {
    return this.playback.about.steps[this.stepNumber.value - 1];
  }

  /** Takes a step's layers, and gives back the scenario's own after it. */
  showStep(number: number): void {
    batch(() => {
      this.stepNumber.value = number;
      const [own, wanted] = [this.#beforeStep ?? this.saved, this.step?.view];
      this.#beforeStep = wanted ? own : undefined;
      this.apply({
        layers: wanted?.layers ?? own.layers,
        z_level: wanted?.z_level ?? own.z_level,
        coverage: wanted?.coverage ?? own.coverage,
      });
    });
  }

  shows(layer: Layer): boolean {
    return this.layers.value.includes(layer);
  }

  show(layer: Layer, shown = true): void {
    const others = this.layers.value.filter((other) => other !== layer);
    this.layers.value = shown ? [...others, layer] : others;
  }

  /** The view as a file holds it, with the loop and the comparison but without the camera or a step's own. */
  get saved(): View {
    const { layers, zLevel, coverage, playback } = this;
    const { compare } = playback.about.view;
    const shown = { layers: layers.value, z_level: zLevel.value, coverage: coverage.value };
    return { ...shown, ...this.#beforeStep, compare, repeat: playback.loop };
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
