// The shapes of gesture that drawing tools share. Each works by dragging, or by separate clicks.

import { angleTo, areaOf, distance } from "../../render/camera.ts";
import { PAPER, SELECTED } from "../../render/palette.ts";
import type { Pen } from "../../render/pen.ts";
import type { Gesture, Pointer } from "../../render/pointers.ts";
import type { Scene } from "../../render/scene.ts";
import type { Edit, Point } from "../../sim/types.ts";
import type { Stores } from "../state/stores.ts";

function rectangle(a: Point, b: Point): Point[] {
  const [[left, bottom], [right, top]] = areaOf([a, b]);
  return [
    [left, bottom],
    [left, top],
    [right, top],
    [right, bottom],
  ];
}

interface PathOptions {
  /** A drag then gives a rectangle, and clicks a polygon. */
  closed?: boolean;
  /** The number of points that ends it without more ado. */
  most?: number;
  colour?: string;
  snap?(pointer: Pointer): Point;
  preview?(scene: Scene, points: Point[]): void;
  /** The edit to show, with its effect on the sound, while the path is being drawn. */
  live?(points: Point[]): Edit;
  commit(points: Point[]): void;
}

/** Drag for one segment. Or click each corner, and end on the last or first corner again. */
export function pathGesture({ doc }: Stores, options: PathOptions): Gesture {
  const {
    closed = false,
    most = Infinity,
    colour = SELECTED,
    snap = (pointer) => doc.snap(pointer),
  } = options;
  let points: Point[] = [];
  let tip: Point | undefined;
  let justBegun = false;

  const isBox = (corners: Point[]) => closed && corners.length === 2;
  const shape = (corners: Point[]) => (isBox(corners) ? rectangle(corners[0], corners[1]) : corners);

  function finish(): void {
    const corners = points;
    points = [];
    if (corners.length >= 2) options.commit(shape(corners));
    doc.endPreview();
  }

  function paintOutline({ pen }: Scene, corners: Point[]): void {
    pen.line(shape(corners), closed);
    if (closed) pen.fill(colour, 0.2);
    pen.stroke(colour, closed ? 2 : 3);
    const [from, to] = corners.slice(-2);
    const size = isBox(corners) ? [to[0] - from[0], to[1] - from[1]] : [distance(from, to)];
    pen.text(size.map((length) => Math.round(Math.abs(length))).join(" × "), to, { down: -18 });
  }

  return {
    down(pointer) {
      tip = snap(pointer);
      justBegun = !points.length;
      if (justBegun) points.push(tip);
      return true;
    },
    move(pointer) {
      const before = String(tip);
      tip = snap(pointer);
      if (options.live && points.length && String(tip) !== before)
        doc.preview(options.live(shape([...points, tip])));
    },
    up(pointer) {
      if (!points.length || (justBegun && !pointer.dragged)) return;
      const at = snap(pointer);
      const isAt = (corner: Point) =>
        distance(corner, at) === 0 || distance(corner, pointer.at) < pointer.reach / 2;
      const again = isAt(points[points.length - 1]);
      const closes = points.length > 2 && isAt(points[0]);
      if (!again && !(closes && closed)) points.push(closes ? points[0] : at);
      if (again || closes || justBegun || points.length >= most) finish();
    },
    leave() {
      tip = undefined;
    },
    finish,
    cancel() {
      const drawing = points.length > 0;
      points = [];
      if (drawing) doc.endPreview();
      return drawing;
    },
    draw(scene) {
      const { pen } = scene;
      const corners = tip ? [...points, tip] : points;
      if (corners.length >= 2) (options.preview ?? paintOutline)(scene, corners);
      for (const corner of corners) {
        pen.circle(corner, 3.5 * pen.px).fill(PAPER);
        pen.stroke(SELECTED, 2);
      }
    },
  };
}

/** Click to place something, or drag from there to turn it. */
export function placeGesture(
  { doc }: Stores,
  commit: (at: Point, angle: number) => void,
  preview: (pen: Pen, at: Point, radians: number) => void,
): Gesture {
  let at: Point | undefined;
  let pressed = false;
  let angle = 0;
  return {
    down(pointer) {
      at = doc.snap(pointer, false);
      pressed = true;
      return true;
    },
    move(pointer) {
      if (!pressed || !at) at = doc.snap(pointer, false);
      else angle = ((Math.round((angleTo(at, pointer.at) * 4) / Math.PI) + 8) % 8) * 45;
    },
    up() {
      if (pressed && at) commit(at, angle);
      pressed = false;
      at = undefined;
    },
    leave() {
      if (!pressed) at = undefined;
    },
    cancel() {
      const placing = pressed;
      pressed = false;
      return placing;
    },
    draw({ pen }) {
      pen.faded(0.65, () => at && preview(pen, at, (angle * Math.PI) / 180));
    },
  };
}
