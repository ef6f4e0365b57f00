// The full wasm module, which also edits, explains and checks.

import { instantiate } from "../../pkg/editor/factory.js";
import url from "../../pkg/editor/noisebox_bg.wasm?url";
import { compile } from "./compile.ts";

export type EditorModule = Awaited<ReturnType<typeof createEditorModule>>;

/** The three share one scenario, in a wasm instance of their own. */
export async function createEditorModule() {
  const { Simulation, Editor, Analysis } = await instantiate(await compile(url));
  const simulation = new Simulation();
  return { simulation, editor: new Editor(simulation), analysis: new Analysis(simulation) };
}
