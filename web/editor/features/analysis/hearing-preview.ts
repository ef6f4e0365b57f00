// The hearing preview: a shot's position and what would hear it. The tool moves it, and the inspector reads it.

import { signal } from "@preact/signals";
import type { Answer, Hearing, Point } from "../../../sim/types.ts";
import { option } from "../../../ui/tool.ts";
import { perEditor, type Stores } from "../../state/stores.ts";

export const previewVolume = option({ label: "Volume", value: 15, min: 1, max: 20 });

class HearingPreview {
  /** Where the shot stays, whatever the pointer does. */
  readonly pinned = signal<Point>();
  /** What the shot comes to at the monster that is pointed at or selected. */
  readonly heard = signal<{ from: Point; thing: number; hearing: Hearing }>();
  /** The same for a listener that hears by the grid. */
  readonly gridAnswer = signal<{ thing: number; answer: Answer }>();
  pointer: Point | undefined;
  /** The monster under the pointer. */
  pointedAt: number | undefined;
  #question = "";

  constructor(readonly stores: Stores) {}

  /** Asks again if the question or the world has changed. The regions take the flood's place. */
  refresh(showsRegions: boolean): void {
    const { doc, playback, stage, selection } = this.stores;
    const [pinned, { things }] = [this.pinned.value, selection.current];
    const from = pinned ?? this.pointer;
    const thing = (pinned && this.pointedAt) ?? (things?.length === 1 ? things[0] : undefined);
    const showsGrid =
      !playback.about.uses_a_game || (stage.view.shows("sound") && stage.panes[0].world.listeners.size > 0);
    const question = [
      from,
      thing,
      showsRegions,
      showsGrid && previewVolume.value,
      playback.revision,
      playback.tic,
      playback.jumps,
    ].join();
    if (question === this.#question) return;
    this.#question = question;

    const { analysis } = doc;
    const byGrid = showsGrid && thing !== undefined && stage.panes[0].world.listeners.has(thing);
    const hearing =
      from && thing !== undefined && !byGrid && analysis.listens(thing) && analysis.hearing(from, thing);
    const answer = from && byGrid && analysis.grid_hearing(from, previewVolume.value, thing);
    this.heard.value = hearing ? { from, thing, hearing } : undefined;
    this.gridAnswer.value = answer ? { thing, answer } : undefined;
    const flood = playback.about.uses_a_game && from ? analysis.reach(from) : undefined;
    stage.floodPreview.value = showsRegions ? new Uint8Array() : flood;
    stage.fieldPreview.value = showsGrid && from ? analysis.peak_field(from, previewVolume.value) : undefined;
  }

  clear(): void {
    const { stage } = this.stores;
    this.pinned.value =
      this.heard.value =
      this.gridAnswer.value =
      stage.floodPreview.value =
      stage.fieldPreview.value =
        undefined;
    this.pointer = this.pointedAt = undefined;
    this.#question = "";
    stage.redraw();
  }
}

export const hearingPreviewOf = perEditor((stores) => new HearingPreview(stores));
