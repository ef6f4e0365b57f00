// The full module, which also edits, explains and checks.

import { instantiate } from "../../pkg/editor/factory.js";
import url from "../../pkg/editor/noisebox_bg.wasm?url";
import { compile } from "./compile.ts";

/** A core with a wasm instance of its own. */
export async function createEditorCore() {
  const { Core } = await instantiate(await compile(url));
  return new Core();
}
