// The step WAVs from a player's own copy of the game. They are kept in this browser, and sent nowhere.

import { type IDBPDatabase, openDB } from "idb";
import { RATE, samples } from "./samples.ts";

/** The game's are under 50 kB and a second long. */
const MOST_BYTES = 2_000_000;
const MOST_SECONDS = 3;
const DATABASE = "noisebox-steps-1";
const STORE = "wavs";

/** Where storage is blocked this gives nothing, and the samples last as long as the page. */
function stored<Result>(ask: (database: IDBPDatabase) => Promise<Result>): Promise<Result | undefined> {
  const upgrade = (database: IDBPDatabase) => void database.createObjectStore(STORE, { keyPath: "name" });
  const attempt = async () => {
    const database = await openDB(DATABASE, undefined, { upgrade });
    return ask(database).finally(() => database.close());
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
  recalled ??= stored((database) => database.getAll(STORE)).then(async (entries = []) => {
    const own = new Map<string, AudioBuffer>();
    for (const { name, bytes } of entries) {
      const buffer = bytes instanceof ArrayBuffer && (await decode(bytes));
      if (buffer) own.set(name, buffer);
    }
    if (own.size) samples.own.value = own;
  });
  return recalled;
}

/** Loads the files that are named after one of `names`. Returns a sentence about each that was not. */
export async function loadOwnSteps(files: File[], names: string[]): Promise<string[]> {
  await recallOwnSteps();
  const own = new Map(samples.own.value);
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
        await stored((database) => database.put(STORE, { name, bytes }));
      }
    }
  }
  samples.own.value = own;
  return problems;
}

export async function forgetOwnSteps(): Promise<void> {
  await stored((database) => database.clear(STORE));
  samples.own.value = new Map();
}
