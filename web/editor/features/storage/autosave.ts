// Copies the open scenario to the shelf as it changes, at moments when that is not felt.

import { enterTyping } from "../../common/keyboard.ts";
import { currentView, saveScenario } from "../../common/saving.ts";
import type { Workshop } from "../../state/stores.ts";
import type { Origin, Summary } from "./database.ts";
import { Shelf } from "./save-queue.ts";

/** Milliseconds. A copy that takes longer would cost a frame, so it waits for a lull. */
const UNFELT = 4;
/** Milliseconds from a change to a quick copy. */
const SOON = 250;
/** Milliseconds without a change, a key or a button down that count as a lull. */
const LULL = 2000;

/** One scenario, from its opening until the next. */
interface Session {
  writer: string;
  edition: number;
  touched: boolean;
  basis?: Summary;
  origin?: Origin;
}

function newSession(basis?: Summary): Session {
  // Not randomUUID, which plain http lacks.
  const writer = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { writer, edition: 0, touched: basis?.touched ?? false, basis, origin: basis?.origin };
}

export class Keeper {
  readonly shelf = new Shelf();
  /** The open scenario as it last was known to be, for when the core can no longer say. */
  lastGood = "";
  /** What the core first failed with, if it has. */
  crash: unknown;

  #session = newSession();
  #lastHistory: string | undefined;
  #hasAskedToPersist = false;
  #changed = false;
  /** Milliseconds that the last copy took. */
  #cost = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #held = new Set<string | number>();

  /** Watches the page until `signal` aborts. */
  constructor(
    readonly workshop: Workshop,
    signal: AbortSignal,
  ) {
    const { player } = workshop;
    workshop.edited.listen(() => this.#edited());
    workshop.changed.listen(() => this.#noteSource());
    player.leaving.listen(() => this.#finish());
    player.crashed.listen((error) => (this.crash ??= error));
    this.shelf.refused.listen((error) => this.#warn(error));

    const early = { signal, capture: true };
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
    addEventListener("blur", () => this.#held.clear(), { signal });

    // A phone may end a hidden page without any other event.
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave(), { signal });
    const askFirst = (event: Event) => {
      if (!this.#leave() || this.shelf.failing) event.preventDefault();
    };
    addEventListener("beforeunload", askFirst, { signal });
    signal.addEventListener("abort", () => this.#leave());
  }

  /** What to ask the shelf for, to get the open scenario back. */
  get names(): string[] {
    const { writer, basis } = this.#session;
    return basis ? [writer, basis.id] : [writer];
  }

  /** Where the open map was imported from, even if that file is not attached now. */
  get origin(): Origin | undefined {
    return this.#session.origin;
  }

  /** Starts on a scenario that has just been opened, from the shelf if `basis` is given. */
  begin(basis?: Summary): void {
    this.#session = newSession(basis);
    this.#changed = false;
    this.#copy(false);
  }

  /** Puts the last good copy on the shelf. */
  shelve(): void {
    const session = this.#session;
    session.edition++;
    const { title } = this.workshop.player.about;
    this.shelf.put({ ...session, title, saved: Date.now(), text: this.lastGood, history: this.#lastHistory });
  }

  /** Shelves any change now. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#changed || this.crash) return;
    this.#changed = false;
    this.workshop.player.guard(() => {
      this.#copy(true);
      this.shelve();
    });
  }

  /** Shelves any change, and also what is half typed. */
  #finish(): void {
    if (!this.crash) enterTyping(this.workshop);
    this.flush();
  }

  #leave(): boolean {
    this.#finish();
    return this.shelf.park();
  }

  #noteSource(): void {
    const { source } = this.workshop;
    if (!source) return;
    const { file, map, rules } = source;
    const session = this.#session;
    // The map and the game are the same for a whole session.
    if (session.origin?.fileId !== file.id) {
      session.origin = { fileId: file.id, fileName: file.name, map, rules };
      if (this.#changed) this.flush();
      else this.shelve();
    }
    if (file.isStored) return;
    file.isStored = true;
    this.shelf.putFile(file.id, file.contents, file.handle);
  }

  #edited(): void {
    this.#session.touched = true;
    // Without this, a browser may clear the database when its disk is short, or after a week without a visit.
    if (!this.#hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    this.#hasAskedToPersist = true;
    this.noteChange();
  }

  /** Shelves the scenario soon. A change of view does not by itself list it as recent work. */
  noteChange(): void {
    this.#changed = true;
    if (this.#cost > UNFELT) this.#awaitLull();
    else this.#timer ??= setTimeout(() => this.flush(), SOON);
  }

  #awaitLull(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#held.size ? this.#awaitLull() : this.flush()), LULL);
  }

  #copy(withView: boolean): void {
    const start = performance.now();
    this.lastGood = this.workshop.core.save(withView ? currentView(this.workshop) : undefined);
    this.#lastHistory = this.workshop.core.history();
    this.#cost = performance.now() - start;
  }

  #warn(error: unknown): void {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    this.workshop.say({
      text: `This browser's storage is ${full ? "full" : "blocked"}, so your work may not outlast this page.`,
      error: true,
      action: { label: "Save as a file", run: () => saveScenario(this.workshop) },
    });
  }
}
