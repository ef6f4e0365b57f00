// The step WAVs from a player's own copy of the game. They are kept in this browser, and sent nowhere.

import { library, RATE } from "./samples.ts";

/** The game's are under 50 kB and a second long. */
const MOST_BYTES = 2_000_000;
const MOST_SECONDS = 3;
const DATABASE = "noisebox-steps-1";
const STORE = "wavs";

/** Runs one request. Where storage is blocked it gives nothing, and the samples last as long as the page. */
function stored<Result>(ask: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result | undefined> {
  const done = <Value>(request: IDBRequest<Value>) =>
    new Promise<Value>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });
  const attempt = async () => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    const database = await done(opening);
    const request = ask(database.transaction(STORE, "readwrite").objectStore(STORE));
    return done(request).finally(() => database.close());
  };
  return attempt().catch(() => undefined);
}

function decode(bytes: ArrayBuffer): Promise<AudioBuffer | undefined> {
  // Decoding takes the bytes away.
  return new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes.slice(0)).catch(() => undefined);
}

let recalled: Promise<void> | undefined;

/** Takes up the samples that were loaded on an earlier visit. */
export function recallOwnSteps(): Promise<void> {
  recalled ??= stored((store) => store.getAll()).then(async (entries = []) => {
    const own = new Map<string, AudioBuffer>();
    for (const { name, bytes } of entries) {
      const buffer = bytes instanceof ArrayBuffer && (await decode(bytes));
      if (buffer) own.set(name, buffer);
    }
    if (own.size) library.set({ own });
  });
  return recalled;
}

/** Loads the files that are named after one of `names`. Returns a sentence about each that was not. */
export async function loadOwnSteps(files: File[], names: string[]): Promise<string[]> {
  await recallOwnSteps();
  const own = new Map(library.own);
  const problems: string[] = [];
  for (const file of files) {
    const name = names.find((name) => file.name.toLowerCase() === `pl_${name}.wav`);
    const refuse = (why: string) => problems.push(`${file.name} ${why}.`);
    if (!name) refuse("is not named as a step is, such as pl_step1.wav");
    else if (file.size > MOST_BYTES) refuse(`is over ${MOST_BYTES / 1e6} MB`);
    else {
      const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
      const buffer = await decode(bytes);
      if (!buffer) refuse("could not be read as sound");
      else if (buffer.duration > MOST_SECONDS) refuse(`is over ${MOST_SECONDS} seconds long`);
      else {
        own.set(name, buffer);
        await stored((store) => store.put({ name, bytes }));
      }
    }
  }
  library.set({ own });
  return problems;
}

export async function forgetOwnSteps(): Promise<void> {
  await stored((store) => store.clear());
  library.set({ own: new Map() });
}
