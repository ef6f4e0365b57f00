// The module that reads and writes WADs, loaded when the first file is opened.

import { instantiate } from "../../pkg/files/factory.js";
import url from "../../pkg/files/noisebox_bg.wasm?url";
import { compile } from "./compile.ts";

export type { MapFile, Problem } from "../../pkg/files/noisebox.js";

/** A fresh instance, so that a large file's memory goes when the file does. */
export async function loadFileTools() {
  return instantiate(await compile(url));
}
