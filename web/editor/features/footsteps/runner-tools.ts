// The footstep tools: runners, and what they climb and tread on.

import { angleTo } from "../../../render/camera.ts";
import { paintRoute } from "../../../render/layers/runners.ts";
import { thingPreview } from "../../../render/layers/things.ts";
import { DOOR, SELECTED, WATER } from "../../../render/palette.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import type { Scene } from "../../../render/scene.ts";
import type { Choice, Point, Technique } from "../../../sim/types.ts";
import { type ChoiceOption, chosen, option, type Tool } from "../../../ui/tool.ts";
import { pathGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";
import { driveTool } from "./drive-tool.ts";
import { withPathHandles } from "./path-handles.ts";

export const TECHNIQUES: (Choice & { name: Technique })[] = [
  { name: "run", label: "run" },
  { name: "walk", label: "walk (Shift)" },
  { name: "duck-walk", label: "duck-walk" },
  { name: "double-duck", label: "double duck" },
  { name: "bunny-hop", label: "bunny hop" },
];

/** A bunny hop is named with its FOGs after it. */
const technique: ChoiceOption<Stores> = option({
  label: "Technique",
  value: "run",
  choices: () => [
    ...TECHNIQUES.filter(({ name }) => name !== "bunny-hop"),
    ...["1", "2", "3", "1 2 3"].map((fog) => ({ name: `bunny-hop ${fog}`, label: `bunny hop, FOG ${fog}` })),
  ],
});
const weapon: ChoiceOption<Stores> = option({
  label: "Weapon",
  value: "usp",
  choices: ({ doc }) => doc.editor.footstep_tables().weapons,
});
const loops = option({ label: "Loops", value: false });

function addRunner(stores: Stores, [at, ...path]: Point[]): void {
  const [name, ...fog] = technique.value.split(" ");
  const isClosed = path.length > 1 && String(path.at(-1)) === String(at);
  const runs = {
    path: loops.value && !isClosed ? [...path, at] : path,
    loops: loops.value || isClosed,
    technique: name as Technique,
    fog: fog.length ? fog.map(Number) : undefined,
    weapon: chosen(weapon, stores),
  };
  const angle = (Math.round((angleTo(at, path[0]) * 180) / Math.PI) + 360) % 360;
  stores.doc.edit({ "add-thing": { kind: "runner", at, angle, runs } });
}

const runnerTool: Tool<Stores> = {
  id: "runner",
  name: "Runner",
  key: "J",
  group: "Footsteps",
  hint: "Drag a Counter-Strike player's path, or click each corner and the last one twice.",
  icon: "M15 3.5a1.8 1.8 0 1 0 .01 0M6 11l3.5-2.5 4 1 2 3.5H19M13 9.5L10.5 15l3.5 2.5V21M10.5 15L8 18H4.5",
  options: [technique, weapon, loops],
  start(stores) {
    const { doc } = stores;
    let drawing = false;
    const path = pathGesture(stores, {
      snap: (pointer) => doc.snap(pointer, false),
      preview({ pen }, points) {
        paintRoute(pen, points, false, SELECTED);
        const [from, to] = points;
        pen.faded(0.65, () => thingPreview("runner")(pen, from, angleTo(from, to)));
      },
      commit(points) {
        drawing = false;
        addRunner(stores, points);
      },
    });
    const gesture: Gesture = {
      ...path,
      down(pointer) {
        drawing = true;
        return path.down?.(pointer);
      },
      finish() {
        drawing = false;
        path.finish?.();
      },
      cancel() {
        drawing = false;
        return path.cancel?.() ?? false;
      },
    };
    return withPathHandles(stores, gesture, () => drawing);
  },
};

/** A click changes what is under the pointer, and a drag draws something new. */
function clickOrDrag(
  drawn: Gesture,
  find: (pointer: Pointer) => number | undefined,
  change: (id: number) => void,
  highlight: (scene: Scene, id: number) => void,
): Gesture {
  let over: number | undefined;
  return {
    ...drawn,
    move(pointer) {
      over = pointer.dragged ? undefined : find(pointer);
      drawn.move?.(pointer);
    },
    up(pointer) {
      if (pointer.dragged) return drawn.up?.(pointer);
      drawn.cancel?.();
      const id = find(pointer);
      if (id !== undefined) change(id);
    },
    leave() {
      over = undefined;
      drawn.leave?.();
    },
    draw: (scene) => (over === undefined ? drawn.draw?.(scene) : highlight(scene, over)),
  };
}

/** A ladder belongs on a line, which need not lie on the drawing grid. */
function snapToLine({ doc }: Stores, pointer: Pointer): Point {
  const [x, y] = doc.snap(pointer);
  const line = doc.editor.line_near(pointer.at, pointer.reach);
  if (line === undefined) return [x, y];
  const [[fromX, fromY], [toX, toY]] = doc.geometry.lines[line].ends;
  const [east, north] = [toX - fromX, toY - fromY];
  const along = Math.min(
    1,
    Math.max(0, ((x - fromX) * east + (y - fromY) * north) / (east ** 2 + north ** 2)),
  );
  return [fromX + east * along, fromY + north * along];
}

const ladderTool: Tool<Stores> = {
  id: "ladder",
  name: "Ladder",
  key: "H",
  group: "Footsteps",
  hint: "Click a ledge or a wall to make it a ladder, or to take one off. Drag along it for a narrow one.",
  icon: "M7.5 3v18M16.5 3v18M7.5 7h9M7.5 12h9M7.5 17h9",
  start: (stores) =>
    clickOrDrag(
      pathGesture(stores, {
        most: 2,
        colour: DOOR,
        snap: (pointer) => snapToLine(stores, pointer),
        commit: (ladder) => stores.doc.edit({ ladder }),
      }),
      ({ at, reach }) => stores.doc.editor.line_near(at, reach),
      (id) => {
        const line = stores.doc.editor.line(id);
        if (!line) return;
        const { flags = [] } = line;
        const others = flags.filter((flag) => flag !== "ladder");
        stores.doc.edit({
          "set-line": [id, { ...line, flags: flags.includes("ladder") ? others : [...flags, "ladder"] }],
        });
      },
      ({ pen, geometry }, id) =>
        pen.faded(0.45, () => pen.line(geometry.lines[id]?.ends ?? []).stroke(DOOR, 9)),
    ),
};

function footing(colour: string, paint: () => { surface?: string; water?: number }): Tool<Stores>["start"] {
  return (stores) =>
    clickOrDrag(
      pathGesture(stores, {
        closed: true,
        colour,
        commit: (polygon) =>
          stores.doc.edit({ footing: { polygon, surface: undefined, water: undefined, ...paint() } }),
      }),
      ({ at }) => stores.doc.editor.sector_at(at),
      (id) => stores.doc.edit({ "set-sector": [id, { ...stores.doc.editor.sector(id), ...paint() }] }),
      ({ pen, geometry }, id) => geometry.sectors[id] && pen.fill(colour, 0.12, geometry.sectors[id].path),
    );
}

const depth = option({ label: "Depth", value: 8, min: 0, max: 32, step: 2, unit: "units" });

const waterTool: Tool<Stores> = {
  id: "water",
  name: "Water",
  key: "Shift+W",
  group: "Footsteps",
  hint: "Click a sector, or drag a pool. From 16 units deep a runner wades, and 0 dries it.",
  icon: "M3 9q2.25-3 4.5 0T12 9t4.5 0T21 9M3 15q2.25-3 4.5 0t4.5 0 4.5 0 4.5 0",
  options: [depth],
  start: footing(WATER, () => ({ water: depth.value })),
};

const surface: ChoiceOption<Stores> = option({
  label: "Surface",
  value: "metal",
  choices: ({ doc }) => doc.catalogue.surfaces,
});

const surfaceTool: Tool<Stores> = {
  id: "surface",
  name: "Surface",
  key: "Shift+S",
  group: "Footsteps",
  hint: "Click a sector, or drag a patch, to choose how steps sound there.",
  icon: "M4 4h16v16H4zM4 12h16M12 4v16M6.5 9.5l3-3M14.5 17.5l3-3",
  options: [surface],
  start: footing(SELECTED, () => ({ surface: surface.value === "concrete" ? "" : surface.value })),
};

export const footstepTools = [runnerTool, driveTool, surfaceTool, waterTool, ladderTool];
