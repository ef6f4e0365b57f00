// The module that reads and writes WADs, loaded when the first file is opened.

import { compile } from "./compile.ts";

export type { MapFile, MapSummary, Playtest, Problem } from "../../pkg/files/noisebox.js";

/** Fetches and compiles the module, once. */
export async function prepareFileTools() {
  const compiled = import("../../pkg/files/noisebox_bg.wasm?url").then(({ default: url }) => compile(url));
  return Promise.all([import("../../pkg/files/factory.js"), compiled]);
}

/** A fresh instance, so that a large file's memory is freed with the file. */
export async function loadFileTools() {
  const [{ instantiate }, compiled] = await prepareFileTools();
  return instantiate(compiled);
}
