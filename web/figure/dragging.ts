// Lets a reader drag the things that the author has marked, whatever tool is in hand.

import { distance, whole } from "../render/camera.ts";
import { glyphRadius } from "../render/layers/things.ts";
import { PAPER, SELECTED } from "../render/palette.ts";
import { toward } from "../render/pen.ts";
import type { Gesture, Pointer } from "../render/pointers.ts";
import type { Scene } from "../render/scene.ts";
import type { Stage } from "../render/stage.ts";
import type { ThingView } from "../render/world-view.ts";
import type { Point } from "../sim/types.ts";

/** Pixels from a thing's middle within which a finger takes it. */
const FINGER = 24;
/** Seconds. Up to here the whole scenario is played again at each move, and later only its last few seconds. */
const SHORT = 10;

function draggableThings({ playback, panes }: Stage, pane: number): ThingView[] {
  return playback.about.draggable.flatMap(([id]) => panes[pane].world.thing(id) ?? []);
}

/** `onDragged` is told of each thing that has been moved. */
export function withDraggableThings(stage: Stage, inner: Gesture, onDragged: () => void): Gesture {
  const { playback, camera, element } = stage;
  const cursor = element.style.getPropertyValue("--cursor");
  let over: ThingView | undefined;
  let held: { id: number; start: Point; at: Point; wanted?: Point; hasMoved: boolean } | undefined;
  let hasBeenUsed = false;

  function thingAt({ at, pane, reach }: Pick<Pointer, "at" | "pane" | "reach">): ThingView | undefined {
    return draggableThings(stage, pane)
      .filter((thing) => distance(thing.at, at) < glyphRadius(thing, 1 / camera.scale) + reach)
      .sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
  }

  function follow(): void {
    if (!held?.wanted) return;
    const { id, wanted } = held;
    held.wanted = undefined;
    if (!playback.simulation.place_thing(id, wanted, playback.now > SHORT ? playback.now : undefined)) return;
    held.at = wanted;
    camera.release();
    playback.previewed();
  }

  function drop(at: Point): void {
    if (!held) return;
    playback.simulation.place_thing(held.id, at, undefined);
    const { hasMoved } = held;
    held = undefined;
    playback.rebuilt();
    // The steps' captions are about the scenario as it was.
    stage.story.leave();
    if (hasMoved || playback.loop) playback.seek(playback.start);
    playback.setPlaying(true);
  }

  const listening = new AbortController();
  // The browser would take an upward drag for scrolling.
  const keepTouch = (event: TouchEvent) => {
    const pane = stage.panes.findIndex(({ canvas }) => canvas === event.target);
    if (pane < 0) return;
    const { left, top } = stage.panes[pane].canvas.getBoundingClientRect();
    const at = camera.toMap([event.touches[0].clientX - left, event.touches[0].clientY - top], stage.size);
    if (thingAt({ at, pane, reach: FINGER / camera.scale })) event.preventDefault();
  };
  element.addEventListener("touchstart", keepTouch, { passive: false, signal: listening.signal });
  const stop = stage.on("beforeFrame", () => playback.guard(follow));

  return {
    ...inner,
    down(pointer) {
      const thing = thingAt(pointer);
      const start = thing && new Map(playback.about.draggable).get(thing.id);
      if (!thing || !start) return inner.down?.(pointer) ?? false;
      held = { id: thing.id, start, at: start, hasMoved: distance(start, thing.at) > 1 };
      return true;
    },
    move(pointer) {
      if (held) {
        // It is the thing's start that is dragged, so one that has left it goes back there.
        if (held.hasMoved && playback.now > 0) playback.seek(0);
        if (held.hasMoved) playback.setPlaying(false);
        held.wanted = whole(pointer.at);
        return;
      }
      over = thingAt(pointer);
      element.style.setProperty("--cursor", over ? "grab" : cursor);
      if (over) inner.leave?.();
      else inner.move?.(pointer);
    },
    up(pointer) {
      if (!held) return inner.up?.(pointer);
      follow();
      if (!pointer.dragged) held = undefined;
      if (!held) return;
      hasBeenUsed = true;
      drop(held.at);
      onDragged();
    },
    cancel() {
      if (!held) return inner.cancel?.() ?? false;
      drop(held.start);
      return true;
    },
    dispose() {
      listening.abort();
      stop();
      inner.dispose?.();
    },
    draw(scene) {
      inner.draw?.(scene);
      // In a step they would compete with what it highlights.
      for (const thing of draggableThings(stage, scene.pane))
        if (!scene.view.step || thing.id === over?.id) paintHandle(scene, thing, hasBeenUsed);
    },
  };
}

/** Four small arrowheads round a thing. */
function paintHandle({ pen, world }: Scene, thing: ThingView, isFaint: boolean): void {
  const at = world.shownAt(thing);
  const ring = glyphRadius(thing, pen.px) * 1.45 + 3 * pen.px;
  pen.faded(isFaint ? 0.6 : 1, () => {
    pen.circle(at, ring).stroke(SELECTED, 1.25, undefined, [2, 3]);
    for (const turn of [1, 3, 5, 7]) {
      const angle = (turn * Math.PI) / 4;
      const tip = toward(at, angle, ring + 8 * pen.px);
      pen.line([toward(tip, angle + 2.45, 7 * pen.px), tip, toward(tip, angle - 2.45, 7 * pen.px)], true);
      pen.stroke(PAPER, 2);
      pen.fill(SELECTED);
    }
  });
}
