// Colours the pixels of the waves.

import type { Squares } from "../../sim/types.ts";
import { soundRgb, type Theme } from "../palette.ts";
import { ALL_CORNERS } from "./sight.ts";

/** Levels in tenths, row by row from the south. A large window has one value for 2^shift squares each way. */
export interface Field {
  squares: Squares;
  columns: number;
  rows: number;
  shift: number;
  front: ArrayLike<number>;
  echo?: ArrayLike<number>;
}

export type PixelBox = [left: number, top: number, width: number, height: number];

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

/** The first and last column and row that have any sound. */
function soundingSquares({ columns, rows, front, echo }: Field) {
  const found = { west: columns, east: -1, south: rows, north: -1 };
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (front[row * columns + column] === 0 && !echo?.[row * columns + column]) continue;
      found.west = Math.min(found.west, column);
      found.east = Math.max(found.east, column);
      found.south = Math.min(found.south, row);
      found.north = row;
    }
  }
  return found.east < 0 ? undefined : found;
}

/**
 * Each pixel's level is a blend of the four square centres around it, of those that it can see. Returns a box
 * around all that was coloured, since stretching the empty rest is slow without a GPU.
 */
export function shade(
  { data, width, height }: ImageData,
  field: Field,
  detail: number,
  corners: Uint8Array | undefined,
  theme: Theme,
  isSmooth: boolean,
): PixelBox | undefined {
  const sounding = soundingSquares(field);
  if (!sounding) return undefined;
  const { columns, rows, front, echo } = field;
  const [fronts, echoes] = [rampOf(theme, "front"), rampOf(theme, "echo")];
  const bytes = new Uint8Array(data.buffer).fill(0);
  /** The first pixel at or past a square's centre. */
  const pixelAt = (square: number, most: number) =>
    Math.min(most, Math.max(0, square * detail + (detail >> 1)));

  for (let row = sounding.south - 1; row <= sounding.north; row++) {
    const [south, north] = [Math.max(0, row) * columns, Math.min(rows - 1, row + 1) * columns];
    const [fromY, toY] = [pixelAt(row, height), pixelAt(row + 1, height)];
    for (let column = sounding.west - 1; column <= sounding.east; column++) {
      const west = Math.max(0, column);
      const east = Math.min(columns - 1, column + 1);
      const frontA = front[south + west];
      const frontB = front[south + east];
      const frontC = front[north + west];
      const frontD = front[north + east];
      const echoA = echo ? echo[south + west] : 0;
      const echoB = echo ? echo[south + east] : 0;
      const echoC = echo ? echo[north + west] : 0;
      const echoD = echo ? echo[north + east] : 0;
      if (frontA + frontB + frontC + frontD + echoA + echoB + echoC + echoD === 0) continue;

      const fromX = pixelAt(column, width);
      const toX = pixelAt(column + 1, width);
      for (let y = fromY; y < toY; y++) {
        const up = (y + 0.5) / detail - 0.5 - row;
        for (let x = fromX; x < toX; x++) {
          const right = (x + 0.5) / detail - 0.5 - column;
          const pixel = y * width + x;
          // Inside a wall nothing is visible, and the wall is drawn over it anyway.
          const seen = corners?.[pixel] || ALL_CORNERS;
          const ofA = seen & 1 ? (1 - right) * (1 - up) : 0;
          const ofB = seen & 2 ? right * (1 - up) : 0;
          const ofC = seen & 4 ? (1 - right) * up : 0;
          const ofD = seen & 8 ? right * up : 0;
          const echoed = echoA * ofA + echoB * ofB + echoC * ofC + echoD * ofD;
          const sum = frontA * ofA + frontB * ofB + frontC * ofC + frontD * ofD + echoed;
          if (sum === 0) continue;

          const level = sum / (ofA + ofB + ofC + ofD);
          const at = 3 * Math.min(200, isSmooth ? (level + 0.5) | 0 : Math.round(level / 10) * 10);
          const share = echoed / sum;
          for (let channel = 0; channel < 3; channel++)
            bytes[4 * pixel + channel] =
              fronts[at + channel] + (echoes[at + channel] - fronts[at + channel]) * share;
          const isOpaque = isSmooth ? level >= OPAQUE_FROM : at > 0;
          bytes[4 * pixel + 3] = isOpaque ? 255 : isSmooth ? (255 * level) / OPAQUE_FROM : 0;
        }
      }
    }
  }
  // With a margin, for the edge to fade into.
  const [left, top] = [pixelAt(sounding.west - 2, width), pixelAt(sounding.south - 2, height)];
  return [left, top, pixelAt(sounding.east + 2, width) - left, pixelAt(sounding.north + 2, height) - top];
}
