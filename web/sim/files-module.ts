// The module that reads and writes WADs, loaded when the first file is opened.

import { compile } from "./compile.ts";

export type { MapFile, MapSummary, Playtest, Problem } from "../../pkg/files/noisebox.js";

/** A fresh instance, so that a large file's memory is freed with the file. */
export async function loadFileTools() {
  const [{ instantiate }, { default: url }] = await Promise.all([
    import("../../pkg/files/factory.js"),
    import("../../pkg/files/noisebox_bg.wasm?url"),
  ]);
  return instantiate(await compile(url));
}
