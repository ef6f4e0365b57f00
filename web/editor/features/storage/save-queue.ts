// Writes work to the database in order, and holds it in memory until the write has succeeded.

import { Emitter } from "../../../sim/emitter.ts";
import type { StoredFile } from "../../common/attachment.ts";
import * as database from "./database.ts";

/**
 * The prefix of a localStorage key, followed by a writer's id. Unlike the database, localStorage can be written as the
 * page closes.
 */
const UNSAVED_KEY = "noisebox.unstored.1.";

interface QueueEvents {
  /** A write to the database failed, after the one before had succeeded. */
  refused: unknown;
}

export class SaveQueue extends Emitter<QueueEvents> {
  /** By writer. */
  readonly #unsaved = new Map<string, database.Draft>();
  #failing = false;
  /** Operations run in order, so that a read sees every write before it. */
  #queue: Promise<unknown> = Promise.resolve();

  /** Queues what was still unsaved when a page last closed. */
  constructor() {
    super();
    for (const key of withLocalStorage(Object.keys) ?? []) {
      const draft = key.startsWith(UNSAVED_KEY) && withLocalStorage((storage) => JSON.parse(storage[key]));
      if (typeof draft?.text === "string") this.put(draft);
    }
  }

  /** Whether some work failed to save, and so exists only in this page. */
  get failing(): boolean {
    return this.#failing && this.#atRisk().length > 0;
  }

  put(draft: database.Draft): void {
    this.#unsaved.set(draft.writer, draft);
    this.#inTurn(() => this.#storeAll());
  }

  /** `names` are as for the database's `read`. */
  get(names: string[]): Promise<database.Stored | undefined> {
    return this.#inTurn(async () => {
      const draft = names.map((name) => this.#unsaved.get(name)).find(Boolean);
      return draft
        ? { summary: database.summaryOf(draft), text: draft.text, history: draft.history }
        : database.read(names);
    });
  }

  /** Keeps the file that some work came from. If there is no room, the export says that the file is missing. */
  putFile(id: string, contents: Blob, handle?: FileSystemFileHandle): void {
    this.#inTurn(async () => database.writeFile(id, { bytes: await contents.arrayBuffer(), handle })).catch(
      () => {},
    );
  }

  getFile(id: string): Promise<StoredFile | undefined> {
    return this.#inTurn(() => database.readFile(id).catch(() => undefined));
  }

  /** What the user has changed, the newest first. */
  recent(): Promise<database.Summary[]> {
    return this.#inTurn(async () => {
      const stored = (await database.list().catch(() => [])).filter(
        ({ writer }) => !this.#unsaved.has(writer),
      );
      const unsaved = [...this.#unsaved.values()].map((draft) => database.summaryOf(draft));
      return database.newestFirst([...stored, ...unsaved].filter(({ touched }) => touched));
    });
  }

  remove({ id, writer }: database.Summary): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#unsaved.has(writer)) this.#release(writer);
      else await database.remove(id);
      // There may be room now.
      await this.#storeAll();
    });
  }

  /** For a page that is closing. Returns whether all its work is safe. */
  saveOnClose(): boolean {
    const write = (draft: database.Draft) =>
      withLocalStorage((storage) => {
        storage.setItem(UNSAVED_KEY + draft.writer, JSON.stringify(draft));
        return true;
      });
    const written = this.#atRisk().map((draft) => {
      if (write(draft)) return true;
      // The scenario may fit without its undo history.
      write({ ...draft, history: undefined });
      return false;
    });
    return written.every(Boolean);
  }

  #atRisk(): database.Draft[] {
    return [...this.#unsaved.values()].filter(({ touched }) => touched);
  }

  #release(writer: string): void {
    this.#unsaved.delete(writer);
    withLocalStorage((storage) => storage.removeItem(UNSAVED_KEY + writer));
  }

  async #storeAll(): Promise<void> {
    const refusals = [];
    for (const draft of [...this.#unsaved.values()]) {
      try {
        await database.write(draft);
        if (this.#unsaved.get(draft.writer) === draft) this.#release(draft.writer);
      } catch (error) {
        if (draft.touched) refusals.push(error);
      }
    }
    const wasFailing = this.#failing;
    this.#failing = refusals.length > 0;
    if (this.#failing && !wasFailing) this.emit("refused", refusals[0]);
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
