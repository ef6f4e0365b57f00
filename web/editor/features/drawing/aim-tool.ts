// A tool for one click: which sector the selected lines act on.

import { midpoint } from "../../../render/map-geometry.ts";
import { TRIGGER } from "../../../render/palette.ts";
import type { Tool } from "../../../ui/tool.ts";
import type { Stores } from "../../state/stores.ts";

export const aimTool: Tool<Stores> = {
  id: "aim",
  name: "Choose a sector",
  key: "",
  icon: "",
  hint: "Click the sector that the line should act on. They get the same tag.",
  start({ doc, selection, tools }) {
    let sector: number | undefined;
    return {
      move({ at }) {
        sector = doc.editor.sector_at(at);
      },
      up({ at }) {
        // They may have been deleted since, or left behind in another scenario.
        const { lines } = selection.current;
        sector = doc.editor.sector_at(at);
        if (!lines?.length || (sector !== undefined && doc.edit({ aim: { lines, sector } })))
          tools.use("select");
      },
      draw({ pen, geometry }) {
        const [line, target] = [
          geometry.lines[selection.current.lines?.[0] ?? -1],
          geometry.sectors[sector ?? -1],
        ];
        if (!line || !target) return;
        pen.fill(TRIGGER, 0.2, target.path);
        pen.arrow(midpoint(line.ends), target.middle, TRIGGER, 1.5, [3, 5]);
      },
    };
  },
};
