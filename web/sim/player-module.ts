// The small module, which only plays scenarios.

import { instantiate } from "../../pkg/player/factory.js";
import url from "../../pkg/player/noisebox_bg.wasm?url";
import { compile } from "./compile.ts";

/** A core with a wasm instance of its own. */
export async function createPlayerCore() {
  const { Core } = await instantiate(await compile(url));
  return new Core();
}
