// The editor's tools in a figure.

import { refusal } from "../../figure/attributes.ts";
import type { Kit } from "../../figure/toolset.ts";
import { Stage } from "../../render/stage.ts";
import { createEditorCore } from "../../sim/editor-module.ts";
import { Player } from "../../sim/playback.ts";
import { useSignal } from "../../ui/hooks.ts";
import { chordOf } from "../common/keyboard.ts";
import { countOf } from "../common/picking.ts";
import { Workshop, type WorkshopProps } from "../state/stores.ts";
import { TOOLS } from "./tools.ts";

/** The tools that need none of the editor's panels. These names are in people's pages, so none is ever withdrawn. */
const OFFERED =
  `noise fire steer select erase wall room pillar sector door lift block trigger teleporter carrier
  emitter monster player thing shooter creature dampener amplifier solid runner ladder water surface`.split(
    /\s+/,
  );

export async function createEditingKit(ids: string[]): Promise<Kit<Workshop>> {
  const tools = ids.map((id) => {
    const tool = OFFERED.includes(id) && TOOLS.find((known) => known.id === id);
    if (!tool) throw refusal("tools", id, OFFERED);
    return tool;
  });
  const player = new Player(await createEditorCore());
  const workshop = new Workshop(player, new Stage(player));
  return {
    context: workshop,
    tools,
    use: (tool) => workshop.use(tool),
    extras: <Extras workshop={workshop} />,
    key(event) {
      const chord = chordOf(event);
      if (chord === "Ctrl+Z") workshop.undo();
      else if (chord === "Ctrl+Shift+Z" || chord === "Ctrl+Y") workshop.redo();
      else if ((chord === "Delete" || chord === "Backspace") && countOf(workshop.selection))
        workshop.edit({ delete: workshop.selection });
      else return false;
      return true;
    },
  };
}

function Extras({ workshop }: WorkshopProps) {
  useSignal(workshop.changed);
  return (
    <>
      <button type="button" disabled={!workshop.core.can_undo()} onClick={() => workshop.undo()}>
        Undo
      </button>
      <p class="said" role="status" data-error={workshop.notice?.error}>
        {workshop.notice?.text}
      </p>
    </>
  );
}
