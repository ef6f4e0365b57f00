// Handles on the selected runner's path, laid over another tool's gesture.

import { distance, holds } from "../../../render/camera.ts";
import { paintRoute } from "../../../render/layers/runners.ts";
import { midpoint } from "../../../render/map-geometry.ts";
import { PAPER, SELECTED } from "../../../render/palette.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import { runnersOf } from "../../../sim/runners.ts";
import type { Point, RunnerView } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";

/** A stretch shorter than this many pixels has no handle in its middle. */
const ROOM_FOR_MIDDLE = 48;

/** A point of the route, or the middle of the stretch that leads to it. */
interface Handle {
  index: number;
  at: Point;
  inserts: boolean;
}

export function selectedRunner({ playback, selection }: Stores): RunnerView | undefined {
  return runnersOf(playback).find(({ thing }) => selection.current.things?.includes(thing));
}

function handlesOf(route: Point[], scale: number): Handle[] {
  const corners = route.map((at, index) => ({ index, at, inserts: false }));
  const middles = corners
    .filter(({ index, at }) => index > 0 && distance(route[index - 1], at) * scale > ROOM_FOR_MIDDLE)
    .map(({ index, at }) => ({ index, at: midpoint([route[index - 1], at]), inserts: true }));
  return route.length > 1 ? [...corners, ...middles] : [];
}

/** Drag a point to move it, or a middle to add one. A double click removes a point. */
export function withPathHandles(stores: Stores, inner: Gesture, isBusy = () => false): Gesture {
  const { stage, doc } = stores;
  let drag: { handle: Handle; route: Point[] } | undefined;
  let clicked: Handle | undefined;
  const routeNow = () => (isBusy() ? [] : (selectedRunner(stores)?.route ?? []));

  function handleAt({ at, reach }: Pointer): Handle | undefined {
    return handlesOf(routeNow(), stage.camera.scale).find((handle) => distance(handle.at, at) < reach);
  }

  function commit([at, ...path]: Point[]): void {
    const id = selectedRunner(stores)?.thing;
    const thing = id === undefined ? undefined : doc.editor.thing(id);
    if (id !== undefined && thing)
      doc.edit({ "set-thing": [id, { ...thing, at, runs: { ...thing.runs, path } }] });
  }

  return {
    ...inner,
    down(pointer) {
      const handle = handleAt(pointer);
      clicked = undefined;
      if (!handle) return inner.down ? inner.down(pointer) : false;
      drag = { handle, route: routeNow().toSpliced(handle.index, handle.inserts ? 0 : 1, handle.at) };
      return true;
    },
    move(pointer) {
      if (drag) drag.route[drag.handle.index] = doc.snap(pointer, false);
      else if (handleAt(pointer) && !pointer.dragged) inner.leave?.();
      else inner.move?.(pointer);
    },
    up(pointer) {
      const done = drag;
      drag = undefined;
      if (!done) inner.up?.(pointer);
      else if (pointer.dragged) commit(done.route);
      else clicked = done.handle;
    },
    finish() {
      if (clicked?.index && !clicked.inserts) commit(routeNow().toSpliced(clicked.index, 1));
      else inner.finish?.();
      clicked = undefined;
    },
    cancel() {
      const dragging = drag !== undefined;
      drag = undefined;
      return dragging || (inner.cancel?.() ?? false);
    },
    draw(scene) {
      const { pen } = scene;
      const route = drag?.route ?? routeNow();
      if (route.length > 1) paintRoute(pen, route, selectedRunner(stores)?.loops ?? false, SELECTED);
      for (const { at, inserts } of handlesOf(route, pen.scale)) {
        if (!holds(pen.area, at)) continue;
        pen.circle(at, (inserts ? 3 : 5) * pen.px).fill(PAPER);
        pen.stroke(SELECTED, inserts ? 1.25 : 2);
      }
      inner.draw?.(scene);
    },
  };
}
