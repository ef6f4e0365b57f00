// What is in a file: its maps, or its text in the encodings that editors save.

import { loadFileTools, type MapFile } from "../../../sim/files-module.ts";

/** The wasm file reader's limit. Checking it here avoids first copying an oversized file into memory twice. */
const MOST_MEBIBYTES = 512;

export async function bytesOf(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`It is over the limit of ${MOST_MEBIBYTES} MiB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** A WAD, zip or PK3, as it was when it was read. */
export interface OpenedFile {
  /** As `idOf` gave it. */
  id: string;
  name: string;
  contents: Blob;
  maps: MapFile;
  /** The file on disk, if it is followed. */
  handle?: FileSystemFileHandle;
  isFromStorage?: boolean;
  /** The IWAD, other WADs and patches that were opened with it. */
  beside: File[];
}

/** An id that changes whenever the file is saved. */
export function idOf({ name, size, lastModified }: File): string {
  return `${name} ${size} ${lastModified}`;
}

export async function readMapFile(file: File, handle?: FileSystemFileHandle): Promise<OpenedFile> {
  const [bytes, { MapFile }] = await Promise.all([bytesOf(file), loadFileTools()]);
  // A copy, since a File can no longer be read once it has been saved again.
  return {
    id: idOf(file),
    name: file.name,
    contents: new Blob([bytes]),
    maps: new MapFile(bytes, file.name),
    handle,
    beside: [],
  };
}

export const isPatch = ({ name }: File) => /\.(deh|bex)$/i.test(name);
export const isDemo = ({ name }: File) => /\.lmp$/i.test(name);

/** Loads files with an opened one, as a port would. */
export async function loadBeside(opened: OpenedFile, files: File[]): Promise<void> {
  for (const file of files) {
    const bytes = await bytesOf(file);
    if (isPatch(file)) opened.maps.add_patch(bytes, file.name);
    else opened.maps.add_file(bytes, file.name);
    opened.beside.push(new File([bytes], file.name));
  }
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
