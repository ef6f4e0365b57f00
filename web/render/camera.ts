// Which part of the map is in view. Map y grows north; screen y grows down.

import type { Point } from "../sim/types.ts";

/** The south-west and north-east corners. */
export type Area = [Point, Point];

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}

/** An area, or one that depends on the room that there is for it. */
export type Fitted = Area | ((size: Size) => Area);

const SCALES = { least: 0.005, most: 12 };
/** Pixels. A lower pane, such as half of a phone's map, has no room to spare for controls. */
const LOW_PANE = 240;

export class Camera {
  centre: Point = [0, 0];
  /** CSS pixels per map unit. */
  scale = 1;
  /** The area to keep in view through resizes, until the user moves. */
  #fitted: { area: Fitted; margin: number } | undefined;

  fit(area: Fitted, size: Size, margin: number): void {
    const [[left, bottom], [right, top]] = typeof area === "function" ? area(size) : area;
    // Controls float over the top and bottom, so a narrow screen can use its whole width.
    const across =
      Math.max(size.width - 2 * Math.min(margin, size.width / 40), 1) / Math.max(right - left, 64);
    const above = size.height < LOW_PANE ? Math.min(margin, 6) : margin;
    const down = Math.max(size.height - 2 * above, 1) / Math.max(top - bottom, 64);
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    this.scale = clampScale(Math.min(across, down));
    this.#fitted = { area, margin };
  }

  /** Returns whether it is following an area. */
  resized(size: Size): boolean {
    if (this.#fitted) this.fit(this.#fitted.area, size, this.#fitted.margin);
    return this.#fitted !== undefined;
  }

  /** Stops following the fitted area. */
  release(): void {
    this.#fitted = undefined;
  }

  pan(pixelsRight: number, pixelsDown: number): void {
    this.centre = [this.centre[0] - pixelsRight / this.scale, this.centre[1] + pixelsDown / this.scale];
    this.release();
  }

  /** Zooms so that `about` stays where it is on screen. */
  zoom(factor: number, about: Point = this.centre): void {
    const scale = clampScale(this.scale * factor);
    const kept = this.scale / scale;
    this.centre = [
      about[0] + (this.centre[0] - about[0]) * kept,
      about[1] + (this.centre[1] - about[1]) * kept,
    ];
    this.scale = scale;
    this.release();
  }

  /** A camera that is some share of the way from this one to another. */
  toward(other: Camera, share: number): Camera {
    const mixed = (from: number, to: number) => from + (to - from) * share;
    return Object.assign(new Camera(), {
      centre: this.centre.map((from, axis) => mixed(from, other.centre[axis])),
      scale: 1 / mixed(1 / this.scale, 1 / other.scale),
    });
  }

  toMap([x, y]: Point, size: Size): Point {
    return [
      this.centre[0] + (x - size.width / 2) / this.scale,
      this.centre[1] - (y - size.height / 2) / this.scale,
    ];
  }

  toScreen([x, y]: Point, size: Size): Point {
    return [
      size.width / 2 + (x - this.centre[0]) * this.scale,
      size.height / 2 - (y - this.centre[1]) * this.scale,
    ];
  }

  area(size: Size): Area {
    return [this.toMap([0, size.height], size), this.toMap([size.width, 0], size)];
  }
}

function clampScale(scale: number): number {
  return Math.min(SCALES.most, Math.max(SCALES.least, scale));
}

export function areaOf(points: Point[]): Area {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    left = Math.min(left, point[0]);
    right = Math.max(right, point[0]);
    bottom = Math.min(bottom, point[1]);
    top = Math.max(top, point[1]);
  }
  return [
    [left, bottom],
    [right, top],
  ];
}

export function grown([[left, bottom], [right, top]]: Area, by: number): Area {
  return [
    [left - by, bottom - by],
    [right + by, top + by],
  ];
}

export function overlaps(a: Area, b: Area): boolean {
  return a[0][0] <= b[1][0] && b[0][0] <= a[1][0] && a[0][1] <= b[1][1] && b[0][1] <= a[1][1];
}

export function holds(area: Area, [x, y]: Point): boolean {
  return x >= area[0][0] && x <= area[1][0] && y >= area[0][1] && y <= area[1][1];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Radians anticlockwise from east. */
export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function whole([x, y]: Point): Point {
  return [Math.round(x), Math.round(y)];
}
