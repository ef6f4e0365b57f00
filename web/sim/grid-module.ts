// The smallest wasm module: the sound grid alone.

import { instantiate } from "../../pkg/grid/factory.js";
import url from "../../pkg/grid/noisebox_bg.wasm?url";
import { compile } from "./compile.ts";

export type { Level as LevelBuilder } from "../../pkg/grid/noisebox.js";

/** Each has a wasm instance of its own, so nothing needs to be freed. */
export async function createGridModule() {
  return instantiate(await compile(url));
}
