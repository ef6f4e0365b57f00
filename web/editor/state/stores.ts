// The editor's state around a player: the tool in hand, the selection, and what is said to the user.

import type { ComponentType } from "preact";
import type { Plan } from "../../render/map-geometry.ts";
import { SELECTED } from "../../render/palette.ts";
import type { Pointer } from "../../render/pointers.ts";
import type { Stage } from "../../render/stage.ts";
import { Signal } from "../../sim/emitter.ts";
import { isCrash, messageOf } from "../../sim/errors.ts";
import type { Player } from "../../sim/playback.ts";
import type { Probe } from "../../sim/probe.ts";
import type { Catalogue, Edit, EditorCore, Point, Selection } from "../../sim/types.ts";
import { noiseTool, whole } from "../../ui/play-tools.ts";
import type { Tool } from "../../ui/tool.ts";
import { areaOfSelection, countOf, paintSelection } from "../common/picking.ts";
import type { Source } from "../features/files/opening.ts";
import type { Address } from "../features/storage/address.ts";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed or something else is said. */
  error?: boolean;
  /** Whether it stays like an error, although it is none. */
  stays?: boolean;
  action?: { label: string; run(): void };
}

export interface WorkshopProps {
  workshop: Workshop;
}

const NOTICE_TIME = 7000;
const SNAP = 16;
const LIMIT = "limit-reached";

export class Workshop {
  /** Anything here, or in the player, changed. */
  readonly changed = new Signal();
  /** The scenario was edited or acted on, or that was undone. */
  readonly edited = new Signal();

  tool: Tool<Workshop> = noiseTool;
  selection: Selection = {};
  /** The side panel in view, by its id. */
  panel = "inspect";
  dialog: ComponentType<WorkshopProps> | undefined;
  notice: Notice | undefined;
  /** What is being waited for, such as a file. */
  waiting: string | undefined;
  /** The file that the map was imported from. */
  source: Source | undefined;
  /** The page's address and the work that is kept. A figure on somebody else's page has none. */
  address: Address | undefined;

  probe: Probe | undefined;

  #catalogue: { revision: number; value: Catalogue } | undefined;
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;
  /** The words for the last limit reached, and the player's jumps when it was looked for. */
  #limit: string | undefined;
  #jumps = -1;
  /** The notice whose Undo takes back the latest steering or driving. */
  #undoOffer: Notice | undefined;
  /** What the edit that is being applied had to say. */
  #editNotice = "";

  constructor(
    readonly player: Player<EditorCore>,
    readonly stage: Stage,
  ) {
    player.changed.listen(() => this.changed.emit());
    player.acted.listen(() => this.#edited());
    player.replaced.listen((text) => {
      this.say({ text, stays: true, action: { label: "Undo", run: () => this.undo() } });
      this.#undoOffer = this.notice;
    });
    player.loopStopped.listen((seconds) => {
      // A figure has no control for its loop.
      if (stage.guest || this.notice?.error) return;
      const action = { label: "Loop again", run: () => this.#loopAgain(seconds) };
      this.say({ text: "The loop is off, so that you can watch what follows.", action });
    });
    player.restarted.listen((seconds) => {
      const time = `${Math.round(seconds)} s`;
      const text = `The clock went back to 0, since playing ${time} again with this change would be slow.`;
      this.say({
        text: [this.#editNotice, text].join(" ").trim(),
        action: { label: `Go to ${time}`, run: () => this.#seekFromNotice(seconds) },
      });
    });
    player.opened.listen(() => {
      this.selection = {};
      this.source = this.notice = this.probe = this.dialog = this.#limit = undefined;
      this.use(this.tool);
      this.#lookForLimit();
    });
    player.happened.listen((events) => events.some(({ kind }) => kind === LIMIT) && this.#lookForLimit());
    // A seek passes over events in silence.
    player.moved.listen(() => player.jumps !== this.#jumps && this.#lookForLimit());
    stage.overlays.add((scene) => paintSelection(this, scene, this.selection, SELECTED));
    this.use(this.tool);
  }

  get core(): EditorCore {
    return this.player.core;
  }

  get plan(): Plan {
    return this.stage.panes[0].plan;
  }

  /** What there is to choose from under the current rule set. */
  get catalogue(): Catalogue {
    const { revision } = this.player;
    if (this.#catalogue?.revision !== revision) this.#catalogue = { revision, value: this.core.catalogue() };
    return this.#catalogue.value;
  }

  /** Changes fields of the workshop, and shows that. */
  set(change: Partial<Pick<Workshop, "panel" | "dialog" | "waiting" | "source" | "probe">>): void {
    Object.assign(this, change);
    this.changed.emit();
  }

  use(tool: Tool<Workshop>): void {
    this.#putToolDown();
    this.tool = tool;
    const gesture = tool.start(this);
    // An action is refused if the script is full, or the place is beyond any map.
    this.stage.gesture = { ...gesture, up: (pointer) => this.attempt(() => gesture.up?.(pointer)) };
    this.stage.element.style.setProperty("--cursor", tool.cursor ?? "crosshair");
    this.changed.emit();
  }

  /** Lets go of the page's events, and of a file that is followed. */
  dispose(): void {
    this.#putToolDown();
    this.set({ source: undefined, dialog: undefined });
  }

  select(selection: Selection): void {
    this.selection = selection;
    if (countOf(selection)) this.panel = "inspect";
    this.stage.redraw();
    this.changed.emit();
  }

  /** Brings something into view, and outlines it without leaving the panel that is open. */
  goTo(selection: Selection): void {
    const { panel } = this;
    const area = areaOfSelection(this, selection);
    if (area) this.stage.zoomTo(area);
    this.select(selection);
    this.set({ panel });
  }

  /** Applies edits as one undo step. Returns false, having said why, if they were refused. */
  edit(edits: Edit | Edit[]): boolean {
    return this.attempt(() => {
      const { notices, selection } = this.core.edit([edits].flat());
      this.selection = selection ?? this.selection;
      if (notices.length) this.say({ text: notices.join(" ") });
      // A refusal is now out of date. A warning that offers something to do is not.
      else if (this.notice?.error && !this.notice.action) this.say(undefined);
      this.#editNotice = notices.join(" ");
      this.#rebuilt();
      this.#editNotice = "";
    });
  }

  undo(): void {
    this.#travel(
      () => this.core.undo(),
      (stoppedLoop) => stoppedLoop,
    );
  }

  redo(): void {
    this.#travel(
      () => this.core.redo(),
      () => 0,
    );
  }

  /** Runs `work`, and shows a refusal instead of throwing it. Returns whether there was none. */
  attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  fail(error: unknown, context = ""): void {
    if (isCrash(error)) this.player.crashed.emit(error);
    else this.say({ text: `${context} ${messageOf(error)}`.trim(), error: true });
  }

  say(notice: Notice | undefined): void {
    clearTimeout(this.#noticeTimer);
    this.notice = notice;
    if (notice && !notice.error && !notice.stays)
      this.#noticeTimer = setTimeout(() => this.say(undefined), NOTICE_TIME);
    this.changed.emit();
  }

  /** The pointer's place on the drawing grid, or on a vertex that it is near. */
  snap({ at, alt, reach }: Pointer, toVertices = true): Point {
    if (alt) return whole(at);
    const vertex = toVertices ? this.core.vertex_near(at, reach) : undefined;
    const step = this.stage.camera.scale > 2.5 ? SNAP / 4 : SNAP;
    const onGrid = at.map((along) => Math.round(along / step) * step) as Point;
    return (vertex === undefined ? undefined : this.core.vertex(vertex)) ?? onGrid;
  }

  #lookForLimit(): void {
    this.#jumps = this.player.jumps;
    const text = this.core.log(0, { kind: LIMIT }, 1).at(0)?.text;
    if (text && text !== this.#limit) this.say({ text, error: true });
    this.#limit = text;
  }

  #putToolDown(): void {
    this.stage.cancel();
    this.attempt(() => this.stage.gesture?.dispose?.());
  }

  /** `loopAfter` gives the loop, for a step whose action stopped one. */
  #travel(step: () => number | undefined, loopAfter: (stoppedLoop: number) => number): void {
    this.attempt(() => {
      // First, since letting go of held keys is itself recorded.
      this.stage.cancel();
      const stoppedLoop = step();
      if (stoppedLoop === undefined) return;
      if (stoppedLoop) this.player.loop = loopAfter(stoppedLoop);
      if (!this.notice?.error) this.say(undefined);
      this.selection = this.core.still_present(this.selection);
      this.#rebuilt();
    });
  }

  #loopAgain(seconds: number): void {
    this.say(undefined);
    this.player.setLoop(seconds);
  }

  #seekFromNotice(seconds: number): void {
    this.say(undefined);
    this.player.seek(seconds);
  }

  #edited(): void {
    // Undo would now take back something else.
    if (this.notice && this.notice === this.#undoOffer && !this.core.can_undo_stretch()) this.say(undefined);
    this.edited.emit();
  }

  #rebuilt(): void {
    this.stage.camera.release();
    this.player.rebuilt();
    this.#edited();
  }
}
