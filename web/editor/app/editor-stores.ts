// The editor's stores with every feature's tools, for the app and for a figure that edits.

import { SELECTED } from "../../render/palette.ts";
import { createEditorModule } from "../../sim/editor-module.ts";
import { paintSelection } from "../common/picking.ts";
import { createStores, type Stores } from "../state/stores.ts";
import { TOOLS } from "./tools.ts";

export async function createEditorStores(): Promise<Stores> {
  const stores = createStores(await createEditorModule(), TOOLS);
  stores.stage.overlays.add((scene) => {
    // A preview and a kept map number their lines and sectors differently.
    const { things } = stores.selection.current;
    const isOtherMap = stores.doc.isPreviewing || (scene.pane > 0 && stores.playback.about.view.compare?.map);
    paintSelection(stores, scene, isOtherMap ? { things } : stores.selection.current, SELECTED);
  });
  return stores;
}
