// The small wasm module, which only plays scenarios.

import { instantiate } from "../../pkg/player/factory.js";
import url from "../../pkg/player/noisebox_bg.wasm?url";
import { compile } from "./compile.ts";
import type { Simulation } from "./types.ts";

/** Each has a wasm instance of its own. */
export async function createSimulation(): Promise<Simulation> {
  const { Simulation } = await instantiate(await compile(url));
  return new Simulation();
}
