// The tools that place a guard, draw its patrol, and throw something.

import { distance, whole } from "../../../render/camera.ts";
import { thingPreview } from "../../../render/layers/things.ts";
import { EMITTER, SELECTED } from "../../../render/palette.ts";
import type { Point } from "../../../sim/types.ts";
import { chosen, option, type Tool } from "../../../ui/tool.ts";
import { placeGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";

export const guardTool: Tool<Stores> = {
  id: "guard",
  name: "Guard",
  key: "Shift+U",
  group: "Stealth",
  hint: "Click to place a guard that goes to look when it hears something, or drag to turn it.",
  icon: "M12 3.5l7 2.5v6c0 4-3 7-7 8.5-4-1.500-7-4.500-7-8.500V6z",
  start: (stores) =>
    placeGesture(
      stores,
      (at, angle) =>
        stores.doc.edit({
          "add-thing": { kind: "creature", at, angle, guard: {}, body: { tolerance: 160 } },
        }),
      thingPreview("creature"),
    ),
};

export const patrolTool: Tool<Stores> = {
  id: "patrol",
  name: "Patrol",
  key: "",
  hint: "Click each place that the selected guard walks to. It finds its own way. Click a place again to remove it.",
  icon: "",
  start({ doc, selection, notices }) {
    let tip: Point | undefined;
    const selected = () => {
      const [id] = selection.current.things ?? [];
      const thing = id === undefined ? undefined : doc.editor.thing(id);
      return thing?.guard && { id, thing, patrol: thing.guard.patrol ?? [] };
    };
    return {
      move(pointer) {
        tip = doc.snap(pointer, false);
      },
      leave() {
        tip = undefined;
      },
      up(pointer) {
        const [guard, at] = [selected(), doc.snap(pointer, false)];
        if (!guard) return notices.say({ text: "Select a guard first." });
        if (doc.editor.sector_at(at) === undefined) return notices.say({ text: "There is no floor there." });
        const { id, thing } = guard;
        const others = guard.patrol.filter((place) => distance(place, at) > pointer.reach / 2);
        const patrol = others.length < guard.patrol.length ? others : [...others, at];
        doc.edit({ "set-thing": [id, { ...thing, guard: { ...thing.guard, patrol } }] });
      },
      draw({ pen }) {
        const guard = selected();
        if (guard && tip) pen.arrow(guard.patrol.at(-1) ?? guard.thing.at, tip, SELECTED, 1.5, [4, 5]);
      },
    };
  },
};

const COIN = "coin";
const thrown = option({
  label: "Lands as",
  value: COIN,
  choices: ({ playback: { about } }: Stores) =>
    (about.sounds.length ? about.sounds : [COIN]).map((name) => ({ name, label: name })),
});

export const throwTool: Tool<Stores> = {
  id: "throw",
  name: "Throw",
  key: "Shift+N",
  group: "Stealth",
  hint: "Click to have the player throw something there, which sounds where it lands. Drag to throw from elsewhere.",
  icon: "M4 18C6 8 12 5 16.500 12M18 14.500a2.500 2.500 0 1 0 .01 0",
  options: [thrown],
  start(stores) {
    const { playback, stage, doc, notices } = stores;
    let pressed: Point | undefined;
    let aim: Point | undefined;
    const player = () => stage.panes[0].world.things.find(({ glyph }) => glyph === "player")?.at;
    return {
      down(pointer) {
        pressed = whole(pointer.at);
        return true;
      },
      move(pointer) {
        aim = doc.snap(pointer, false);
      },
      leave() {
        aim = undefined;
      },
      up(pointer) {
        const from = pointer.dragged ? pressed : undefined;
        pressed = undefined;
        if (!from && !player())
          return notices.say({ text: "There is no player. Drag from where it is thrown." });
        if (!playback.about.sounds.length) doc.edit({ "set-sound": [0, { name: COIN }] });
        stage.view.show("sound");
        playback.act({ throw: { sound: chosen(thrown, stores), from, to: doc.snap(pointer, false) } });
        playback.setPlaying(true);
      },
      cancel() {
        const wasAiming = pressed !== undefined;
        pressed = undefined;
        return wasAiming;
      },
      draw({ pen }) {
        const from = pressed ?? player();
        if (from && aim) pen.arrow(from, aim, EMITTER, 1.5, [4, 5]);
      },
    };
  },
};
