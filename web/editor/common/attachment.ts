// What the files feature and the storage feature exchange about an imported map's file.

import type { RuleSet } from "../../sim/types.ts";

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

/** The file of the open map, as far as storage needs to know it. */
export interface Attachment {
  /** Where the open map came from, even if that file is not attached now. */
  readonly origin: Origin | undefined;
  /** The attached file, if it has not come from storage. */
  readonly fileToStore: { id: string; contents: Blob; handle?: FileSystemFileHandle } | undefined;
  /** Attaches the file of stored work again, if the storage has it. */
  restore(origin: Origin, file: Promise<StoredFile | undefined>): void;
}
