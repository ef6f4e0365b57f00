// A figure's stage and tools. The small wasm module plays, and tools that edit load the full one.

import { type ComponentChild, h } from "preact";
import { Stage } from "../render/stage.ts";
import { Playback } from "../sim/playback.ts";
import { createSimulation } from "../sim/player-module.ts";
import { fireTool, noiseTool, steerTool } from "../ui/play-tools.ts";
import type { PlayContext, Tool } from "../ui/tool.ts";
import { Replacement } from "./replacement.tsx";

export interface Toolset<Context extends PlayContext = PlayContext> {
  context: Context;
  tools: Tool<Context>[];
  use(tool: Tool<Context>): void;
  /** Shown after the tools. */
  extras?: ComponentChild;
  /** Shown over the map. */
  notice?: ComponentChild;
  /** Calls a listener after each edit. */
  onEdit?(listener: () => void): void;
  /** Handles a key that no tool took. Returns whether it was used. */
  key?(event: KeyboardEvent): boolean;
}

/** Makes a toolset with tools that edit. A figure may not import the editor's code, so the element supplies this. */
export type EditingToolsetLoader = (ids: string[]) => Promise<Toolset>;

export async function createToolset(ids: string[], loadEditing: EditingToolsetLoader): Promise<Toolset> {
  const tools = ids.flatMap((id) => [noiseTool, fireTool, steerTool].filter((tool) => tool.id === id));
  if (tools.length < ids.length) return loadEditing(ids);

  const playback = new Playback(await createSimulation());
  const stage = new Stage(playback);
  return {
    context: { stage },
    tools,
    use(tool) {
      stage.cancel();
      stage.gesture?.dispose?.();
      stage.gesture = tool.start({ stage });
      stage.element.style.setProperty("--cursor", tool.cursor ?? "crosshair");
    },
    notice: h(Replacement, { stage }),
  };
}
