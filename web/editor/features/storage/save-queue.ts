// All of the user's work: in the database, and in memory until the database has taken it.

import { Signal } from "../../../sim/emitter.ts";
import * as store from "./database.ts";

/** In localStorage, before a writer's id. Unlike the database, that can be written as the page closes. */
const PARKED = "noisebox.unstored.1.";

export class Shelf {
  /** The database refused a copy, after it had taken the one before. */
  readonly refused = new Signal<unknown>();

  /** By writer. */
  readonly #unstored = new Map<string, store.Draft>();
  #failing = false;
  /** Operations run in order, so that a read sees every write before it. */
  #queue: Promise<unknown> = Promise.resolve();

  /** Takes in what was parked when a page last closed. */
  constructor() {
    for (const key of withLocalStorage(Object.keys) ?? []) {
      const draft = key.startsWith(PARKED) && withLocalStorage((parked) => JSON.parse(parked[key]));
      if (typeof draft?.text === "string") this.put(draft);
    }
  }

  /** Whether some work is known to be nowhere but in this page. */
  get failing(): boolean {
    return this.#failing && this.#atRisk().length > 0;
  }

  put(draft: store.Draft): void {
    this.#unstored.set(draft.writer, draft);
    this.#inTurn(() => this.#storeAll());
  }

  /** `names` are as for the store's `read`. */
  get(names: string[]): Promise<store.Stored | undefined> {
    return this.#inTurn(async () => {
      const draft = names.map((name) => this.#unstored.get(name)).find(Boolean);
      return draft
        ? { summary: store.summaryOf(draft), text: draft.text, history: draft.history }
        : store.read(names);
    });
  }

  /** Keeps the file that some work came from. If there is no room, the export says that the file is missing. */
  putFile(id: string, contents: Blob, handle?: FileSystemFileHandle): void {
    this.#inTurn(async () => store.writeFile(id, { bytes: await contents.arrayBuffer(), handle })).catch(
      () => {},
    );
  }

  getFile(id: string): Promise<store.StoredFile | undefined> {
    return this.#inTurn(() => store.readFile(id).catch(() => undefined));
  }

  /** What the user has changed, the newest first. */
  recent(): Promise<store.Summary[]> {
    return this.#inTurn(async () => {
      const stored = (await store.list().catch(() => [])).filter(({ writer }) => !this.#unstored.has(writer));
      const unstored = [...this.#unstored.values()].map((draft) => store.summaryOf(draft));
      return store.newestFirst([...stored, ...unstored].filter(({ touched }) => touched));
    });
  }

  remove({ id, writer }: store.Summary): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#unstored.has(writer)) this.#release(writer);
      else await store.remove(id);
      // There may be room now.
      await this.#storeAll();
    });
  }

  /** For a page that is closing. Returns whether all its work is safe. */
  park(): boolean {
    const write = (draft: store.Draft) =>
      withLocalStorage((storage) => {
        storage.setItem(PARKED + draft.writer, JSON.stringify(draft));
        return true;
      });
    const parked = this.#atRisk().map((draft) => {
      if (write(draft)) return true;
      // The scenario may fit without its undo history.
      write({ ...draft, history: undefined });
      return false;
    });
    return parked.every(Boolean);
  }

  #atRisk(): store.Draft[] {
    return [...this.#unstored.values()].filter(({ touched }) => touched);
  }

  #release(writer: string): void {
    this.#unstored.delete(writer);
    withLocalStorage((storage) => storage.removeItem(PARKED + writer));
  }

  async #storeAll(): Promise<void> {
    const refusals = [];
    for (const draft of [...this.#unstored.values()]) {
      try {
        await store.write(draft);
        if (this.#unstored.get(draft.writer) === draft) this.#release(draft.writer);
      } catch (error) {
        if (draft.touched) refusals.push(error);
      }
    }
    const wasFailing = this.#failing;
    this.#failing = refusals.length > 0;
    if (this.#failing && !wasFailing) this.refused.emit(refusals[0]);
  }

  #inTurn<T>(operation: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(operation);
    this.#queue = result.catch(() => {});
    return result;
  }
}

/** Undefined where localStorage is blocked or full. */
function withLocalStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}
