// Every tool of the editor, in the order shown.

import { fireTool, noiseTool, steerTool } from "../../ui/play-tools.ts";
import type { Tool } from "../../ui/tool.ts";
import { listenTool } from "../features/analysis/listen-tool.ts";
import { carrierTool } from "../features/drawing/carrier-tool.ts";
import { blockTool, teleporterTool } from "../features/drawing/line-tools.ts";
import { withLinkHandles } from "../features/drawing/link-handles.ts";
import { mapTools, wallTool } from "../features/drawing/map-tools.ts";
import { eraseTool, selectTool, withAsking, withDragging } from "../features/drawing/select-tools.ts";
import {
  creatureTool,
  emitterTool,
  monsterTool,
  playerTool,
  shooterTool,
  thingTool,
} from "../features/drawing/thing-tools.ts";
import { triggerTool } from "../features/drawing/trigger-tool.ts";
import { withPathHandles } from "../features/footsteps/path-handles.ts";
import { footstepTools } from "../features/footsteps/runner-tools.ts";
import { amplifierTool, dampenerTool, solidTool } from "../features/grid/paint-tools.ts";
import { probeTool } from "../features/grid/probe-tool.ts";
import { guardTool, throwTool } from "../features/stealth/tools.ts";
import { frameTool } from "../features/story/frame-tool.ts";
import { labelTool, withLabelTyping } from "../features/story/label-tool.ts";
import type { Stores } from "../state/stores.ts";

export const TOOLS: Tool<Stores>[] = [
  {
    ...selectTool,
    start: (stores) =>
      withLabelTyping(stores, withPathHandles(stores, withLinkHandles(stores, selectTool.start(stores)))),
  },
  { ...noiseTool, start: (stores) => withLabelTyping(stores, withDragging(stores, noiseTool.start(stores))) },
  { ...fireTool, start: (stores) => withAsking(stores, fireTool.start(stores)) },
  listenTool,
  emitterTool,
  creatureTool,
  wallTool,
  { ...dampenerTool, start: (stores) => withDragging(stores, dampenerTool.start(stores), true) },
  eraseTool,

  ...mapTools,
  labelTool,
  frameTool,

  monsterTool,
  playerTool,
  thingTool,
  steerTool,
  blockTool,
  triggerTool,
  teleporterTool,
  shooterTool,
  carrierTool,

  amplifierTool,
  solidTool,
  probeTool,

  guardTool,
  throwTool,
  ...footstepTools,
];
