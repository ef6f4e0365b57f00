// The tools that paint on the grid's squares.

import { type Area, areaOf } from "../../../render/camera.ts";
import { AMPLIFIER, DAMPENER, INK } from "../../../render/palette.ts";
import type { Gesture } from "../../../render/pointers.ts";
import type { Edit, Paint, Point } from "../../../sim/types.ts";
import { type ChoiceOption, chosen, option, type Tool } from "../../../ui/tool.ts";
import type { Stores } from "../../state/stores.ts";

const height: ChoiceOption<Stores> = option({
  label: "On",
  value: "all",
  isForZLevels: true,
  choices: () => [
    { name: "all", label: "every z-level" },
    { name: "shown", label: "the z-level shown" },
  ],
});

/** Click a square, or drag over a block of them. */
function paintGesture(
  { playback, stage, doc }: Stores,
  colour: string,
  paint: () => Omit<Paint, "from" | "to">,
): Gesture {
  let start: Point | undefined;
  let tip: Point | undefined;

  function squares(a: Point, b: Point): Area {
    const { origin, square } = playback.about.grid;
    const edge = (point: Point, beyond: number) =>
      point.map(
        (at, axis) => origin[axis] + (Math.floor((at - origin[axis]) / square) + beyond) * square,
      ) as Point;
    const [low, high] = areaOf([a, b]);
    return [edge(low, 0), edge(high, 1)];
  }

  function editOf(from: Point, to: Point): Edit {
    const { grid } = playback.about;
    const bottom = (stage.view.zLevel.value ?? grid.levels[0]) * grid.square;
    const heights = height.value === "shown" ? { bottom, top: bottom + grid.square } : {};
    const [low, high] = squares(from, to);
    return { paint: { from: low, to: high, ...heights, ...paint() } };
  }

  return {
    down(pointer) {
      start = tip = pointer.at;
      return true;
    },
    move(pointer) {
      const hasChanged = start && tip && String(squares(start, tip)) !== String(squares(start, pointer.at));
      if (start && hasChanged) doc.preview(editOf(start, pointer.at));
      tip = pointer.at;
    },
    up(pointer) {
      if (start) doc.edit(editOf(start, pointer.at));
      start = undefined;
      stage.view.show("sound");
    },
    leave() {
      tip = undefined;
    },
    cancel() {
      const painting = start !== undefined;
      start = undefined;
      if (painting) doc.endPreview();
      return painting;
    },
    draw({ pen }) {
      if (!tip) return;
      pen.box(squares(start ?? tip, tip)).fill(colour, 0.25);
      pen.stroke(colour, 1.5);
    },
  };
}

const dampening = option({ label: "Dampening", value: 20, min: 5, max: 100, step: 5, unit: "%" });

export const dampenerTool: Tool<Stores> = {
  id: "dampener",
  name: "Dampener",
  key: "D",
  hint: "Drag over the floor. Sound loses this share in each square of it.",
  icon: "M2.5 12c1.5-10 3.5-10 5 0s3 6 4.5 0 2.5-3 3.5 0 2 1 3 0h3",
  options: [dampening, height],
  start: (stores) => paintGesture(stores, DAMPENER, () => ({ dampening: dampening.value })),
};

const amplification = option({ label: "Amplification", value: 100, min: 10, max: 300, step: 10, unit: "%" });

export const amplifierTool: Tool<Stores> = {
  id: "amplifier",
  name: "Amplifier",
  key: "A",
  group: "Grid",
  hint: "Drag over squares. A sound that enters them gains this share, once.",
  icon: "M21.5 12c-1.5-10-3.5-10-5 0s-3 6-4.5 0-2.5-3-3.5 0-2 1-3 0h-3",
  options: [amplification, height],
  start: (stores) => paintGesture(stores, AMPLIFIER, () => ({ amplification: amplification.value })),
};

const material: ChoiceOption<Stores> = option({
  label: "Material",
  value: "rock",
  choices: ({ doc }) => doc.catalogue.materials,
});

export const solidTool: Tool<Stores> = {
  id: "solid",
  name: "Solid squares",
  key: "Shift+D",
  group: "Grid",
  hint: "Drag over squares to make them solid to sound. On one z-level they are a floor between two rooms.",
  icon: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  options: [material, height],
  start: (stores) => paintGesture(stores, INK, () => ({ solid: chosen(material, stores) })),
};
