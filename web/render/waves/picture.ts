// Turns the levels of a window of squares into a picture: smooth between their centres, or square by square.

import type { Point, Squares } from "../../sim/types.ts";
import { soundRgb, type Theme } from "../palette.ts";
import { newSurface } from "../pen.ts";
import type { Scene } from "../scene.ts";
import { ALL_CORNERS, visibleCorners } from "./sight.ts";

/** Levels in tenths, row by row from the south. A large window has one value for 2^shift squares each way. */
export interface Field {
  squares: Squares;
  columns: number;
  rows: number;
  shift: number;
  front: ArrayLike<number>;
  echo?: ArrayLike<number>;
}

/** About how many pixels are worked out for one picture. The canvas stretches it from there. */
const MOST_PIXELS = 90_000;
const MOST_DETAIL = 8;
/** Tenths of a level from which the colour is opaque, so that it never mixes with the alert's amber. */
const OPAQUE_FROM = 7;

const ramps = new Map<string, Uint8Array>();

/** Red, green and blue for each tenth of a level. */
function rampOf(theme: Theme, part: "front" | "echo"): Uint8Array {
  const key = theme + part;
  const ramp =
    ramps.get(key) ??
    Uint8Array.from(Array.from({ length: 201 }, (_, tenths) => soundRgb(theme, tenths / 10, part)).flat());
  ramps.set(key, ramp);
  return ramp;
}

export class WavePicture {
  readonly #surface = newSurface();
  #image: ImageData | undefined;
  #shown: { squares: Squares; isSmooth: boolean } | undefined;
  #sight: { key: string; corners: Uint8Array } | undefined;

  /** Whether a window is small enough to be worked out again in every frame. */
  static isQuick({ columns, rows }: Field): boolean {
    return columns * rows <= MOST_PIXELS;
  }

  update(scene: Scene, field: Field, isSmooth: boolean): void {
    const { columns, rows, shift, squares } = field;
    const onScreen = scene.geometry.grid.square * scene.pen.scale;
    const finest = Math.min(MOST_DETAIL, onScreen / 2, Math.sqrt(MOST_PIXELS / (columns * rows)));
    const detail = isSmooth && !shift ? Math.max(1, Math.floor(finest)) : 1;
    const [width, height] = [columns * detail, rows * detail];
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#surface.canvas, { width, height });
    }
    const corners = detail > 1 ? this.#corners(scene, field, detail) : undefined;
    shade(this.#image, field, detail, corners, scene.theme, isSmooth);
    this.#surface.putImageData(this.#image, 0, 0);
    this.#shown = { squares: [squares[0], squares[1], columns << shift, rows << shift], isSmooth };
  }

  clear(): void {
    this.#shown = undefined;
  }

  /** Draws what `update` was last given. */
  draw({ pen, geometry }: Scene): void {
    if (!this.#shown) return;
    const [column, row, columns, rows] = this.#shown.squares;
    const { origin, square } = geometry.grid;
    pen.ctx.imageSmoothingEnabled = this.#shown.isSmooth || square * pen.scale * pen.ratio < 1.5;
    const [left, bottom] = [origin[0] + column * square, origin[1] + row * square];
    pen.ctx.drawImage(this.#surface.canvas, left, bottom, columns * square, rows * square);
    pen.ctx.imageSmoothingEnabled = true;
  }

  #corners(
    { geometry, world, playback }: Scene,
    { squares, columns, rows }: Field,
    detail: number,
  ): Uint8Array {
    const { floor, ceiling } = world.heights;
    const shut = geometry.sectors.filter((_, index) => ceiling[index] <= floor[index]);
    const key = `${playback.revision} ${squares} ${detail} ${shut.map(({ middle }) => middle)}`;
    if (this.#sight?.key === key) return this.#sight.corners;

    const { origin, square } = geometry.grid;
    const inSquares = (point: Point) =>
      point.map((at, axis) => (at - origin[axis]) / square - squares[axis]) as Point;
    const walls = [
      ...geometry.lines.filter(({ style }) => style.wall).map(({ ends }) => ends),
      ...shut.flatMap(({ edges }) => edges),
    ].map(([from, to]): [Point, Point] => [inSquares(from), inSquares(to)]);
    this.#sight = { key, corners: visibleCorners(walls, columns, rows, detail) };
    return this.#sight.corners;
  }
}

/** Each pixel's level is a blend of the four square centres around it, of those that it can see. */
function shade(
  image: ImageData,
  field: Field,
  detail: number,
  corners: Uint8Array | undefined,
  theme: Theme,
  isSmooth: boolean,
) {
  const { data, width, height } = image;
  const { columns, rows, front, echo } = field;
  const [fronts, echoes] = [rampOf(theme, "front"), rampOf(theme, "echo")];
  data.fill(0);
  for (let y = 0; y < height; y++) {
    const along = (y + 0.5) / detail - 0.5;
    const up = along - Math.floor(along);
    const south = Math.max(0, Math.floor(along)) * columns;
    const north = Math.min(rows - 1, Math.floor(along) + 1) * columns;
    for (let x = 0; x < width; x++) {
      const across = (x + 0.5) / detail - 0.5;
      const right = across - Math.floor(across);
      const west = Math.max(0, Math.floor(across));
      const east = Math.min(columns - 1, Math.floor(across) + 1);
      const [a, b, c, d] = [south + west, south + east, north + west, north + east];
      if (
        !(
          front[a] ||
          front[b] ||
          front[c] ||
          front[d] ||
          (echo && (echo[a] || echo[b] || echo[c] || echo[d]))
        )
      )
        continue;

      const pixel = y * width + x;
      // Inside a wall nothing is visible, and the wall is drawn over it anyway.
      const seen = corners?.[pixel] || ALL_CORNERS;
      const ofA = seen & 1 ? (1 - right) * (1 - up) : 0;
      const ofB = seen & 2 ? right * (1 - up) : 0;
      const ofC = seen & 4 ? (1 - right) * up : 0;
      const ofD = seen & 8 ? right * up : 0;
      const weight = ofA + ofB + ofC + ofD || 1;
      const direct = (front[a] * ofA + front[b] * ofB + front[c] * ofC + front[d] * ofD) / weight;
      const echoed = echo ? (echo[a] * ofA + echo[b] * ofB + echo[c] * ofC + echo[d] * ofD) / weight : 0;
      const level = direct + echoed;
      if (!level) continue;

      const at = 3 * Math.min(200, isSmooth ? Math.round(level) : Math.round(level / 10) * 10);
      const share = echoed / level;
      for (let channel = 0; channel < 3; channel++)
        data[4 * pixel + channel] =
          fronts[at + channel] + (echoes[at + channel] - fronts[at + channel]) * share;
      data[4 * pixel + 3] = isSmooth ? (255 * level) / OPAQUE_FROM : at && 255;
    }
  }
}
