// The open scenario: editing it, undo and redo, and what can be asked about it.

import { batch, computed, untracked } from "@preact/signals";
import { whole } from "../../render/camera.ts";
import type { MapGeometry } from "../../render/map-geometry.ts";
import type { Pointer } from "../../render/pointers.ts";
import type { Stage } from "../../render/stage.ts";
import type { EditorModule } from "../../sim/editor-module.ts";
import { Emitter } from "../../sim/emitter.ts";
import type { Analysis, Catalogue, Edit, Editor, Point } from "../../sim/types.ts";
import type { NoticeStore } from "./notices.ts";
import type { SelectionStore } from "./selection.ts";

/** Map units between the points that drawing snaps to. */
const SNAP = 16;

interface DocumentEvents {
  /** The scenario was edited or acted on, or that was undone. */
  edited: undefined;
  /** An edit put these things somewhere, or gave them a new start. */
  placed: number[];
}

export class DocumentStore extends Emitter<DocumentEvents> {
  readonly #module: EditorModule;
  readonly #stage: Stage;
  readonly #selection: SelectionStore;
  readonly #notices: NoticeStore;
  readonly #catalogue = computed(() => {
    this.#stage.playback.revision;
    return untracked(() => this.editor.catalogue());
  });

  constructor(module: EditorModule, stage: Stage, selection: SelectionStore, notices: NoticeStore) {
    super();
    this.#module = module;
    this.#stage = stage;
    this.#selection = selection;
    this.#notices = notices;
    stage.playback.on("acted", () => this.emit("edited"));
    stage.playback.on("opened", () => module.editor.clear_history());
  }

  /** Reading this or `analysis` subscribes to every change of the scenario. */
  get editor(): Editor {
    this.#stage.playback.about;
    return this.#module.editor;
  }

  get analysis(): Analysis {
    this.#stage.playback.about;
    return this.#module.analysis;
  }

  get geometry(): MapGeometry {
    return this.#stage.panes[0].geometry;
  }

  /** What there is to choose from under the current rule set. */
  get catalogue(): Catalogue {
    return this.#catalogue.value;
  }

  /** Opens the grid's text notation, and plays it. If that throws, the open scenario is untouched. */
  openTextGrid(text: string): void {
    const { playback } = this.#stage;
    let became = "";
    playback.openWith(() => {
      became = this.editor.open_grid_text(text);
    });
    if (became) this.#notices.say({ text: became });
    playback.setPlaying(true);
  }

  /** Applies edits as one undo step. Returns false, having said why, if they were refused. */
  edit(edits: Edit | Edit[]): boolean {
    const notices = this.#notices;
    let placed: number[] = [];
    const isDone = this.#change(() => {
      const outcome = this.editor.edit([edits].flat());
      placed = outcome.placed;
      if (outcome.selection) this.#selection.set(outcome.selection);
      if (outcome.notices.length) notices.say({ text: outcome.notices.join(" ") });
      // A refusal is now out of date. A warning that offers something to do is not.
      else if (notices.current?.error && !notices.current.action) notices.dismiss();
    });
    if (placed.length) this.emit("placed", placed);
    return isDone;
  }

  undo(): void {
    if (this.editor.can_undo()) this.#takeStep(() => this.editor.undo(), true);
  }

  redo(): void {
    if (this.editor.can_redo()) this.#takeStep(() => this.editor.redo(), false);
  }

  /** The pointer's place on the drawing grid, or on a vertex that it is near. */
  snap({ at, alt, reach }: Pointer, toVertices = true): Point {
    if (alt) return whole(at);
    const vertex = toVertices ? this.editor.vertex_near(at, reach) : undefined;
    const step = this.#stage.camera.scale > 2.5 ? SNAP / 4 : SNAP;
    const onGrid = at.map((along) => Math.round(along / step) * step) as Point;
    return (vertex === undefined ? undefined : this.editor.vertex(vertex)) ?? onGrid;
  }

  /** `step` returns the seconds of the loop that the step's action stopped, or 0. */
  #takeStep(step: () => number, isBack: boolean): void {
    this.#change(() => {
      // First, since letting go of held keys is itself recorded.
      this.#stage.cancel();
      const stoppedLoop = step();
      if (stoppedLoop) this.#stage.playback.setLoop(isBack ? stoppedLoop : 0);
      if (!this.#notices.current?.error) this.#notices.dismiss();
      this.#selection.set(this.editor.still_present(this.#selection.current));
    });
  }

  /** In one batch, so that nothing sees the new selection with the old scenario. */
  #change(work: () => void): boolean {
    return this.#notices.attempt(() =>
      batch(() => {
        this.#notices.age();
        work();
        this.#stage.camera.release();
        this.#stage.playback.rebuilt();
        this.emit("edited");
      }),
    );
  }
}
