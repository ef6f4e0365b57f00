// Every tool of the editor, in the order shown.

import type { Workshop } from "../editor/workshop.ts";
import { carrierTool } from "./carrier.ts";
import { mapTools, wallTool } from "./draw.ts";
import { blockTool, teleporterTool, triggerTool } from "./lines.ts";
import { listenTool } from "./listen.ts";
import { amplifierTool, dampenerTool, solidTool } from "./paint.ts";
import { fireTool, noiseTool, steerTool } from "./play.ts";
import { probeTool } from "./probe.ts";
import { footstepTools } from "./runner.ts";
import { eraseTool, selectTool } from "./select.ts";
import { creatureTool, emitterTool, monsterTool, playerTool, shooterTool, thingTool } from "./things.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool<Workshop>[] = [
  selectTool,
  noiseTool,
  fireTool,
  listenTool,
  emitterTool,
  wallTool,
  dampenerTool,
  eraseTool,

  ...mapTools,

  monsterTool,
  playerTool,
  thingTool,
  steerTool,
  blockTool,
  triggerTool,
  teleporterTool,
  shooterTool,
  carrierTool,

  creatureTool,
  amplifierTool,
  solidTool,
  probeTool,

  ...footstepTools,
];
