// What the reader's pointer does in a figure.

import type { Gesture } from "../render/pointers.ts";
import { type PlayContext, type Tool, withOptionsOf } from "../ui/tool.ts";
import { withDraggableThings } from "./dragging.ts";
import type { Toolset } from "./toolset.ts";

export interface Hand {
  tool: Tool<PlayContext> | undefined;
  /** With neither controls nor a tool, a click is the only way to play and pause. */
  clickPlays: boolean;
  onDragged(): void;
}

export function takeInHand(toolset: Toolset, { tool, clickPlays, onDragged }: Hand): void {
  const { stage } = toolset.context;
  const { playback } = stage;
  if (tool) withOptionsOf(stage, () => toolset.use(tool));
  else {
    stage.gesture?.dispose?.();
    stage.gesture = clickPlays ? { up: () => playback.setPlaying(!playback.playing) } : {};
    stage.element.style.setProperty("--cursor", clickPlays ? "pointer" : "default");
  }
  const handlers = Object.entries(stage.gesture ?? {}).map(([name, handle]) => [
    name,
    handle && ((given: unknown) => withOptionsOf(stage, () => handle(given))),
  ]);
  const gesture: Gesture = Object.fromEntries(handlers);
  // Tools that edit have their own ways of dragging, and their own undo.
  const drags = playback.about.draggable.length > 0 && !toolset.extras;
  stage.gesture = drags ? withDraggableThings(stage, gesture, onDragged) : gesture;
  stage.redraw();
}
