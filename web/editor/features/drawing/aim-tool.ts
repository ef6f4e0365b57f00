// A tool for one click: which sector the selected lines act on.

import { midpoint } from "../../../render/map-geometry.ts";
import { TRIGGER } from "../../../render/palette.ts";
import type { Tool } from "../../../ui/tool.ts";
import type { Workshop } from "../../state/stores.ts";
import { selectTool } from "./select-tools.ts";

export const aimTool: Tool<Workshop> = {
  id: "aim",
  name: "Choose a sector",
  key: "",
  icon: "",
  hint: "Click the sector that the line should act on. They get the same tag.",
  start(workshop) {
    let sector: number | undefined;
    return {
      move({ at }) {
        sector = workshop.core.sector_at(at);
      },
      up({ at }) {
        // They may have been deleted since, or left behind in another scenario.
        const { lines } = workshop.selection;
        sector = workshop.core.sector_at(at);
        if (!lines?.length || (sector !== undefined && workshop.edit({ aim: { lines, sector } })))
          workshop.use(selectTool);
      },
      draw({ pen, plan }) {
        const [line, target] = [plan.lines[workshop.selection.lines?.[0] ?? -1], plan.sectors[sector ?? -1]];
        if (!line || !target) return;
        pen.fill(TRIGGER, 0.2, target.path);
        pen.arrow(midpoint(line.ends), target.middle, TRIGGER, 1.5, [3, 5]);
      },
    };
  },
};
