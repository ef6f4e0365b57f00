// The editor's entry point, which the element loads on demand.

import type { Mounted } from "../../ui/mounted.ts";
import dialogs from "../common/dialogs.css?inline";
import fields from "../common/fields.css?inline";
import analysis from "../features/analysis/analysis.css?inline";
import drawing from "../features/drawing/drawing.css?inline";
import { openWadAddress } from "../features/files/by-url.tsx";
import { demoOf } from "../features/files/demos.ts";
import { followSource } from "../features/files/following.ts";
import { sourceOf } from "../features/files/source.ts";
import { FOOTSTEPS_CSS } from "../features/footsteps/dock.tsx";
import gallery from "../features/gallery/gallery.css?inline";
import grid from "../features/grid/grid.css?inline";
import embed from "../features/sharing/embed.css?inline";
import stealth from "../features/stealth/stealth.css?inline";
import { Address } from "../features/storage/address.ts";
import { CrashGuard } from "../features/storage/crash.tsx";
import storage from "../features/storage/storage.css?inline";
import story from "../features/story/story.css?inline";
import { StoresContext } from "../state/stores.ts";
import layout from "./editor.css?inline";
import { Editor } from "./editor.tsx";
import { createEditorStores } from "./editor-stores.ts";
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
  analysis,
  dialogs,
  drawing,
  grid,
  stealth,
  gallery,
  embed,
  storage,
  story,
  FOOTSTEPS_CSS,
];

export async function mountEditor(signal: AbortSignal): Promise<Mounted> {
  const stores = await createEditorStores();
  const putAway = () => {
    stores.tools.putDown();
    stores.stage.dispose();
  };
  if (signal.aborted) putAway();
  signal.throwIfAborted();
  signal.addEventListener("abort", putAway);

  // "Try: select…" should work with the tool in hand.
  stores.playback.on("opened", () => {
    if (/^(take )?select\b/i.test(stores.playback.about.exercise)) stores.tools.use("select");
  });

  const files = { attachment: sourceOf(stores), openAddress: (hash: string) => openWadAddress(stores, hash) };
  const address = new Address(stores, files, signal);
  followSource(stores, signal);
  demoOf(stores);
  await address.start();
  const view = (
    <StoresContext.Provider value={stores}>
      <CrashGuard address={address}>
        <Editor address={address} />
      </CrashGuard>
    </StoresContext.Provider>
  );
  return { stage: stores.stage, doc: stores.doc, styles: STYLES, view };
}
