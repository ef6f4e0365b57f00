// The editor's entry point, which the element loads on demand.

import { createEditorCore } from "../core/editor-core.ts";
import { Player } from "../core/player.ts";
import type { Mounted } from "../element/mounted.ts";
import grid from "../grid/grid.css?inline";
import opening from "../lessons/opening.json?raw";
import { Stage } from "../stage/stage.ts";
import { followAddress } from "./address.ts";
import dialogs from "./dialogs/dialogs.css?inline";
import layout from "./editor.css?inline";
import { Editor } from "./editor.tsx";
import panels from "./panels/panels.css?inline";
import { Workshop } from "./workshop.ts";

export async function mountEditor(): Promise<Mounted> {
  const player = new Player(await createEditorCore());
  const stage = new Stage(player);
  const workshop = new Workshop(player, stage);
  player.open(opening);
  followAddress(workshop);
  player.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  return { stage, styles: [layout, panels, dialogs, grid], view: <Editor workshop={workshop} /> };
}
