// What is in a file: its maps, or its text in the encodings that editors save.

import { loadFileTools, type MapFile } from "../core/files.ts";

/** The core's own limit, which it can apply only to what has been read into memory twice. */
const MOST_MEBIBYTES = 512;

async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`It is over the limit of ${MOST_MEBIBYTES} MiB.`);
  return new Uint8Array(await file.arrayBuffer());
}

export async function mapsOf(file: Blob): Promise<MapFile> {
  const [bytes, { MapFile }] = await Promise.all([bytesOf(file), loadFileTools()]);
  return new MapFile(bytes);
}

/** Reads UTF-8 or UTF-16, and refuses anything else rather than garble it. */
export async function textOf(file: Blob): Promise<string> {
  const bytes = await bytesOf(file);
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not UTF-8 or UTF-16 text. Save it as UTF-8, and try again.");
  }
}
