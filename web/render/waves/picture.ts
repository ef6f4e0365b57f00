// Turns the levels of a window of squares into a picture: smooth between their centres, or square by square.

import type { Point, Squares } from "../../sim/types.ts";
import { type Area, overlaps } from "../camera.ts";
import { edgesOf } from "../map-geometry.ts";
import { newSurface } from "../pen.ts";
import type { Scene } from "../scene.ts";
import { type Field, type PixelBox, shade } from "./shade.ts";
import { visibleCorners } from "./sight.ts";

/** About how many pixels are worked out for one picture. The canvas stretches it from there. */
const MOST_PIXELS = 60_000;
/** A window with more squares than this is not blended between steps. */
const MOST_BLENDED = 90_000;
const MOST_DETAIL = 8;

export class WavePicture {
  readonly #surface = newSurface();
  #image: ImageData | undefined;
  #shown: { squares: Squares; box: PixelBox; squaresPerPixel: number; isSmooth: boolean } | undefined;
  #sight: { key: string; corners: Uint8Array } | undefined;

  /** Whether a window is small enough to be worked out again in every frame. */
  static isQuick({ columns, rows }: Field): boolean {
    return columns * rows <= MOST_BLENDED;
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
    const box = shade(this.#image, field, detail, corners, scene.theme, isSmooth);
    if (box) this.#surface.putImageData(this.#image, 0, 0);
    this.#shown = box && { squares, box, squaresPerPixel: 2 ** shift / detail, isSmooth };
  }

  clear(): void {
    this.#shown = undefined;
  }

  /** Draws what `update` was last given. */
  draw({ pen, geometry }: Scene): void {
    if (!this.#shown) return;
    const { squares, box, squaresPerPixel, isSmooth } = this.#shown;
    const { origin, square } = geometry.grid;
    pen.ctx.imageSmoothingEnabled = isSmooth || square * pen.scale * pen.ratio < 1.5;
    const [x, y, width, height] = box.map((pixels) => pixels * squaresPerPixel * square);
    const [left, bottom] = [origin[0] + squares[0] * square + x, origin[1] + squares[1] * square + y];
    pen.ctx.drawImage(this.#surface.canvas, ...box, left, bottom, width, height);
    pen.ctx.imageSmoothingEnabled = true;
  }

  #corners({ geometry, world }: Scene, { squares, columns, rows }: Field, detail: number): Uint8Array {
    const { origin, square } = geometry.grid;
    const corner = (east: number, north: number): Point => [
      origin[0] + (squares[0] + east) * square,
      origin[1] + (squares[1] + north) * square,
    ];
    const near: Area = [corner(-1, -1), corner(columns + 1, rows + 1)];
    const { floor, ceiling } = world.heights;
    const shut = geometry.sectors.filter(
      ({ area }, index) => ceiling[index] <= floor[index] && overlaps(area, near),
    );
    const key = `${geometry.shapeKey} ${origin} ${square} ${squares} ${detail} ${shut.map(({ middle }) => middle)}`;
    if (this.#sight?.key === key) return this.#sight.corners;

    const inSquares = (point: Point) =>
      point.map((at, axis) => (at - origin[axis]) / square - squares[axis]) as Point;
    const walls = [
      ...geometry.lines
        .filter(({ style, area }) => style.wall && overlaps(area, near))
        .map(({ ends }) => ends),
      ...shut.flatMap(edgesOf),
    ].map(([from, to]): [Point, Point] => [inSquares(from), inSquares(to)]);
    this.#sight = { key, corners: visibleCorners(walls, columns, rows, detail) };
    return this.#sight.corners;
  }
}
