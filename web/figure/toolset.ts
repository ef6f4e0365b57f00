// A figure's player and tools. The small core plays; tools that edit bring the full one.

import { type ComponentChild, h } from "preact";
import { Stage } from "../render/stage.ts";
import { Player } from "../sim/playback.ts";
import { createPlayerCore } from "../sim/player-module.ts";
import { fireTool, noiseTool, steerTool } from "../ui/play-tools.ts";
import type { PlayContext, Tool } from "../ui/tool.ts";
import { Replacement } from "./replacement.tsx";

export interface Kit<Context extends PlayContext = PlayContext> {
  context: Context;
  tools: Tool<Context>[];
  use(tool: Tool<Context>): void;
  /** Shown after the tools. */
  extras?: ComponentChild;
  /** Shown over the map. */
  notice?: ComponentChild;
  /** A key that no tool took. Returns whether it meant anything. */
  key?(event: KeyboardEvent): boolean;
}

export async function createKit(ids: string[]): Promise<Kit> {
  const tools = ids.flatMap((id) => [noiseTool, fireTool, steerTool].filter((tool) => tool.id === id));
  if (tools.length < ids.length)
    return (await import("../editor/app/figure-toolset.tsx")).createEditingKit(ids);

  const player = new Player(await createPlayerCore());
  const stage = new Stage(player);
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
