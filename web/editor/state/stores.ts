// The editor's state. Components, tools and commands each take the stores that they need.

import { untracked } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Stage } from "../../render/stage.ts";
import type { EditorModule } from "../../sim/editor-module.ts";
import { Playback } from "../../sim/playback.ts";
import type { Tool } from "../../ui/tool.ts";
import { DocumentStore } from "./document.ts";
import { showFromStart } from "./fresh-start.ts";
import { LayoutStore } from "./layout.ts";
import { NoticeStore } from "./notices.ts";
import { explainPlayback } from "./playback-notices.ts";
import { SelectionStore } from "./selection.ts";
import { ToolStore } from "./tools.ts";

export interface Stores {
  playback: Playback;
  stage: Stage;
  doc: DocumentStore;
  selection: SelectionStore;
  tools: ToolStore<Stores>;
  notices: NoticeStore;
  layout: LayoutStore;
}

export function createStores(module: EditorModule, offered: Tool<Stores>[]): Stores {
  const playback = new Playback(module.simulation, {
    act(...action) {
      doc.endPreview();
      module.editor.act(...action);
    },
  });
  const stage = new Stage(playback);
  const notices = new NoticeStore(playback);
  const layout = new LayoutStore(playback);
  const selection = new SelectionStore(stage, layout);
  const doc: DocumentStore = new DocumentStore(module, stage, selection, notices);
  const tools: ToolStore<Stores> = new ToolStore(offered, stage, notices, () => stores);
  const stores = { playback, stage, doc, selection, tools, notices, layout };
  explainPlayback(stage, doc, notices);
  showFromStart(playback, doc, notices);
  tools.use("noise");
  return stores;
}

export const StoresContext = createContext<Stores | undefined>(undefined);

export function useStores(): Stores {
  const stores = useContext(StoresContext);
  if (!stores) throw new Error("This component must be inside a StoresContext.");
  return stores;
}

/** A feature's own state: one for each editor on the page, made when it is first asked for. */
export function perEditor<State>(create: (stores: Stores) => State): (stores: Stores) => State {
  const made = new WeakMap<Stores, State>();
  return (stores) => {
    const state = made.get(stores) ?? untracked(() => create(stores));
    made.set(stores, state);
    return state;
  };
}
