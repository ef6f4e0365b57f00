// Keeps the page's address, its history and the open scenario in step.
//
// A link or a lesson is in the address only while it is shown unchanged. Anything else has the bare address,
// and its history entry says where on the shelf it is.

import { loadLesson } from "../../../lessons/index.ts";
import opening from "../../../lessons/opening.json?raw";
import type { View } from "../../../sim/types.ts";
import type { Workshop } from "../../state/stores.ts";
import { restoreSource } from "../files/attaching.ts";
import { openWadAddress } from "../files/by-url.tsx";
import { Keeper } from "./autosave.ts";
import type { Stored, Summary } from "./database.ts";
import { RecentDialog } from "./recent.tsx";

/** A history entry's state. Entries outlive releases, so fields are only ever added. */
interface Entry {
  /** What to ask the shelf for. */
  work?: string[];
  /** The lesson that it is, or began as. */
  lesson?: string;
  /** The scenario itself, across a restart after a crash. */
  rescued?: string;
  /** How it was last shown, if that has changed since it was opened. */
  view?: View;
}

interface Place extends Entry {
  hash: string;
}

const LINK = /^#s(=|%3d)/i;
const LESSON = /^#lesson(?:=|%3d)([\w-]*)/i;

export class Address {
  readonly keeper: Keeper;
  #shown: Place = { hash: "", lesson: "opening" };
  /** Whether the scenario being opened is this class's own doing. */
  #following = false;
  /** Grows with each request, so that a slow one cannot replace a later one. */
  #requests = 0;
  /** The view's settings as JSON, to tell when they change. */
  #view = "";

  /** Follows the address until `signal` aborts. */
  constructor(
    readonly workshop: Workshop,
    signal: AbortSignal,
  ) {
    const { player } = workshop;
    this.keeper = new Keeper(workshop, signal);
    this.#open(opening);
    player.opened.listen(() => this.#following || this.#openedElsewhere());
    workshop.edited.listen(() => {
      if (!this.#shown.work) this.#show({ ...this.#shown, hash: "", work: this.keeper.names });
    });
    player.changed.listen(() => this.#following || this.#noteView());
    addEventListener("popstate", () => (this.keeper.crash ? location.reload() : this.#follow()), { signal });
    signal.addEventListener("abort", () => this.#requests++);
  }

  /** The lesson that the open scenario is, or began as. */
  get lesson(): string | undefined {
    return this.#shown.lesson;
  }

  /** Opens what the page was loaded with. */
  async start(): Promise<void> {
    const { workshop } = this;
    const isBare = !location.hash && !history.state?.work;
    workshop.player.setPlaying(!history.state?.rescued && !prefersStillness());
    await this.#follow();
    if (isBare) this.#offerRecentWork();
  }

  openLesson(name: string): Promise<void> {
    return this.#go({ hash: `#lesson=${name}` }, true);
  }

  openWork({ id }: Summary): Promise<void> {
    return this.#go({ hash: "", work: [id] }, true);
  }

  /** Loads the page afresh, paused on the last good copy of the scenario. */
  restart(): void {
    const { hash, ...entry } = this.#shown;
    try {
      history.replaceState({ ...entry, rescued: this.keeper.lastGood }, "", urlWith(hash));
    } finally {
      // A scenario that is too large for a history entry comes back from the shelf.
      location.reload();
    }
  }

  #follow(): Promise<void> {
    return this.#go({ ...history.state, hash: location.hash }, false);
  }

  async #go({ hash, work, lesson, rescued, view }: Place, isNew: boolean): Promise<void> {
    const request = ++this.#requests;
    if (openWadAddress(this.workshop, hash)) return this.#show(this.#shown);
    const named = LESSON.exec(hash)?.[1].toLowerCase();
    const what = named !== undefined ? "The lesson" : hash ? "The link" : "Your work";
    try {
      this.keeper.flush();
      const stored = work && (await this.keeper.shelf.get(work).catch(() => undefined));
      let text = rescued ?? stored?.text;
      if (text === undefined) {
        if (work) throw new Error("it is no longer in this browser's storage");
        if (named !== undefined) text = await loadLesson(named);
        else if (LINK.test(hash)) text = hash;
        else if (!hash) text = opening;
        else throw new Error("it names no scenario. Links begin with #s=, #lesson= or #wad=");
      }
      if (request !== this.#requests) return;
      this.#open(text, stored, view);
      if (work && text !== stored?.text) this.workshop.edited.emit();
      lesson = named ?? (text === opening ? "opening" : lesson);
      this.#show({ hash, work: work && this.keeper.names, lesson, view }, isNew);
      if (stored?.summary.origin) restoreSource(this.workshop, this.keeper.shelf, stored.summary.origin);
      if (isNew && !prefersStillness()) this.workshop.player.setPlaying(true);
    } catch (error) {
      if (request !== this.#requests) return;
      this.#show(this.#shown);
      this.workshop.fail(error, `${what} was not opened.`);
    }
  }

  #open(text: string, stored?: Stored, view?: View): void {
    const { workshop } = this;
    const { player, core } = workshop;
    this.#following = true;
    try {
      player.open(text);
      const steps = text === stored?.text && stored.history;
      if (steps) workshop.attempt(() => core.restore_history(steps));
      if (view) workshop.attempt(() => player.applyView(view));
    } finally {
      this.#following = false;
    }
    this.#view = JSON.stringify(player.currentView);
    this.keeper.begin(stored?.summary);
  }

  /** The history entry keeps the view, so that a lesson or a link stays in the address. */
  #noteView(): void {
    const view = this.workshop.player.currentView;
    if (JSON.stringify(view) === this.#view) return;
    this.#view = JSON.stringify(view);
    this.#show({ ...this.#shown, view });
    if (this.#shown.work) this.keeper.noteChange();
  }

  /** A file, an imported map or a new one. */
  #openedElsewhere(): void {
    this.#requests++;
    this.#view = JSON.stringify(this.workshop.player.currentView);
    this.keeper.begin();
    this.keeper.shelve();
    this.#show({ hash: "", work: this.keeper.names }, true);
  }

  #show(place: Place, isNew = false): void {
    const { hash, ...entry } = place;
    const isRepeat = hash !== "" && hash === location.hash;
    history[isNew && !isRepeat ? "pushState" : "replaceState"](entry, "", urlWith(hash));
    this.#shown = place;
    const { title } = this.workshop.player.about;
    document.title = title && (hash || entry.work) ? `${title} – noisebox` : "noisebox";
    this.workshop.changed.emit();
  }

  async #offerRecentWork(): Promise<void> {
    const { workshop } = this;
    const recent = await this.keeper.shelf.recent();
    if (!recent.length || workshop.notice || this.#shown.work) return;
    workshop.say({
      text: "Your earlier work is kept in this browser.",
      action: { label: "Recent work", run: () => workshop.set({ dialog: RecentDialog }) },
    });
  }
}

function urlWith(hash: string): string {
  return location.pathname + location.search + hash;
}

function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
