// The file that the open map was imported from.

import { batch, signal } from "@preact/signals";
import type { Problem } from "../../../sim/files-module.ts";
import type { RuleSet } from "../../../sim/types.ts";
import type { Attachment, Origin, StoredFile } from "../../common/attachment.ts";
import { perEditor, type Stores } from "../../state/stores.ts";
import { type OpenedFile, readMapFile } from "./file-contents.ts";

/** An opened map file, and which of its maps is shown. */
export interface Source {
  file: OpenedFile;
  map: string;
  /** The game that it was read as. */
  rules: RuleSet;
  /** The game that it looks made for, and why. */
  guess: { rules: string; why: string };
  problems: Problem[];
  /** What the files change about that game. */
  patch: string[];
  /** The map as it was last exported, so that those changes are not lost with it. */
  exported?: string;
}

/** Reads one map of a file, as the given game or else the one that it looks made for. */
export function readSource(file: OpenedFile, map: string, rules?: RuleSet) {
  const guess = file.maps.guess(map);
  const chosen = rules ?? (guess.rules as RuleSet);
  const { map: json, patch, problems } = file.maps.read(map, chosen);
  const source: Source = { file, map, rules: chosen, guess, problems, patch };
  return { json, patch, source };
}

class SourceStore implements Attachment {
  readonly #current = signal<Source>();
  readonly #origin = signal<Origin>();
  /** The scenario's rules when it was last opened or edited. */
  #rules: RuleSet | undefined;

  constructor(readonly stores: Stores) {
    stores.playback.on("opened", () => {
      this.#current.value = this.#origin.value = undefined;
      this.#rules = stores.playback.about.rules;
    });
    stores.doc.on("edited", () => this.#followRules());
  }

  /** An undo or a redo can bring back the map as another game reads it. */
  #followRules(): void {
    const { playback, doc } = this.stores;
    const [before, { rules }] = [this.#current.peek(), playback.about];
    const haveChanged = rules !== this.#rules;
    this.#rules = rules;
    if (!before || !haveChanged || rules === before.rules) return;
    const { source, json } = readSource(before.file, before.map, rules);
    if (json === doc.editor.numbered_map().json) this.attach(source);
  }

  get current(): Source | undefined {
    return this.#current.value;
  }

  get origin(): Origin | undefined {
    return this.#origin.value;
  }

  get fileToStore(): OpenedFile | undefined {
    const file = this.current?.file;
    return file?.isFromStorage ? undefined : file;
  }

  attach(source: Source): void {
    const { file, map, rules } = source;
    batch(() => {
      this.#current.value = source;
      this.#origin.value = { fileId: file.id, fileName: file.name, map, rules };
    });
  }

  /** If storage lacks the file, the export asks the user for it. */
  async restore(origin: Origin, wanted: Promise<StoredFile | undefined>): Promise<void> {
    const { fileId, fileName, map, rules } = origin;
    this.#origin.value = origin;
    try {
      const stored = await wanted;
      if (!stored) return;
      const file = await readMapFile(new File([stored.bytes], fileName), stored.handle);
      if (this.origin === origin)
        this.attach(readSource({ ...file, id: fileId, isFromStorage: true }, map, rules).source);
    } catch (error) {
      this.stores.notices.fail(error, `${fileName} was not attached again.`);
    }
  }
}

export const sourceOf = perEditor((stores) => new SourceStore(stores));
