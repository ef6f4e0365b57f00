// The editor's entry point, which the element loads on demand.

import { Stage } from "../../render/stage.ts";
import { createEditorCore } from "../../sim/editor-module.ts";
import { Player } from "../../sim/playback.ts";
import type { Mounted } from "../../ui/mounted.ts";
import dialogs from "../common/dialogs.css?inline";
import fields from "../common/fields.css?inline";
import workbench from "../features/analysis/analysis.css?inline";
import { followSource } from "../features/files/following.ts";
import { FOOTSTEPS_CSS } from "../features/footsteps/dock.tsx";
import gallery from "../features/gallery/gallery.css?inline";
import grid from "../features/grid/grid.css?inline";
import embed from "../features/sharing/embed.css?inline";
import { Address } from "../features/storage/address.ts";
import { CrashGuard } from "../features/storage/crash.tsx";
import keeping from "../features/storage/storage.css?inline";
import { Workshop } from "../state/stores.ts";
import layout from "./editor.css?inline";
import { Editor } from "./editor.tsx";
import floating from "./floating.css?inline";
import header from "./header.css?inline";
import panels from "./panels.css?inline";
import tools from "./tools.css?inline";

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
