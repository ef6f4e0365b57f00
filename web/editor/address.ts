// Keeps the page's address, its history and the open scenario in step.
//
// A link or a lesson is in the address only while it is shown unchanged. Anything else has the bare address,
// and its history entry says where on the shelf it is.

import { loadLesson } from "../lessons/index.ts";
import opening from "../lessons/opening.json?raw";
import { Keeper } from "./keeping/keeper.ts";
import { RecentDialog } from "./keeping/recent.tsx";
import type { Summary } from "./keeping/store.ts";
import { openWadAddress } from "./workbench/by-url.tsx";
import type { Workshop } from "./workshop.ts";

/** A history entry's state. Entries outlive releases, so fields are only ever added. */
interface Entry {
  /** What to ask the shelf for. */
  work?: string[];
  /** The lesson that it is, or began as. */
  lesson?: string;
  /** The scenario itself, across a restart after a crash. */
  rescued?: string;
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
      if (!this.#shown.work) this.#show({ hash: "", work: this.keeper.names, lesson: this.lesson });
    });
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

  async #go({ hash, work, lesson, rescued }: Place, isNew: boolean): Promise<void> {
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
      this.#open(text, stored?.summary);
      if (work && text !== stored?.text) this.workshop.edited.emit();
      lesson = named ?? (text === opening ? "opening" : lesson);
      this.#show({ hash, work: work && this.keeper.names, lesson }, isNew);
      if (isNew && !prefersStillness()) this.workshop.player.setPlaying(true);
    } catch (error) {
      if (request !== this.#requests) return;
      this.#show(this.#shown);
      this.workshop.fail(error, `${what} was not opened.`);
    }
  }

  #open(text: string, basis?: Summary): void {
    this.#following = true;
    try {
      this.workshop.player.open(text);
    } finally {
      this.#following = false;
    }
    this.keeper.begin(basis);
  }

  /** A file, an imported map or a new one. */
  #openedElsewhere(): void {
    this.#requests++;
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
