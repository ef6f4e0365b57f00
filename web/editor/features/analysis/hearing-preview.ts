// The hearing preview: a shot's position and what would hear it. The tool moves it, and the inspector reads it.

import { signal } from "@preact/signals";
import type { Answer, Hearing, Point } from "../../../sim/types.ts";
import { isPlainNoise, namedSound } from "../../../ui/sound-option.ts";
import { chosen, option } from "../../../ui/tool.ts";
import { perEditor, type Stores } from "../../state/stores.ts";

export const previewVolume = option({ label: "Volume", value: 15, min: 1, max: 20, isUseful: isPlainNoise });

/** The name of the sound that is previewed, or else its volume. */
export const previewedSound = (stores: Stores) => chosen(namedSound, stores) || previewVolume.value;

class HearingPreview {
  /** Where the shot stays, whatever the pointer does. */
  readonly pinned = signal<Point>();
  /** What the shot comes to at the monster that is pointed at or selected. */
  readonly heard = signal<{ from: Point; thing: number; hearing: Hearing }>();
  /** The same for a listener that hears by the grid, in each pane. */
  readonly gridAnswer = signal<{ thing: number; answers: (Answer | undefined)[] }>();
  /** The listener whose inverse is shown, which takes the preview's place. */
  readonly inverseOf = signal<number>();
  pointer: Point | undefined;
  /** The monster under the pointer. */
  pointedAt: number | undefined;
  #question = "";

  constructor(readonly stores: Stores) {}

  /** Asks again if the question or the world has changed. The regions take the flood's place. */
  refresh(showsRegions: boolean): void {
    const { doc, playback, stage, selection } = this.stores;
    const [pinned, { things }] = [this.pinned.value, selection.current];
    if (this.inverseOf.value !== undefined) return;
    // Pointing at a listener asks about the sounds that there are, not about a noise on top of it.
    const from =
      pinned ?? (stage.panes[0].world.listeners.has(this.pointedAt ?? -1) ? undefined : this.pointer);
    const thing = (pinned && this.pointedAt) ?? (things?.length === 1 ? things[0] : undefined);
    const showsGrid =
      !playback.about.uses_a_game || (stage.view.shows("sound") && stage.panes[0].world.listeners.size > 0);
    const question = [
      from,
      thing,
      showsRegions,
      showsGrid && previewedSound(this.stores),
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
    const [volume, panes] = [previewedSound(this.stores), [...stage.panes.keys()]];
    const answers = from && byGrid && panes.map((pane) => analysis.grid_hearing(pane, from, volume, thing));
    this.heard.value = hearing ? { from, thing, hearing } : undefined;
    this.gridAnswer.value = answers ? { thing, answers } : undefined;
    const flood = playback.about.uses_a_game && from ? analysis.reach(from) : undefined;
    stage.floodPreview.value = showsRegions ? new Uint8Array() : flood;
    stage.fieldPreviews.value =
      showsGrid && from ? panes.map((pane) => analysis.peak_field(pane, from, volume)) : [];
  }

  showInverse(thing: number | undefined): void {
    this.clear();
    this.inverseOf.value = thing;
  }

  clear(): void {
    const { stage } = this.stores;
    this.pinned.value =
      this.heard.value =
      this.gridAnswer.value =
      stage.floodPreview.value =
      this.inverseOf.value =
        undefined;
    stage.fieldPreviews.value = [];
    this.pointer = this.pointedAt = undefined;
    this.#question = "";
    stage.redraw();
  }
}

export const hearingPreviewOf = perEditor((stores) => new HearingPreview(stores));
