// A tool for one click: the sector that the selected one is joined to.

import { SELECTED } from "../../../render/palette.ts";
import type { Tool } from "../../../ui/tool.ts";
import type { Stores } from "../../state/stores.ts";

export const joinTool: Tool<Stores> = {
  id: "join",
  name: "Join sectors",
  key: "",
  icon: "",
  hint: "Click another sector. The two become one, which hears everywhere at once.",
  start({ doc, selection, tools }) {
    let other: number | undefined;
    return {
      move({ at }) {
        other = doc.editor.sector_at(at);
      },
      up({ at }) {
        const { sectors } = selection.current;
        other = doc.editor.sector_at(at);
        const isOther = other !== undefined && !sectors?.includes(other);
        if (!sectors?.length || (isOther && doc.edit({ join: [other as number, ...sectors] })))
          tools.use("select");
      },
      draw({ pen, geometry }) {
        const target = geometry.sectors[other ?? -1];
        if (target) pen.fill(SELECTED, 0.2, target.path);
      },
    };
  },
};
