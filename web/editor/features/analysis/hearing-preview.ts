// The hearing preview: a shot's position and what would hear it. The tool moves it, and the inspector reads it.

import { signal } from "@preact/signals";
import type { Hearing, Point } from "../../../sim/types.ts";
import { perEditor, type Stores } from "../../state/stores.ts";

class HearingPreview {
  /** Where the shot stays, whatever the pointer does. */
  readonly pinned = signal<Point>();
  /** What the shot comes to at the monster that is pointed at or selected. */
  readonly heard = signal<{ from: Point; thing: number; hearing: Hearing }>();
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
    const question = [from, thing, showsRegions, playback.revision, playback.tic, playback.jumps].join();
    if (question === this.#question) return;
    this.#question = question;

    const { analysis } = doc;
    const hearing = from && thing !== undefined && analysis.listens(thing) && analysis.hearing(from, thing);
    this.heard.value = hearing ? { from, thing, hearing } : undefined;
    stage.floodPreview.value = showsRegions ? new Uint8Array() : from && analysis.reach(from);
  }

  clear(): void {
    const { stage } = this.stores;
    this.pinned.value = this.heard.value = stage.floodPreview.value = undefined;
    this.pointer = this.pointedAt = undefined;
    this.#question = "";
    stage.redraw();
  }
}

export const hearingPreviewOf = perEditor((stores) => new HearingPreview(stores));
