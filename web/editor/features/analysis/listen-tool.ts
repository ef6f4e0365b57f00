// "What hears it?": the flood of a shot under the pointer, without firing one.

import { effect } from "@preact/signals";
import { distance } from "../../../render/camera.ts";
import { BLOCK, DOOR, INK } from "../../../render/palette.ts";
import type { Pointer } from "../../../render/pointers.ts";
import type { Scene } from "../../../render/scene.ts";
import type { Action, Point } from "../../../sim/types.ts";
import { namedSound } from "../../../ui/sound-option.ts";
import { option, type Tool } from "../../../ui/tool.ts";
import { paintSelection, pick } from "../../common/picking.ts";
import type { Stores } from "../../state/stores.ts";
import { hearingPreviewOf, previewVolume } from "./hearing-preview.ts";
import { paintPin, paintRoute, paintSoundRoute, regionPainter } from "./painting.ts";

/** Zoomed out further, every point is near some line, and a click would mark one by accident. */
const SCALE_FOR_LINES = 0.2;

const regions = option({ label: "Colour all regions", value: false, isForGames: true });

/** What a click would do. */
type Aim = { at: Point; words: string } & (
  | { monster: number }
  | { door: number; action: Action }
  | { line: number }
  | { pin: Point | undefined }
);

function aimOf(stores: Stores, pointer: Pointer): Aim | undefined {
  const { stage, doc } = stores;
  const { at, reach } = pointer;
  const pinned = hearingPreviewOf(stores).pinned.value;
  if (pinned && distance(pinned, at) < reach) return { at, words: "Unpin", pin: undefined };
  const [monster] = pick(stores, pointer, false).things ?? [];
  if (monster !== undefined && (doc.analysis.listens(monster) || stage.panes[0].world.listeners.has(monster)))
    return { at, words: "Ask why", monster };
  const action = doc.analysis.door_at(at);
  if (typeof action === "object" && "open" in action) return { at, words: "Open", door: action.open, action };
  if (typeof action === "object" && "shut" in action) return { at, words: "Shut", door: action.shut, action };
  const line =
    stage.camera.scale > SCALE_FOR_LINES && stage.playback.about.uses_a_game
      ? doc.editor.line_near(at, reach * 0.6)
      : undefined;
  if (line !== undefined && !doc.geometry.lines[line].style.wall) {
    return {
      at,
      words: `${doc.geometry.lines[line].style.blocks_sound ? "Unblock" : "Block"} line ${line}`,
      line,
    };
  }
  return doc.editor.sector_at(at) === undefined ? undefined : { at, words: "", pin: at };
}

function paintAim(stores: Stores, scene: Scene, aim: Aim): void {
  if ("line" in aim) paintSelection(stores, scene, { lines: [aim.line] }, BLOCK);
  if ("door" in aim) paintSelection(stores, scene, { sectors: [aim.door] }, DOOR);
  // A listener has its meter above it.
  const down = "monster" in aim && scene.world.listeners.has(aim.monster) ? 48 : -20;
  if (aim.words) scene.pen.text(aim.words, aim.at, { colour: INK, weight: 650, down });
}

export const listenTool: Tool<Stores> = {
  id: "listen",
  name: "What hears it?",
  key: "Y",
  hint: "Point at a floor to see who would hear a noise there. Click to pin it, then click a listener to ask why.",
  touchHint: "Tap a floor to see who would hear a noise there. Then tap a listener to ask why.",
  icon: "M7 9.5a5.5 5.5 0 0 1 11 0c0 3.5-3.5 4.3-3.5 7.5a3.2 3.2 0 0 1-6.2 1M10.2 9.5a2.3 2.3 0 0 1 4.6 0c0 1.8-2.3 1.7-2.3 3.5",
  options: [namedSound, previewVolume, regions],
  start(stores) {
    const { stage, playback, doc, selection, notices } = stores;
    const preview = hearingPreviewOf(stores);
    const paintRegions = regionPainter(stores);
    let aim: Aim | undefined;

    const stop = stage.on("beforeFrame", () => preview.refresh(regions.value));
    const stopOptions = effect(() => {
      void [regions.value, previewVolume.value, namedSound.value];
      stage.redraw();
    });
    function point(pointer: Pointer | undefined): void {
      aim = pointer && aimOf(stores, pointer);
      preview.pointer = pointer?.at;
      preview.pointedAt = aim && "monster" in aim ? aim.monster : undefined;
    }

    return {
      move: point,
      leave: () => point(undefined),
      up(pointer) {
        const clicked = aimOf(stores, pointer);
        if (preview.inverseOf.value !== undefined) preview.showInverse(undefined);
        if (!clicked) preview.pinned.value = undefined;
        else if ("pin" in clicked) preview.pinned.value = clicked.pin;
        else if ("monster" in clicked) selection.select({ things: [clicked.monster] });
        else if ("line" in clicked) doc.edit({ "toggle-block": clicked.line });
        else if (notices.attempt(() => playback.act(clicked.action))) playback.setPlaying(true);
        point(pointer);
      },
      key({ key, type }) {
        if (key !== "Escape" || type !== "keydown" || !preview.pinned.value) return false;
        preview.pinned.value = undefined;
        stage.redraw();
        return true;
      },
      dispose() {
        stop();
        stopOptions();
        preview.clear();
      },
      draw(scene) {
        const soundRoute = preview.gridAnswer.value?.answers[scene.pane]?.sound_route;
        if (soundRoute) paintSoundRoute(scene.pen, soundRoute);
        if (scene.pane > 0) return;
        if (regions.value) paintRegions(scene);
        const route = preview.heard.value?.hearing.route;
        if (route) paintRoute(scene, route);
        if (preview.pinned.value) paintPin(scene.pen, preview.pinned.value);
        if (aim) paintAim(stores, scene, aim);
      },
    };
  },
};
