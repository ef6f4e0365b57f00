// The open scenario: editing it, undo and redo, and what can be asked about it.

import { batch, computed, signal, untracked } from "@preact/signals";
import { whole } from "../../render/camera.ts";
import { shownLevel } from "../../render/layers/meters.ts";
import type { MapGeometry } from "../../render/map-geometry.ts";
import type { Pointer } from "../../render/pointers.ts";
import type { Stage } from "../../render/stage.ts";
import type { EditorModule } from "../../sim/editor-module.ts";
import { Emitter } from "../../sim/emitter.ts";
import { isCrash } from "../../sim/errors.ts";
import { middleOfTile, TILE, tileAt } from "../../sim/tiles.ts";
import type { Analysis, Catalogue, Edit, Editor, Point } from "../../sim/types.ts";
import type { NoticeStore } from "./notices.ts";
import { countOf, type SelectionStore } from "./selection.ts";

/** Map units between the points that drawing snaps to. */
const SNAP = 16;

/** Milliseconds. If a preview takes longer, the rest of that drag shows only an outline. */
const SLOWEST_PREVIEW = 250;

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
  /** Counts real changes, which a preview is not. */
  readonly #changes = signal(0);
  readonly #catalogue = computed(() => {
    this.#changes.value;
    return untracked(() => this.editor.catalogue());
  });
  /** The edits that are waiting for the next frame to be previewed, and whether this drag is too slow for that. */
  #preview: { edits?: Edit[]; isShown?: boolean; isTooSlow?: boolean } = {};

  constructor(module: EditorModule, stage: Stage, selection: SelectionStore, notices: NoticeStore) {
    super();
    this.#module = module;
    this.#stage = stage;
    this.#selection = selection;
    this.#notices = notices;
    stage.playback.on("acted", () => this.emit("edited"));
    stage.playback.on("leaving", () => this.endPreview());
    stage.playback.on("opened", () => {
      module.editor.clear_history();
      stage.earlierPeaks = new Map();
      this.#changes.value++;
    });
    stage.on("beforeFrame", () => stage.playback.guard(() => this.#showPreview()));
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
      const isOf = (...kinds: string[]) =>
        [edits].flat().every((edit) => kinds.includes(Object.keys(edit)[0]));
      // Somebody who draws in a selected listener's way wants to see what becomes of its answer.
      const keepsSelection = isOf("wall", "paint") && this.#isListenerSelected();
      const outcome = this.editor.edit([edits].flat());
      placed = outcome.placed;
      if (outcome.selection && isOf("add-thing")) this.#selection.select(outcome.selection);
      else if (outcome.selection && !keepsSelection) this.#selection.set(outcome.selection);
      if (outcome.notices.length) notices.say({ text: outcome.notices.join(" ") });
      // A refusal is now out of date. A warning that offers something to do is not.
      else if (notices.current?.error && !notices.current.action) notices.dismiss();
    });
    if (placed.length) this.emit("placed", placed);
    return isDone;
  }

  /** Shows edits from the next frame on without making them, as while they are dragged. `edit` or `endPreview` ends it. */
  preview(edits: Edit | Edit[]): void {
    if (!this.#preview.isTooSlow) this.#preview.edits = [edits].flat();
    this.#stage.redraw();
  }

  get isPreviewing(): boolean {
    return this.#preview.isShown ?? false;
  }

  endPreview(): void {
    this.#preview = {};
    if (this.editor.end_preview()) this.#stage.playback.rebuilt();
  }

  #showPreview(): void {
    const { edits } = this.#preview;
    if (!edits) return;
    const { playback, camera } = this.#stage;
    const start = performance.now();
    if (!this.isPreviewing) this.#notePeaks();
    this.#preview.edits = undefined;
    try {
      this.editor.preview(edits, playback.now);
    } catch (error) {
      // The last preview stays. The refusal is shown if the drag ends here.
      if (isCrash(error)) throw error;
      return;
    }
    camera.release();
    playback.previewed();
    this.#preview.isShown = true;
    if (performance.now() - start < SLOWEST_PREVIEW) return;
    this.endPreview();
    this.#preview.isTooSlow = true;
  }

  #isListenerSelected(): boolean {
    const { current } = this.#selection;
    return countOf(current) === 1 && this.#stage.panes[0].world.listeners.has(current.things?.[0] ?? -1);
  }

  /** For the meters to show what an edit changes. */
  #notePeaks(): void {
    const { world } = this.#stage.panes[0];
    world.refresh();
    const { now, about } = this.#stage.playback;
    // Silence means nothing until a first sound of the top level, 20, has had time to arrive.
    const isEarly = now < (20 / about.grid.loss) * about.grid.step;
    const known = [...world.listeners.values()].filter(({ peak }) => peak > 0 || !isEarly);
    this.#stage.earlierPeaks = new Map(known.map((listener) => [listener.thing, shownLevel(listener)]));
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
    // What stands on a tile level goes in the middle of a tile, and what is built goes along their edges.
    if (this.#stage.playback.about.has_tiles)
      return toVertices
        ? (at.map((along) => Math.round(along / TILE) * TILE) as Point)
        : middleOfTile(tileAt(at));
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
    const { playback, camera } = this.#stage;
    return this.#notices.attempt(() =>
      batch(() => {
        this.#notices.age();
        if (!this.isPreviewing) this.#notePeaks();
        this.#preview = {};
        const wasPreviewing = this.editor.end_preview();
        const { things, uses_a_game } = playback.about;
        try {
          work();
        } catch (error) {
          if (wasPreviewing && !isCrash(error)) playback.rebuilt();
          throw error;
        }
        camera.release();
        playback.rebuilt();
        // Removing a thing gives the later ones other numbers.
        if (playback.about.things < things) this.#stage.earlierPeaks = new Map();
        // The first monster.
        if (playback.about.uses_a_game && !uses_a_game && playback.about.things > things)
          this.#stage.view.show("alert");
        this.#changes.value++;
        this.emit("edited");
      }),
    );
  }
}
