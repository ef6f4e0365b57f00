// Autosaves the open scenario, delaying writes so that editing stays smooth.

import { effect, signal, untracked } from "@preact/signals";
import type { Attachment } from "../../common/attachment.ts";
import { enterTyping } from "../../common/keyboard.ts";
import { currentView, saveScenario } from "../../common/saving.ts";
import type { Stores } from "../../state/stores.ts";
import type { Summary } from "./database.ts";
import { SaveQueue } from "./save-queue.ts";

/** Milliseconds. A copy that takes longer would cost a frame, so it waits until the user is idle. */
const QUICK_COPY = 4;
/** Milliseconds from a change to a quick copy. */
const SOON = 250;
/** Milliseconds without a change, a key or a button down after which the user is idle. */
const IDLE = 2000;

/** With this many lines, a copy would hold up a map's first frame by several. */
const MANY_LINES = 5000;

type FileToStore = NonNullable<Attachment["fileToStore"]>;

/** One scenario, from its opening until the next. */
interface Session {
  writer: string;
  edition: number;
  touched: boolean;
  basis?: Summary;
}

function newSession(basis?: Summary): Session {
  // Not randomUUID, which plain http lacks.
  const writer = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { writer, edition: 0, touched: basis?.touched ?? false, basis };
}

export class Autosave {
  readonly queue = new SaveQueue();
  /** The last known copy of the open scenario, for use after the simulation has crashed. */
  lastGood = "";
  /** The simulation's first crash, if any. */
  readonly crash = signal<unknown>();

  #session = newSession();
  #lastHistory: string | undefined;
  #lastSynopsis = "";
  #hasAskedToPersist = false;
  #changed = false;
  #awaitsFirstCopy = false;
  /** The file that is to be stored after that first copy. */
  #waitingFile: FileToStore | undefined;
  /** Milliseconds that the last copy took. */
  #cost = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #held = new Set<string | number>();

  /** Watches the page until the signal aborts. */
  constructor(
    readonly stores: Stores,
    readonly attachment: Attachment,
    until: AbortSignal,
  ) {
    stores.doc.on("edited", () => this.#edited());
    effect(() => {
      const file = attachment.fileToStore;
      if (file) untracked(() => this.#storeFile(file));
    });
    stores.playback.on("leaving", () => this.#finish());
    stores.playback.on("crashed", (error) => (this.crash.value ??= error));
    this.queue.on("refused", (error) => this.#warn(error));

    const early = { signal: until, capture: true };
    addEventListener("keydown", ({ code }) => this.#held.add(code), early);
    addEventListener(
      "keyup",
      ({ code, key }) => (key === "Meta" ? this.#held.clear() : this.#held.delete(code)),
      early,
    );
    addEventListener("pointerdown", ({ pointerId }) => this.#held.add(pointerId), early);
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => this.#held.delete(pointerId), early);
    }
    addEventListener("blur", () => this.#held.clear(), { signal: until });

    // A phone may kill a hidden page without any other event.
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave(), { signal: until });
    const askFirst = (event: Event) => {
      if (!this.#leave() || this.queue.failing) event.preventDefault();
    };
    addEventListener("beforeunload", askFirst, { signal: until });
    until.addEventListener("abort", () => this.#leave());
  }

  /** The ids by which to get the open scenario back from the save queue. */
  get names(): string[] {
    const { writer, basis } = this.#session;
    return basis ? [writer, basis.id] : [writer];
  }

  /** Starts on a scenario that has just been opened, from storage if `basis` is given. */
  begin(basis?: Summary): void {
    this.#session = newSession(basis);
    this.#changed = false;
    this.#copy(false);
  }

  /** Starts on a scenario that storage does not have, and saves it. A large one is drawn first. */
  beginUnsaved(): void {
    if (this.stores.doc.geometry.lines.length < MANY_LINES) {
      this.begin();
      this.enqueue();
      return;
    }
    this.#session = newSession();
    this.#changed = this.#awaitsFirstCopy = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), SOON);
  }

  /** Queues the last good copy. */
  enqueue(): void {
    const session = this.#session;
    session.edition++;
    const { title } = this.stores.playback.about;
    this.queue.put({
      ...session,
      origin: this.attachment.origin,
      title,
      synopsis: this.#lastSynopsis,
      saved: Date.now(),
      text: this.lastGood,
      history: this.#lastHistory,
    });
  }

  /** Saves any change now. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#changed || this.crash.value) return;
    this.#changed = false;
    this.stores.playback.guard(() => {
      // A preview is not the user's work. The drag's next move shows it again.
      this.stores.doc.endPreview();
      this.#copy(true);
      this.enqueue();
      if (this.#waitingFile) this.#storeFile(this.#waitingFile);
    });
  }

  /** Saves any change, and also what is half typed. */
  #finish(): void {
    if (!this.crash.value) enterTyping(this.stores);
    this.flush();
  }

  #leave(): boolean {
    this.#finish();
    return this.queue.saveOnClose();
  }

  /** Save the work first, since a file that no work refers to is deleted. */
  #storeFile(file: FileToStore): void {
    this.#waitingFile = this.#awaitsFirstCopy ? file : undefined;
    if (this.#waitingFile) return;
    if (this.#changed) this.flush();
    else this.enqueue();
    this.queue.putFile(file.id, file.contents, file.handle);
  }

  #edited(): void {
    this.#session.touched = true;
    // Without this, a browser may clear the database when its disk is short, or after a week without a visit.
    if (!this.#hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    this.#hasAskedToPersist = true;
    this.noteChange();
  }

  /** Saves the scenario soon. A change of view does not by itself list it as recent work. */
  noteChange(): void {
    this.#changed = true;
    if (this.#cost > QUICK_COPY) this.#awaitIdle();
    else this.#timer ??= setTimeout(() => this.flush(), SOON);
  }

  #awaitIdle(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#held.size ? this.#awaitIdle() : this.flush()), IDLE);
  }

  #copy(withView: boolean): void {
    const start = performance.now();
    this.#awaitsFirstCopy = false;
    this.lastGood = this.stores.playback.simulation.save_compact(
      withView ? currentView(this.stores) : undefined,
    );
    this.#lastHistory = this.stores.doc.editor.history();
    this.#lastSynopsis = this.stores.doc.editor.synopsis();
    this.#cost = performance.now() - start;
  }

  #warn(error: unknown): void {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    this.stores.notices.say({
      text: `This browser's storage is ${full ? "full" : "blocked"}, so your work may not outlast this page.`,
      error: true,
      action: { label: "Save as a file", run: () => saveScenario(this.stores) },
    });
  }
}
