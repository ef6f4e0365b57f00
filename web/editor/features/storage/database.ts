// The browser's database of work.
//
// Later releases must read this layout: the database "noisebox" has the stores "summaries" and "scenarios",
// both keyed by a piece of work's id. A scenario is the text of its file, which carries its own version.
// "scenarios" also holds a piece of work's undo history under ["history", id], and each map file that some work
// was imported from under ["file", the file's id].

import { type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import type { Origin, StoredFile } from "../../common/attachment.ts";

export interface Summary {
  id: string;
  title: string;
  /** What is in it, in a few words. Earlier releases stored none. */
  synopsis?: string;
  /** The id of the work that it parted from, when two tabs changed that. */
  versionOf?: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Characters of JSON. */
  size: number;
  /** False for a file that was only opened. It is kept for Back and reload, and is not listed. */
  touched: boolean;
  /** The editing session that wrote this copy, and the number of that copy in the session. */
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

/**
 * An earlier release in another tab replaces a scenario but not its history, so a history records which copy it belongs
 * to.
 */
type StoredHistory = Pick<Draft, "writer" | "edition" | "history">;

const STORES = ["summaries", "scenarios"];
const MOST_UNTOUCHED = 12;

type Store = IDBPObjectStore<unknown, string[], string, "readwrite">;

let connection: Promise<IDBPDatabase> | undefined;

function connect(): Promise<IDBPDatabase> {
  const forget = () => {
    connection = undefined;
  };
  // Without a version, so that a database which a later release has added to still opens.
  connection ??= openDB("noisebox", undefined, {
    upgrade(database) {
      for (const name of STORES) database.createObjectStore(name);
    },
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** Makes a change, and then deletes the scenarios, histories and files that no summary needs. */
async function change(work: (summaries: Store, scenarios: Store) => Promise<unknown>): Promise<void> {
  const transaction = (await connect()).transaction(STORES, "readwrite");
  const [summaries, scenarios] = STORES.map((name) => transaction.objectStore(name));
  const changeAndTidy = async () => {
    await work(summaries, scenarios);
    const all: Summary[] = await summaries.getAll();
    const used = new Set(all.flatMap(({ id, origin }) => [id, origin?.fileId]));
    for (const key of await scenarios.getAllKeys())
      if (!used.has(String([key].flat().at(-1)))) await scenarios.delete(key);
  };
  // A full disk is reported only when the transaction commits.
  await Promise.all([changeAndTidy(), transaction.done]);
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
  return change(async (summaries, scenarios) => {
    const all: Summary[] = await summaries.getAll();
    const isBasis = (old: Summary) => old.writer === basis?.writer && old.edition === basis.edition;
    const replaced = all.find((old) => old.writer === writer) ?? all.find(isBasis);
    if (replaced?.writer === writer && replaced.edition > draft.edition) return;
    // If another tab went on from this session's own copy, that id is taken too.
    const free = all.some(({ id }) => id === writer) ? `${writer}-${draft.edition}` : writer;
    const rival = all.find(({ id }) => id === writer) ?? all.find(({ id }) => id === basis?.id);
    const versionOf = replaced ? replaced.versionOf : (rival?.versionOf ?? rival?.id);
    const summary = { ...summaryOf(draft, replaced?.id ?? free), versionOf };
    const untouched = all.filter((old) => !old.touched && old !== replaced);
    await Promise.all([
      scenarios.put(draft.text, summary.id),
      scenarios.put({ writer, edition, history } satisfies StoredHistory, ["history", summary.id]),
      summaries.put(summary, summary.id),
      ...newestFirst(untouched)
        .slice(MOST_UNTOUCHED)
        .map(({ id }) => summaries.delete(id)),
    ]);
  });
}

/** Looks an id up first as a session's last copy, and then as a piece of work. */
export async function read(names: string[]): Promise<Stored | undefined> {
  const transaction = (await connect()).transaction(STORES);
  const [summaries, scenarios] = STORES.map((name) => transaction.objectStore(name));
  const all: Summary[] = await summaries.getAll();
  const named = (name: string) =>
    all.find(({ writer }) => writer === name) ?? all.find(({ id }) => id === name);
  const summary = names.map(named).find(Boolean);
  if (!summary) return undefined;
  const stored: StoredHistory | undefined = await scenarios.get(["history", summary.id]);
  const fits = stored?.writer === summary.writer && stored.edition === summary.edition;
  return { summary, text: await scenarios.get(summary.id), history: fits ? stored.history : undefined };
}

export async function list(): Promise<Summary[]> {
  return (await connect()).getAll("summaries");
}

export function remove(id: string): Promise<void> {
  return change((summaries) => summaries.delete(id));
}

export function writeFile(id: string, file: StoredFile): Promise<void> {
  return change((_, scenarios) => scenarios.put(file, ["file", id]));
}

export async function readFile(id: string): Promise<StoredFile | undefined> {
  return (await connect()).get("scenarios", ["file", id]);
}

export function newestFirst(summaries: Summary[]): Summary[] {
  return summaries.toSorted((a, b) => b.saved - a.saved);
}
