// The editor's entry point, which the element loads on demand.

import { createEditorCore } from "../core/editor-core.ts";
import { Player } from "../core/player.ts";
import type { Mounted } from "../element/mounted.ts";
import { FOOTSTEPS_CSS } from "../footsteps/dock.tsx";
import grid from "../grid/grid.css?inline";
import { Stage } from "../stage/stage.ts";
import { Address } from "./address.ts";
import dialogs from "./dialogs/dialogs.css?inline";
import layout from "./editor.css?inline";
import { Editor } from "./editor.tsx";
import embed from "./embed/embed.css?inline";
import fields from "./fields.css?inline";
import floating from "./floating.css?inline";
import gallery from "./gallery/gallery.css?inline";
import header from "./header.css?inline";
import { CrashGuard } from "./keeping/crash.tsx";
import keeping from "./keeping/keeping.css?inline";
import panels from "./panels/panels.css?inline";
import tools from "./tools.css?inline";
import { followSource } from "./workbench/following.ts";
import workbench from "./workbench/workbench.css?inline";
import { Workshop } from "./workshop.ts";

/** The shared controls come first, so that each part can change them. */
const STYLES = [
  fields,
  layout,
  header,
  tools,
  floating,
  panels,
  workbench,
  dialogs,
  grid,
  gallery,
  embed,
  keeping,
  FOOTSTEPS_CSS,
];

export async function mountEditor(signal: AbortSignal): Promise<Mounted> {
  const player = new Player(await createEditorCore());
  signal.throwIfAborted();
  const stage = new Stage(player);
  const workshop = new Workshop(player, stage);
  signal.addEventListener("abort", () => workshop.dispose());
  const address = new Address(workshop, signal);
  workshop.address = address;
  followSource(workshop, signal);
  await address.start();
  const view = (
    <CrashGuard address={address}>
      <Editor workshop={workshop} />
    </CrashGuard>
  );
  return { stage, styles: STYLES, view };
}
