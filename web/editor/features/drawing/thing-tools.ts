// The tools that place things.

import { paintThing } from "../../../render/layers/things.ts";
import type { Pen } from "../../../render/pen.ts";
import type { ThingNow } from "../../../render/world-view.ts";
import type { Point, Thing } from "../../../sim/types.ts";
import { type ChoiceOption, chosen, type Tool } from "../../../ui/tool.ts";
import { placeGesture } from "../../common/gestures.ts";
import type { Workshop } from "../../state/stores.ts";

export function ghost(glyph: ThingNow["glyph"]) {
  return (pen: Pen, at: Point, angle: number) =>
    paintThing(
      pen,
      { id: -1, glyph, name: "", at, angle, radius: 18, state: "idle", traits: 0, ears: "well", dose: 0 },
      at,
    );
}

export function placing(
  glyph: ThingNow["glyph"],
  make: (workshop: Workshop) => Omit<Thing, "at">,
): Tool<Workshop>["start"] {
  return (workshop) =>
    placeGesture(
      workshop,
      (at, angle) => workshop.edit({ "add-thing": { at, angle, ...make(workshop) } }),
      ghost(glyph),
    );
}

/** A timer that next goes off just after now, so that placing it shows at once. */
function timer({ player }: Workshop, every: number): { start: number; every: number } {
  const tenths = Math.floor(player.now * 10) + 1;
  return { start: (every ? tenths % (every * 10) : tenths) / 10, every };
}

const volume = { label: "Volume", value: 12, min: 1, max: 20 };
const repeats = { label: "Repeats", value: true };
const period = { label: "Every", value: 2, min: 0.5, max: 8, step: 0.5, unit: "s" };
const alerts = { label: "Alerts monsters", value: false };

export const emitterTool: Tool<Workshop> = {
  id: "emitter",
  name: "Emitter",
  key: "E",
  hint: "Click to place a source of sound.",
  icon: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.2a8.2 8.2 0 0 1 0 11.6",
  options: [volume, repeats, period, alerts],
  start: placing("emitter", (workshop) => ({
    kind: "emitter",
    emits: {
      volume: volume.value,
      alerts: alerts.value,
      ...timer(workshop, repeats.value ? period.value : 0),
    },
  })),
};

const monster: ChoiceOption<Workshop> = {
  label: "Kind",
  value: "imp",
  choices: ({ catalogue }) => catalogue.kinds.filter(({ group }) => group === "Monsters"),
};
const ambush = { label: "Ambush", value: false };
const late = { label: "Arrives now", value: false };

export const monsterTool: Tool<Workshop> = {
  id: "monster",
  name: "Monster",
  key: "M",
  group: "Doom",
  hint: "Click to place a sleeping monster, or drag to turn it.",
  icon: "M5.5 4l3 4.2a7 7 0 0 1 7 0l3-4.2.5 10a7 7 0 0 1-14 0zM8.7 13l1.8 1M15.3 13l-1.8 1",
  options: [monster, ambush, late],
  start: (workshop) =>
    placeGesture(
      workshop,
      (at, angle) => {
        const thing: Thing = {
          kind: chosen(monster, workshop),
          at,
          angle,
          flags: ambush.value ? ["ambush"] : [],
        };
        if (late.value) workshop.player.act({ spawn: thing });
        else workshop.edit({ "add-thing": thing });
      },
      ghost("monster"),
    ),
};

const doll = { label: "Voodoo doll", value: false };

export const playerTool: Tool<Workshop> = {
  id: "player",
  name: "Player",
  key: "P",
  group: "Doom",
  hint: "Click to put the player's start there, or drag to turn it.",
  icon: "M12 4a3.5 3.5 0 1 0 .01 0M5 20a7 6.5 0 0 1 14 0",
  options: [doll],
  start: (workshop) =>
    placeGesture(
      workshop,
      (at, angle) => workshop.edit({ player: { at, angle, doll: doll.value } }),
      ghost("player"),
    ),
};

const other: ChoiceOption<Workshop> = {
  label: "Kind",
  value: "barrel",
  choices: ({ catalogue }) => catalogue.kinds.filter(({ group }) => group !== "Monsters"),
};

export const thingTool: Tool<Workshop> = {
  id: "thing",
  name: "Other thing",
  key: "Shift+M",
  group: "Doom",
  hint: "Click to place a barrel, a pod or anything else that this game has.",
  icon: "M6 6a6 2.2 0 1 0 12 0A6 2.2 0 1 0 6 6v12a6 2.2 0 0 0 12 0V6M6 12a6 2.2 0 0 0 12 0",
  options: [other],
  start: placing("object", (workshop) => ({ kind: chosen(other, workshop) })),
};

const missile: ChoiceOption<Workshop> = { label: "Fires", value: "", choices: ({ core }) => core.missiles() };
const reload = { ...period };

export const shooterTool: Tool<Workshop> = {
  id: "shooter",
  name: "Shooter",
  key: "Shift+F",
  group: "Doom",
  hint: "Drag to place and aim something that fires on a timer.",
  icon: "M7 8a4 4 0 1 0 .01 0M11 12h3.5M18 12h.01M21.5 12h.01",
  options: [missile, reload],
  start: placing("shooter", (workshop) => ({
    kind: "shooter",
    shoots: { missile: chosen(missile, workshop), ...timer(workshop, reload.value) },
  })),
};

export const creatureTool: Tool<Workshop> = {
  id: "creature",
  name: "Creature",
  key: "U",
  group: "Grid",
  hint: "Click to place a listener. Select it to set its hearing, its items and its ear protection.",
  icon: "M6.5 9.5a5.5 5.5 0 0 1 11 0c0 4-4 4.5-4 8a3 3 0 0 1-5.8 1M10 9.5a2 2 0 0 1 4 0c0 1.7-2 2-2 3.5",
  start: placing("creature", () => ({ kind: "creature" })),
};
