// Which squares each pixel of the waves may take its colour from. Blending across a wall would show sound where none is.

import type { Point } from "../../sim/types.ts";

/** Bits for the four square centres around a pixel: south-west, south-east, north-west and north-east. */
export const ALL_CORNERS = 0b1111;

/**
 * For each pixel of a picture with `detail` pixels to a square, the centres that no wall hides from it.
 * Walls are given in squares, from the picture's south-west corner.
 */
export function visibleCorners(
  walls: Iterable<[Point, Point]>,
  columns: number,
  rows: number,
  detail: number,
) {
  const [width, height] = [columns * detail, rows * detail];
  const visible = new Uint8Array(width * height).fill(ALL_CORNERS);
  for (const [[fromX, fromY], [toX, toY]] of walls) {
    const [east, north] = [toX - fromX, toY - fromY];
    const side = (x: number, y: number) => (x - fromX) * north - (y - fromY) * east;
    // A wall matters only to pixels within a square's diagonal of it.
    const reach = Math.hypot(east, north) * Math.SQRT2;
    const [left, right] = pixelsNear(fromX, toX, detail, width);
    const [bottom, top] = pixelsNear(fromY, toY, detail, height);
    for (let row = bottom; row < top; row++) {
      for (let column = left; column < right; column++) {
        const [x, y] = [(column + 0.5) / detail, (row + 0.5) / detail];
        const here = side(x, y);
        if (Math.abs(here) > reach) continue;
        for (let corner = 0; corner < 4; corner++) {
          const cornerX = Math.floor(x - 0.5) + 0.5 + (corner & 1);
          const cornerY = Math.floor(y - 0.5) + 0.5 + (corner >> 1);
          if (here * side(cornerX, cornerY) > 0) continue;
          const [wayX, wayY] = [cornerX - x, cornerY - y];
          const ends = ((fromX - x) * wayY - (fromY - y) * wayX) * ((toX - x) * wayY - (toY - y) * wayX);
          if (ends <= 0) visible[row * width + column] &= ~(1 << corner);
        }
      }
    }
  }
  return visible;
}

function pixelsNear(a: number, b: number, detail: number, count: number): [number, number] {
  return [
    Math.max(0, Math.floor((Math.min(a, b) - 1) * detail)),
    Math.min(count, Math.ceil((Math.max(a, b) + 1) * detail)),
  ];
}
