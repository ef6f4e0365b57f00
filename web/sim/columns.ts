// Reading one row of the columns in which draw data crosses from wasm.

import type { Indexed, Point, Points } from "./types.ts";

export function pointAt({ x, y }: Points, row: number): Point {
  return [x[row], y[row]];
}

export function valueAt<Value>({ values, index }: Indexed<Value>, row: number): Value {
  return values[index[row]];
}
