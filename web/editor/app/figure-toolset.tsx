// The editor's tools in a figure.

import { refusal } from "../../figure/attributes.ts";
import type { Toolset } from "../../figure/toolset.ts";
import { noiseTool } from "../../ui/play-tools.ts";
import { chordOf } from "../common/keyboard.ts";
import { countOf } from "../state/selection.ts";
import type { Stores } from "../state/stores.ts";
import { createEditorStores } from "./editor-stores.ts";
import { TOOLS } from "./tools.ts";

/** The tools that need none of the editor's panels. These names are in people's pages, so none is ever withdrawn. */
const OFFERED =
  `noise fire steer select erase wall room pillar sector door lift block trigger teleporter carrier
  emitter monster player thing shooter creature dampener amplifier solid runner ladder water surface`.split(
    /\s+/,
  );

export async function createEditingToolset(ids: string[]): Promise<Toolset<Stores>> {
  const tools = ids.map((id) => {
    // The plain Noise tool, since the app's also drags things.
    const tool = OFFERED.includes(id) && [noiseTool, ...TOOLS].find((known) => known.id === id);
    if (!tool) throw refusal("tools", id, OFFERED);
    return tool;
  });
  const stores = await createEditorStores();
  return {
    context: stores,
    tools,
    use: (tool) => stores.tools.use(tool),
    extras: <Extras {...stores} />,
    onEdit: (listener) => stores.doc.on("edited", listener),
    key(event) {
      const chord = chordOf(event);
      if (chord === "Ctrl+Z") stores.doc.undo();
      else if (chord === "Ctrl+Shift+Z" || chord === "Ctrl+Y") stores.doc.redo();
      else if ((chord === "Delete" || chord === "Backspace") && countOf(stores.selection.current))
        stores.doc.edit({ delete: stores.selection.current });
      else return false;
      return true;
    },
  };
}

function Extras({ doc, notices }: Stores) {
  return (
    <>
      <button type="button" disabled={!doc.editor.can_undo()} onClick={() => doc.undo()}>
        Undo
      </button>
      <p class="said" role="status" data-error={notices.current?.error}>
        {notices.current?.text}
      </p>
    </>
  );
}
