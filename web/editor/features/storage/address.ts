// Keeps the page's address, its history and the open scenario in step.
//
// A link or a lesson is in the address only while it is shown unchanged. Anything else has the bare address,
// and its history entry says which stored work it is.

import { effect, signal, untracked } from "@preact/signals";
import { h } from "preact";
import { loadLesson } from "../../../lessons/index.ts";
import opening from "../../../lessons/sound.json?raw";
import type { View } from "../../../sim/types.ts";
import type { Attachment } from "../../common/attachment.ts";
import type { Stores } from "../../state/stores.ts";
import { Autosave } from "./autosave.ts";
import type { Stored, Summary } from "./database.ts";
import { RecentDialog } from "./recent.tsx";

/** A history entry's state. Entries outlive releases, so fields are only ever added. */
interface Entry {
  /** The ids by which to look the work up in the save queue. */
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

/** What the address needs of the files feature. */
interface Files {
  attachment: Attachment;
  /** Acts on a fragment if it names a WAD, and says whether it did. */
  openAddress(hash: string): boolean;
}

/** What the bare address shows. */
const FIRST_LESSON = "sound";
const LINK = /^#s(=|%3d)/i;
const LESSON = /^#lesson(?:=|%3d)([\w-]*)/i;

export class Address {
  readonly autosave: Autosave;
  readonly #place = signal<Place>({ hash: "", lesson: FIRST_LESSON });
  /** Whether this class itself is opening the scenario. */
  #following = false;
  /** Grows with each request, so that a slow one cannot replace a later one. */
  #requests = 0;
  /** The view's settings as JSON, to tell when they change. */
  #view = "";

  /** Follows the address until the signal aborts. */
  constructor(
    readonly stores: Stores,
    readonly files: Files,
    until: AbortSignal,
  ) {
    this.autosave = new Autosave(stores, files.attachment, until);
    this.#open(opening);
    stores.playback.on("opened", () => this.#following || this.#openedElsewhere());
    stores.doc.on("edited", () => {
      if (!this.#shown.work) this.#show({ ...this.#shown, hash: "", work: this.autosave.names });
    });
    effect(() => {
      const view = stores.stage.view.saved;
      if (!this.#following) untracked(() => this.#noteView(view));
    });
    addEventListener("popstate", () => (this.autosave.crash.value ? location.reload() : this.#follow()), {
      signal: until,
    });
    until.addEventListener("abort", () => this.#requests++);
  }

  get #shown(): Place {
    return this.#place.value;
  }

  /** The lesson that the open scenario is, or began as. */
  get lesson(): string | undefined {
    return this.#shown.lesson;
  }

  /** The lesson that the open scenario still is. */
  get unchangedLesson(): string | undefined {
    return this.#shown.work ? undefined : this.#shown.lesson;
  }

  /** Opens what the page was loaded with. */
  async start(): Promise<void> {
    const { stores } = this;
    const isBare = !location.hash && !history.state?.work;
    stores.playback.setPlaying(!history.state?.rescued && !prefersStillness());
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
      history.replaceState({ ...entry, rescued: this.autosave.lastGood }, "", urlWith(hash));
    } finally {
      // A scenario that is too large for a history entry comes back from storage.
      location.reload();
    }
  }

  #follow(): Promise<void> {
    return this.#go({ ...history.state, hash: location.hash }, false);
  }

  async #go({ hash, work, lesson, rescued, view }: Place, isNew: boolean): Promise<void> {
    const request = ++this.#requests;
    if (this.files.openAddress(hash)) return this.#show(this.#shown);
    const named = LESSON.exec(hash)?.[1].toLowerCase();
    const what = named !== undefined ? "The lesson" : hash ? "The link" : "Your work";
    try {
      this.autosave.flush();
      const stored = work && (await this.autosave.queue.get(work).catch(() => undefined));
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
      if (work && text !== stored?.text) this.stores.doc.emit("edited");
      lesson = named ?? (text === opening ? FIRST_LESSON : lesson);
      this.#show({ hash, work: work && this.autosave.names, lesson, view }, isNew);

      if (isNew && !prefersStillness()) this.stores.playback.setPlaying(true);
    } catch (error) {
      if (request !== this.#requests) return;
      this.#show(this.#shown);
      this.stores.notices.fail(error, `${what} was not opened.`);
    }
  }

  #open(text: string, stored?: Stored, view?: View): void {
    const { stores } = this;
    this.#following = true;
    try {
      stores.playback.open(text);
      const steps = text === stored?.text && stored.history;
      if (steps) stores.notices.attempt(() => stores.doc.editor.restore_history(steps));
      if (view) stores.notices.attempt(() => stores.stage.view.restore(view));
    } finally {
      this.#following = false;
    }
    this.#view = JSON.stringify(this.stores.stage.view.saved);
    this.autosave.begin(stored?.summary);
    const origin = stored?.summary.origin;
    if (origin) this.files.attachment.restore(origin, this.autosave.queue.getFile(origin.fileId));
  }

  /** The history entry keeps the view, so that a lesson or a link stays in the address. */
  #noteView(view: View): void {
    if (JSON.stringify(view) === this.#view) return;
    this.#view = JSON.stringify(view);
    this.#show({ ...this.#shown, view });
    if (this.#shown.work) this.autosave.noteChange();
  }

  /** A file, an imported map or a new one. */
  #openedElsewhere(): void {
    this.#requests++;
    this.#view = JSON.stringify(this.stores.stage.view.saved);
    this.autosave.beginUnsaved();
    this.#show({ hash: "", work: this.autosave.names }, true);
  }

  #show(place: Place, isNew = false): void {
    const { hash, ...entry } = place;
    const isRepeat = hash !== "" && hash === location.hash;
    history[isNew && !isRepeat ? "pushState" : "replaceState"](entry, "", urlWith(hash));
    this.#place.value = place;
    const { title } = this.stores.playback.about;
    document.title = title && (hash || entry.work) ? `${title} – noisebox` : "noisebox";
  }

  async #offerRecentWork(): Promise<void> {
    const { stores } = this;
    const recent = await this.autosave.queue.recent();
    if (!recent.length || stores.notices.current || this.#shown.work) return;
    stores.notices.say({
      text: "Your earlier work is kept in this browser.",
      action: {
        label: "Recent work",
        run: () => stores.layout.openDialog(() => h(RecentDialog, { address: this })),
      },
    });
  }
}

function urlWith(hash: string): string {
  return location.pathname + location.search + hash;
}

function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
