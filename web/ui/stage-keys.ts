// The keys that every figure has: the transport, the camera, and a keyboard's way to point at the map.

import { INK, PAPER } from "../render/palette.ts";
import type { Pointer } from "../render/pointers.ts";
import type { Painter } from "../render/scene.ts";
import type { Stage } from "../render/stage.ts";
import { OVERLAYS } from "./layer-bar.tsx";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The element that an event went to, also inside a shadow root. */
export function targetOf(event: Event): Element {
  return event.composedPath()[0] as Element;
}

export function isTyping(event: Event): boolean {
  return targetOf(event).matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio])");
}

/** Whether the key is an arrow, and the focus is on a control that arrows move. */
export function usesArrows(event: KeyboardEvent): boolean {
  return (
    event.code.startsWith("Arrow") && targetOf(event).matches("input:not([type=checkbox]), [role=slider]")
  );
}

/** Returns whether the key was one of these. */
export function handleStageKey(stage: Stage, event: KeyboardEvent): boolean {
  const { playback } = stage;
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return false;
  const onControl = targetOf(event).matches("button, a, input, summary");
  const layer = OVERLAYS[Number(key) - 1]?.layer;

  if (key === " " && !onControl) playback.setPlaying(!playback.playing);
  else if (key === "." || key === ",") playback.step(key === "." ? 1 : -1);
  else if (key === "Home" && !onControl) stage.restart();
  else if (key === "+" || key === "=") stage.zoom(1.5);
  else if (key === "-") stage.zoom(1 / 1.5);
  else if (key === "0") stage.showAll();
  else if (layer) stage.view.show(layer, !stage.view.shows(layer));
  else return targetOf(event) === stage.element && handlePointingKey(stage, event);
  return true;
}

/** Arrows move the map under a crosshair, and Enter clicks there. */
function handlePointingKey(stage: Stage, { key, shiftKey }: KeyboardEvent): boolean {
  const { gesture, camera } = stage;
  const pointer = (): Pointer => ({
    at: camera.centre,
    pane: 0,
    shift: shiftKey && key === "Enter",
    alt: false,
    dragged: false,
    reach: 12 / camera.scale,
  });
  const arrow = ARROWS[key];
  if (arrow) {
    const pixels = shiftKey ? 96 : 16;
    stage.pan(arrow[0] * pixels, arrow[1] * pixels);
    showCrosshair(stage);
    gesture?.move?.(pointer());
  } else if (key !== "Enter") return false;
  else if ((shiftKey && gesture?.finish) || !stage.overlays.has(crosshair)) gesture?.finish?.();
  else {
    gesture?.down?.(pointer());
    gesture?.up?.(pointer());
  }
  stage.redraw();
  return true;
}

export function showCrosshair(stage: Stage): void {
  if (stage.overlays.has(crosshair)) return;
  stage.overlays.add(crosshair);
  stage.redraw();
  const hide = () => stage.overlays.delete(crosshair) && stage.redraw();
  for (const type of ["blur", "pointermove"]) stage.element.addEventListener(type, hide, { once: true });
}

const crosshair: Painter = ({ pen }) => {
  const [[left, bottom], [right, top]] = pen.area;
  const [x, y, arm] = [(left + right) / 2, (bottom + top) / 2, 12 * pen.px];
  const cross = new Path2D(`M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`);
  pen.stroke(PAPER, 4, cross);
  pen.stroke(INK, 1.5, cross);
};
