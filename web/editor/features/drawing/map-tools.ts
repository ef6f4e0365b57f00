// The tools that draw geometry.

import { areaOf } from "../../../render/camera.ts";
import { DOOR, INK, LIFT, SELECTED } from "../../../render/palette.ts";
import type { Edit, Point } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { pathGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";

export const wallTool: Tool<Stores> = {
  id: "wall",
  name: "Wall",
  key: "W",
  hint: "Drag to draw a wall. Or click its corners, and the last one again to end.",
  icon: "M3 6h18v12H3zM3 12h18M9 6v6M15 12v6",
  start: (stores) =>
    pathGesture(stores, {
      colour: INK,
      live: (wall) => ({ wall }),
      commit: (wall) => stores.doc.edit({ wall }),
    }),
};

type AreaTool = Omit<Tool<Stores>, "start"> & { colour: string; edit(polygon: Point[]): Edit };

function areaTool({ colour, edit, ...tool }: AreaTool): Tool<Stores> {
  return {
    group: "Map",
    ...tool,
    start: (stores) =>
      pathGesture(stores, { closed: true, colour, commit: (polygon) => stores.doc.edit(edit(polygon)) }),
  };
}

export const mapTools: Tool<Stores>[] = [
  areaTool({
    id: "room",
    name: "Room",
    key: "R",
    hint: "Drag a rectangle, or click the corners of any shape. Rooms that touch are connected.",
    icon: "M10 20H4V4h16v16h-5",
    colour: SELECTED,
    edit: (room) => ({ room }),
  }),
  areaTool({
    id: "pillar",
    name: "Pillar",
    key: "I",
    hint: "Drag over floor to make it solid.",
    icon: "M6 6h12v12H6zM6 12l6-6M6 18L18 6M12 18l6-6",
    colour: INK,
    edit: (solid) => ({ solid }),
  }),
  areaTool({
    id: "sector",
    name: "Sector",
    key: "Shift+R",
    hint: "Drag over floor to give it a sector of its own, for a step, a belt or another surface.",
    icon: "M4 4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3M4 7V4",
    colour: SELECTED,
    edit: (sector) => ({ sector }),
  }),
  areaTool({
    id: "door",
    name: "Door",
    key: "O",
    hint: "Drag across a corridor or through a wall. It starts shut, and opens to the use key.",
    icon: "M6 20V4h12v16M3 20h18M14.5 12v.5",
    colour: DOOR,
    edit: (door) => ({ door }),
  }),
  areaTool({
    id: "lift",
    name: "Lift",
    key: "L",
    hint: "Drag over floor to raise a lift there. A trigger line or the use key lowers it.",
    icon: "M4 4h16v16H4zM9 10l3-3 3 3M9 14l3 3 3-3",
    colour: LIFT,
    edit: (lift) => ({ lift }),
  }),
  {
    id: "crop",
    name: "Crop",
    key: "Shift+C",
    group: "Map",
    hint: "Drag round the part to keep. A piece of a big map makes a link short enough to post.",
    icon: "M7 3v14h14M3 7h14v14",
    start: (stores) =>
      pathGesture(stores, {
        closed: true,
        most: 2,
        commit: (corners) => stores.doc.edit({ crop: areaOf(corners) }),
      }),
  },
];
