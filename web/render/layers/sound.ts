// The grid's levels: as smooth waves, or as exact squares with their numbers.

import type { GridLayout, PeakField, Squares } from "../../sim/types.ts";
import type { Area } from "../camera.ts";
import { FAINT, FONT, INK, PAPER } from "../palette.ts";
import type { Painter, Scene } from "../scene.ts";
import { Afterglow } from "../waves/afterglow.ts";
import { WavePicture } from "../waves/picture.ts";
import type { Field } from "../waves/shade.ts";

/** Pixels across a square from which its number is shown, among exact squares and over smooth waves. */
const NUMBERS_FROM = { squares: 13, waves: 72 };

export function soundLayer(): Painter {
  const [picture, afterglow] = [new WavePicture(), new Afterglow()];
  let read: { settings: string; frame: string; step: number; field?: Field } = {
    settings: "",
    frame: "",
    step: 0,
  };
  let drawn: unknown[] = [];

  /** The levels in view. While a step is incomplete, these stay those of the last one. */
  function currentField(
    { playback, view, pane, geometry }: Scene,
    squares: Squares,
    step: number,
  ): Field | undefined {
    const [zLevel, coverage] = [view.zLevel.value, view.coverage.value];
    const settings = `${playback.jumps} ${zLevel} ${coverage}`;
    const frame = `${step} ${playback.revision} ${playback.simulation.event_count(pane)} ${squares}`;
    if (settings === read.settings && frame === read.frame) return read.field;
    playback.readGrid(() => {
      const levels = playback.simulation.sound_field(pane, squares, zLevel, coverage);
      const field = levels && { ...levels, squares };
      if (settings !== read.settings || !field || !WavePicture.isQuick(field)) afterglow.clear();
      if (field && WavePicture.isQuick(field)) afterglow.add(field, step - read.step, geometry.grid.step);
      read = { settings, frame, step, field };
    });
    return read.field;
  }

  return (scene) => {
    const { playback, view, pen, geometry } = scene;
    const squares = squaresIn(pen.area, geometry.grid);
    const preview = scene.fieldPreview;
    if (!squares || !(preview || view.shows("sound"))) return;
    const steps = playback.now / geometry.grid.step;
    const step = Math.floor(steps + 1e-6);
    const isSmooth = !view.shows("squares");
    const exact = preview ? fieldOf(preview) : currentField(scene, squares, step);
    const isMoving = playback.playing || scene.clock !== undefined;
    const glows = isSmooth && !preview && isMoving && scene.isAnimated && !view.coverage.value;
    const field = (glows && exact && afterglow.at(Math.min(1, steps - read.step))) || exact;

    const wanted = [preview ?? field, isSmooth, scene.theme, pen.scale];
    if (!field) picture.clear();
    else if (wanted.some((part, index) => part !== drawn[index])) picture.update(scene, field, isSmooth);
    drawn = wanted;
    picture.draw(scene);

    const side = geometry.grid.square * pen.scale;
    if (side < NUMBERS_FROM[isSmooth ? "waves" : "squares"]) return;
    if (!isSmooth) paintGridLines(scene, squares);
    if (exact) paintNumbers(scene, exact);
  };
}

function fieldOf({ column, row, columns, rows, levels }: PeakField): Field {
  return { squares: [column, row, columns, rows], columns, rows, shift: 0, front: levels };
}

/** The window of squares in an area, with one more all round for blending, if there are any. */
export function squaresIn(
  area: Area,
  { origin, square, columns, rows }: GridLayout,
  margin = 1,
): Squares | undefined {
  const span = (axis: 0 | 1, count: number) => {
    const first = Math.max(0, Math.floor((area[0][axis] - origin[axis]) / square) - margin);
    return [first, Math.min(count, Math.ceil((area[1][axis] - origin[axis]) / square) + margin) - first];
  };
  const [[column, across], [row, up]] = [span(0, columns), span(1, rows)];
  return across > 0 && up > 0 ? [column, row, across, up] : undefined;
}

function paintGridLines({ pen, geometry }: Scene, [column, row, columns, rows]: Squares): void {
  const { origin, square } = geometry.grid;
  const [left, bottom] = [origin[0] + column * square, origin[1] + row * square];
  const lines = new Path2D();
  for (let index = 0; index <= columns; index++) lines.rect(left + index * square, bottom, 0, rows * square);
  for (let index = 0; index <= rows; index++) lines.rect(left, bottom + index * square, columns * square, 0);
  pen.faded(0.25, () => pen.stroke(FAINT, 1, lines));
}

function paintNumbers(
  { pen, geometry }: Scene,
  { squares: [column, row], columns, shift, front, echo }: Field,
): void {
  const { origin, square } = geometry.grid;
  const side = square * pen.scale;
  if (shift) return;
  pen.inPixels([origin[0] + column * square, origin[1] + row * square], (ctx) => {
    const size = Math.min(22, Math.max(8.5, side * 0.3));
    Object.assign(ctx, { font: `500 ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    for (let index = 0; index < front.length; index++) {
      const level = Math.min(20, Math.round((front[index] + (echo?.[index] ?? 0)) / 10));
      if (!level) continue;
      ctx.fillStyle = pen.colour(level > (pen.theme === "dark" ? 8 : 11) ? PAPER : INK);
      ctx.fillText(
        String(level),
        ((index % columns) + 0.5) * side,
        -(Math.floor(index / columns) + 0.5) * side,
      );
    }
  });
}
