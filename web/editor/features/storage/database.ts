// The browser's database of work.
//
// Later releases must read this layout: the database "noisebox" has the stores "summaries" and "scenarios",
// both keyed by a piece of work's id. A scenario is the text of its file, which carries its own version.
// "scenarios" also holds a piece of work's undo history under ["history", id], and each map file that some work
// was imported from under ["file", the file's id].

import type { RuleSet } from "../../../sim/types.ts";

/** Where an imported map came from. */
export interface Origin {
  fileId: string;
  fileName: string;
  map: string;
  /** The game that it was read as. */
  rules: RuleSet;
}

export interface StoredFile {
  bytes: ArrayBuffer;
  /** The file on disk, if it is followed. */
  handle?: FileSystemFileHandle;
}

export interface Summary {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Characters of JSON. */
  size: number;
  /** False for a file that was only opened. It is kept for the sake of Back and reload, and is not listed. */
  touched: boolean;
  /** The editing session that wrote this copy, and how many it had made. */
  writer: string;
  edition: number;
  origin?: Origin;
}

/** A copy to be stored. */
export interface Draft extends Omit<Summary, "id" | "size"> {
  text: string;
  history?: string;
  /** The stored copy that the session started from. */
  basis?: Summary;
}

export interface Stored {
  summary: Summary;
  text: string;
  history?: string;
}

/** An earlier release in another tab replaces a scenario without its history, so this names the copy that it fits. */
type StoredHistory = Pick<Draft, "writer" | "edition" | "history">;

const STORES = ["summaries", "scenarios"];
const MOST_UNTOUCHED = 12;

let connection: Promise<IDBDatabase> | undefined;

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  // Without a version, so that a database which a later release has added to still opens.
  const request = indexedDB.open("noisebox");
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name);
  };
  const database = await answer(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

async function transact<T>(
  mode: IDBTransactionMode,
  work: (summaries: IDBObjectStore, scenarios: IDBObjectStore) => Promise<T>,
): Promise<T> {
  connection ??= connect();
  const database = await connection.catch((error) => {
    connection = undefined;
    throw error;
  });
  const transaction = database.transaction(STORES, mode);
  // A full disk shows only when the transaction commits.
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work(transaction.objectStore(STORES[0]), transaction.objectStore(STORES[1])).catch(
    (error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    },
  );
  return (await Promise.all([worked, committed]))[0];
}

export function summaryOf({ text, basis: _, history: __, ...rest }: Draft, id = rest.writer): Summary {
  return { ...rest, id, size: text.length };
}

/**
 * Replaces the copy that the draft's session started from. If another tab has changed that since, both are
 * kept: the draft goes under its writer's id, as new work does.
 */
export function write(draft: Draft): Promise<void> {
  const { basis, writer, edition, history } = draft;
  return transact("readwrite", async (summaries, scenarios) => {
    const all = await answer<Summary[]>(summaries.getAll());
    const isBasis = (old: Summary) => old.writer === basis?.writer && old.edition === basis.edition;
    const replaced = all.find((old) => old.writer === writer) ?? all.find(isBasis);
    if (replaced?.writer === writer && replaced.edition > draft.edition) return;
    // If another tab went on from this session's own copy, that id is taken too.
    const free = all.some(({ id }) => id === writer) ? `${writer}-${draft.edition}` : writer;
    const summary = summaryOf(draft, replaced?.id ?? free);
    scenarios.put(draft.text, summary.id);
    scenarios.put({ writer, edition, history } satisfies StoredHistory, ["history", summary.id]);
    summaries.put(summary, summary.id);

    const untouched = all.filter((old) => !old.touched && old !== replaced);
    for (const { id } of newestFirst(untouched).slice(MOST_UNTOUCHED)) summaries.delete(id);
    await dropUnused(summaries, scenarios);
  });
}

/** Deletes the scenarios, histories and files that no summary needs. */
async function dropUnused(summaries: IDBObjectStore, scenarios: IDBObjectStore): Promise<void> {
  const all = await answer<Summary[]>(summaries.getAll());
  const used = new Set(all.flatMap(({ id, origin }) => [id, origin?.fileId]));
  for (const key of await answer(scenarios.getAllKeys()))
    if (!used.has(String([key].flat().at(-1)))) scenarios.delete(key);
}

export function writeFile(id: string, file: StoredFile): Promise<void> {
  return transact("readwrite", async (summaries, scenarios) => {
    scenarios.put(file, ["file", id]);
    await dropUnused(summaries, scenarios);
  });
}

export function readFile(id: string): Promise<StoredFile | undefined> {
  return transact("readonly", (_, scenarios) => answer<StoredFile | undefined>(scenarios.get(["file", id])));
}

/** The first that is found of these: a session's last copy, or the piece of work with that id. */
export function read(names: string[]): Promise<Stored | undefined> {
  return transact("readonly", async (summaries, scenarios) => {
    const all = await answer<Summary[]>(summaries.getAll());
    const named = (name: string) =>
      all.find(({ writer }) => writer === name) ?? all.find(({ id }) => id === name);
    const summary = names.map(named).find(Boolean);
    if (!summary) return undefined;
    const text = await answer<string>(scenarios.get(summary.id));
    const stored = await answer<StoredHistory | undefined>(scenarios.get(["history", summary.id]));
    const fits = stored?.writer === summary.writer && stored.edition === summary.edition;
    return { summary, text, history: fits ? stored.history : undefined };
  });
}

export function list(): Promise<Summary[]> {
  return transact("readonly", (summaries) => answer<Summary[]>(summaries.getAll()));
}

export function remove(id: string): Promise<void> {
  return transact("readwrite", async (summaries, scenarios) => {
    summaries.delete(id);
    await dropUnused(summaries, scenarios);
  });
}

export function newestFirst(summaries: Summary[]): Summary[] {
  return summaries.toSorted((a, b) => b.saved - a.saved);
}
