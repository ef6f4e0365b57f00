// "What hears it?": the flood of a shot under the pointer, without firing one.

import { distance } from "../../../render/camera.ts";
import { LINE } from "../../../render/map-geometry.ts";
import { BLOCK, DOOR, INK } from "../../../render/palette.ts";
import type { Pointer } from "../../../render/pointers.ts";
import type { Scene } from "../../../render/scene.ts";
import type { Action, Point } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { paintSelection, pick } from "../../common/picking.ts";
import type { Workshop } from "../../state/stores.ts";
import { listeningOf } from "./hearing-preview.ts";
import { paintPin, paintRoute, regionPainter } from "./painting.ts";

/** Zoomed out further, every point is near some line, and a click would mark one by accident. */
const SCALE_FOR_LINES = 0.2;

const regions = { label: "Colour all regions", value: false };

/** What a click would do. */
type Aim = { at: Point; words: string } & (
  | { monster: number }
  | { door: number; action: Action }
  | { line: number }
  | { pin: Point | undefined }
);

function aimOf(workshop: Workshop, pointer: Pointer): Aim | undefined {
  const { core, plan, stage } = workshop;
  const { at, reach } = pointer;
  const { pinned } = listeningOf(workshop);
  if (pinned && distance(pinned, at) < reach) return { at, words: "Unpin", pin: undefined };
  const [monster] = pick(workshop, pointer, false).things ?? [];
  if (monster !== undefined && core.listens(monster)) return { at, words: "Ask why", monster };
  const action = core.door_at(at);
  if (action && "open" in action) return { at, words: "Open", door: action.open, action };
  if (action) return { at, words: "Shut", door: action.shut, action };
  const line = stage.camera.scale > SCALE_FOR_LINES ? core.line_near(at, reach * 0.6) : undefined;
  if (line !== undefined && !(plan.lines[line].style & LINE.wall)) {
    return {
      at,
      words: `${plan.lines[line].style & LINE.blocksSound ? "Unblock" : "Block"} line ${line}`,
      line,
    };
  }
  return core.sector_at(at) === undefined ? undefined : { at, words: "", pin: at };
}

function paintAim(workshop: Workshop, scene: Scene, aim: Aim): void {
  if ("line" in aim) paintSelection(workshop, scene, { lines: [aim.line] }, BLOCK);
  if ("door" in aim) paintSelection(workshop, scene, { sectors: [aim.door] }, DOOR);
  if (aim.words) scene.pen.text(aim.words, aim.at, { colour: INK, weight: 650, down: -20 });
}

export const listenTool: Tool<Workshop> = {
  id: "listen",
  name: "What hears it?",
  key: "Y",
  hint: "Point at a floor, and click to pin the shot. Click a monster to ask why, a door to work it, a line to block it.",
  icon: "M7 9.5a5.5 5.5 0 0 1 11 0c0 3.5-3.5 4.3-3.5 7.5a3.2 3.2 0 0 1-6.2 1M10.2 9.5a2.3 2.3 0 0 1 4.6 0c0 1.8-2.3 1.7-2.3 3.5",
  options: [regions],
  start(workshop) {
    const { player, stage } = workshop;
    const listening = listeningOf(workshop);
    const paintRegions = regionPainter(workshop);
    let aim: Aim | undefined;

    const stop = stage.beforeFrame.listen(() => listening.refresh(regions.value));
    const stopOptions = workshop.changed.listen(stage.redraw);
    function point(pointer: Pointer | undefined): void {
      aim = pointer && aimOf(workshop, pointer);
      listening.pointer = pointer?.at;
      listening.pointedAt = aim && "monster" in aim ? aim.monster : undefined;
    }

    return {
      move: point,
      leave: () => point(undefined),
      up(pointer) {
        const clicked = aimOf(workshop, pointer);
        if (!clicked) listening.pinned = undefined;
        else if ("pin" in clicked) listening.pinned = clicked.pin;
        else if ("monster" in clicked) workshop.select({ things: [clicked.monster] });
        else if ("line" in clicked) workshop.edit({ "toggle-block": clicked.line });
        else if (workshop.attempt(() => player.act(clicked.action))) player.setPlaying(true);
        point(pointer);
      },
      key({ key, type }) {
        if (key !== "Escape" || type !== "keydown" || !listening.pinned) return false;
        listening.pinned = undefined;
        stage.redraw();
        return true;
      },
      dispose() {
        stop();
        stopOptions();
        listening.clear();
      },
      draw(scene) {
        if (scene.pane > 0) return;
        if (regions.value) paintRegions(scene);
        const route = listening.heard?.hearing.route;
        if (route) paintRoute(scene, route);
        if (listening.pinned) paintPin(scene.pen, listening.pinned);
        if (aim) paintAim(workshop, scene, aim);
      },
    };
  },
};
