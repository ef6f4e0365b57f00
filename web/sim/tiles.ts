// Places on a tile level, for showing and for snapping.

import type { Point } from "./types.ts";

/** The side of a tile in map units. */
export const TILE = 64;

/** The column and row that a point is in. Rows count down the screen. */
export const tileAt = ([x, y]: Point): Point => [Math.floor(x / TILE), -1 - Math.floor(y / TILE)];

export const middleOfTile = ([column, row]: Point): Point => [(column + 0.5) * TILE, -(row + 0.5) * TILE];
