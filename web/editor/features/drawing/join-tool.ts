// A tool for one click: the sector that the selected one is joined to.

import { SELECTED } from "../../../render/palette.ts";
import type { Tool } from "../../../ui/tool.ts";
import type { Workshop } from "../../state/stores.ts";
import { selectTool } from "./select-tools.ts";

export const joinTool: Tool<Workshop> = {
  id: "join",
  name: "Join sectors",
  key: "",
  icon: "",
  hint: "Click another sector. The two become one, which hears everywhere at once.",
  start(workshop) {
    let other: number | undefined;
    return {
      move({ at }) {
        other = workshop.core.sector_at(at);
      },
      up({ at }) {
        const { sectors } = workshop.selection;
        other = workshop.core.sector_at(at);
        const isOther = other !== undefined && !sectors?.includes(other);
        if (!sectors?.length || (isOther && workshop.edit({ join: [other as number, ...sectors] })))
          workshop.use(selectTool);
      },
      draw({ pen, plan }) {
        const target = plan.sectors[other ?? -1];
        if (target) pen.fill(SELECTED, 0.2, target.path);
      },
    };
  },
};
