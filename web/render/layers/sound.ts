// The grid's levels in green, with a short afterglow that keeps waves smooth.

import type { Playback } from "../../sim/playback.ts";
import type { Squares } from "../../sim/types.ts";
import type { Area } from "../camera.ts";
import { FONT, INK, PAPER, SOUND } from "../palette.ts";
import { newSurface } from "../pen.ts";
import type { Painter, Scene } from "../scene.ts";

const RAMP = Uint8Array.from(SOUND.flat());
const OPACITY = 0.92;
/** How much is left of a step's picture one, two and three steps later. */
const AFTERGLOW = [0.6, 0.22, 0];
/** Pixels across a square from which its number is shown. */
const NUMBERS_FROM = 40;

interface Picture {
  surface: CanvasRenderingContext2D;
  squares: Squares;
  step: number;
}

export function soundLayer(): Painter {
  /** The newest first. */
  let pictures: Picture[] = [];
  let shown = { settings: "", frame: "" };

  return (scene) => {
    const { playback, view, pane, pen } = scene;
    const squares = squaresIn(pen.area, playback);
    if (!view.shows("sound") || !squares) return;
    const [zLevel, coverage] = [view.zLevel.value, view.coverage.value];
    const steps = playback.now / playback.about.grid.step;
    const step = Math.floor(steps + 1e-6);

    const settings = `${playback.jumps} ${zLevel} ${coverage}`;
    const frame = `${step} ${playback.simulation.event_count(pane)} ${squares}`;
    const isCurrent = playback.readGrid(() => {
      if (settings === shown.settings && frame === shown.frame) return true;
      const kept = pictures.filter(
        (old) => settings === shown.settings && old.step < step && old.step > step - AFTERGLOW.length,
      );
      const surface = pictures.find((old) => !kept.includes(old))?.surface ?? newSurface();
      const image = playback.simulation.sound_image(pane, squares, zLevel, coverage, RAMP);
      Object.assign(surface.canvas, { width: image?.width ?? 0, height: image?.height ?? 0 });
      if (image) surface.putImageData(image, 0, 0);
      pictures = [{ surface, squares, step }, ...kept];
      shown = { settings, frame };
      return true;
    });
    if (!isCurrent) return pictures[0] && paintPicture(scene, pictures[0], OPACITY);

    const numbered = playback.about.grid.square * pen.scale >= NUMBERS_FROM;
    const glows = playback.playing && !coverage && scene.isAnimated && !numbered;
    for (const picture of pictures.toReversed()) {
      const age = step - picture.step;
      if (age === 0) paintPicture(scene, picture, OPACITY);
      else if (glows) {
        paintPicture(
          scene,
          picture,
          AFTERGLOW[age - 1] + (AFTERGLOW[age] - AFTERGLOW[age - 1]) * (steps - step),
        );
      }
    }
    if (numbered) paintNumbers(scene, squares);
  };
}

/** The window of squares in an area, if there are any. */
export function squaresIn(area: Area, playback: Playback): Squares | undefined {
  const { origin, square, columns, rows } = playback.about.grid;
  const span = (axis: 0 | 1, count: number) => {
    const first = Math.max(0, Math.floor((area[0][axis] - origin[axis]) / square));
    return [first, Math.min(count, Math.ceil((area[1][axis] - origin[axis]) / square)) - first];
  };
  const [[column, across], [row, up]] = [span(0, columns), span(1, rows)];
  return across > 0 && up > 0 ? [column, row, across, up] : undefined;
}

function paintPicture(
  { pen, playback }: Scene,
  { surface, squares: [column, row, columns, rows] }: Picture,
  alpha: number,
): void {
  if (!surface.canvas.width) return;
  const { origin, square } = playback.about.grid;
  const [left, bottom] = [origin[0] + column * square, origin[1] + row * square];
  pen.ctx.imageSmoothingEnabled = square * pen.scale * pen.ratio < 1.5;
  pen.faded(alpha, () => pen.ctx.drawImage(surface.canvas, left, bottom, columns * square, rows * square));
  pen.ctx.imageSmoothingEnabled = true;
}

function paintNumbers({ pen, playback, view, pane }: Scene, squares: Squares): void {
  const { ctx } = pen;
  const { origin, square } = playback.about.grid;
  const levels = playback.simulation.sound_levels(pane, squares, view.zLevel.value, view.coverage.value);
  const [column, row, columns] = squares;
  const side = square * pen.scale;
  ctx.save();
  ctx.transform(pen.px, 0, 0, -pen.px, origin[0] + column * square, origin[1] + row * square);
  ctx.font = `500 ${Math.min(22, side * 0.3)}px ${FONT}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  levels.forEach((level, index) => {
    if (!level) return;
    ctx.fillStyle = level > 11 ? PAPER : INK;
    ctx.fillText(
      String(level),
      ((index % columns) + 0.5) * side,
      -(Math.floor(index / columns) + 0.5) * side,
    );
  });
  ctx.restore();
}
