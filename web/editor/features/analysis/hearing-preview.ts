// The shot that is only supposed: where it is, and what hears it. The tool moves it and the inspector reads it.

import { Signal } from "../../../sim/emitter.ts";
import type { Hearing, Point } from "../../../sim/types.ts";
import type { Workshop } from "../../state/stores.ts";

class Listening {
  /** `heard` changed. */
  readonly changed = new Signal();
  pinned: Point | undefined;
  pointer: Point | undefined;
  /** The monster under the pointer. */
  pointedAt: number | undefined;
  /** What the shot comes to at the monster that is pointed at or selected. */
  heard: { from: Point; thing: number; hearing: Hearing } | undefined;
  #question = "";

  constructor(readonly workshop: Workshop) {}

  /** Asks the core again if the question or the world has changed. The regions take the flood's place. */
  refresh(showsRegions: boolean): void {
    const { core, player, stage, selection } = this.workshop;
    const from = this.pinned ?? this.pointer;
    const selected = selection.things?.length === 1 ? selection.things[0] : undefined;
    const thing = (this.pinned && this.pointedAt) ?? selected;
    const question = [from, thing, showsRegions, player.revision, player.tic, player.jumps].join();
    if (question === this.#question) return;
    this.#question = question;

    const hearing =
      from && thing !== undefined && core.listens(thing) ? core.hearing(from, thing) : undefined;
    const [hadHearing, hadFlood] = [this.heard, stage.floodPreview];
    this.heard = from && hearing && thing !== undefined ? { from, thing, hearing } : undefined;
    stage.floodPreview = showsRegions ? new Uint8Array() : from && core.reach(from);
    if (hadHearing || this.heard) this.changed.emit();
    // For the legend.
    if (hadFlood?.length !== stage.floodPreview?.length) this.workshop.changed.emit();
  }

  clear(): void {
    this.pinned = this.pointer = this.pointedAt = this.heard = this.workshop.stage.floodPreview = undefined;
    this.#question = "";
    this.workshop.stage.redraw();
  }
}

const known = new WeakMap<Workshop, Listening>();

export function listeningOf(workshop: Workshop): Listening {
  const listening = known.get(workshop) ?? new Listening(workshop);
  known.set(workshop, listening);
  return listening;
}
