// The tools that place things.

import { thingPreview } from "../../../render/layers/things.ts";
import type { Glyph, Thing } from "../../../sim/types.ts";
import { type ChoiceOption, chosen, option, type Tool } from "../../../ui/tool.ts";
import { placeGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";

export function placing(glyph: Glyph, make: (stores: Stores) => Omit<Thing, "at">): Tool<Stores>["start"] {
  return (stores) =>
    placeGesture(
      stores,
      (at, angle) => stores.doc.edit({ "add-thing": { at, angle, ...make(stores) } }),
      thingPreview(glyph),
    );
}

/** A repeating timer next goes off just after now, so that it shows at once. Any other goes off at the start. */
function timer({ playback }: Stores, every: number): { start: number; every: number } {
  const tenths = Math.floor(playback.now * 10) + 1;
  return { start: every && (tenths % (every * 10)) / 10, every };
}

const volume = option({ label: "Volume", value: 12, min: 1, max: 20 });
const repeats = option({ label: "Repeats", value: true });
const period = option({ label: "Every", value: 1, min: 0.5, max: 8, step: 0.5, unit: "s" });
const alerts = option({ label: "Alerts monsters", value: false, isForGames: true });

export const emitterTool: Tool<Stores> = {
  id: "emitter",
  name: "Emitter",
  key: "E",
  hint: "Click to place a source of sound.",
  icon: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.2a8.2 8.2 0 0 1 0 11.6",
  options: [volume, repeats, period, alerts],
  start: placing("emitter", (stores) => {
    stores.stage.view.show("sound");
    const timing = timer(stores, repeats.value ? period.value : 0);
    return { kind: "emitter", emits: { volume: volume.value, alerts: alerts.value, ...timing } };
  }),
};

const monster: ChoiceOption<Stores> = option({
  label: "Kind",
  value: "imp",
  choices: ({ doc }) => doc.catalogue.kinds.filter(({ group }) => group === "Monsters"),
});
const ambush = option({ label: "Ambush", value: false });
const late = option({ label: "Arrives now", value: false });

export const monsterTool: Tool<Stores> = {
  id: "monster",
  name: "Monster",
  key: "M",
  group: "Doom",
  hint: "Click to place a sleeping monster, or drag to turn it.",
  icon: "M5.5 4l3 4.2a7 7 0 0 1 7 0l3-4.2.5 10a7 7 0 0 1-14 0zM8.7 13l1.8 1M15.3 13l-1.8 1",
  options: [monster, ambush, late],
  start: (stores) =>
    placeGesture(
      stores,
      (at, angle) => {
        const thing: Thing = {
          kind: chosen(monster, stores),
          at,
          angle,
          flags: ambush.value ? ["ambush"] : [],
        };
        if (late.value) stores.playback.act({ spawn: thing });
        else stores.doc.edit({ "add-thing": thing });
      },
      thingPreview("monster"),
    ),
};

const doll = option({ label: "Voodoo doll", value: false });

export const playerTool: Tool<Stores> = {
  id: "player",
  name: "Player",
  key: "P",
  group: "Doom",
  hint: "Click to put the player's start there, or drag to turn it.",
  icon: "M12 4a3.5 3.5 0 1 0 .01 0M5 20a7 6.5 0 0 1 14 0",
  options: [doll],
  start: (stores) =>
    placeGesture(
      stores,
      (at, angle) => stores.doc.edit({ player: { at, angle, doll: doll.value } }),
      thingPreview("player"),
    ),
};

const other: ChoiceOption<Stores> = option({
  label: "Kind",
  value: "barrel",
  choices: ({ doc }) => doc.catalogue.kinds.filter(({ group }) => group !== "Monsters"),
});

export const thingTool: Tool<Stores> = {
  id: "thing",
  name: "Other thing",
  key: "Shift+M",
  group: "Doom",
  hint: "Click to place a barrel, a pod or anything else that this game has.",
  icon: "M6 6a6 2.2 0 1 0 12 0A6 2.2 0 1 0 6 6v12a6 2.2 0 0 0 12 0V6M6 12a6 2.2 0 0 0 12 0",
  options: [other],
  start: placing("object", (stores) => ({ kind: chosen(other, stores) })),
};

const missile: ChoiceOption<Stores> = option({
  label: "Fires",
  value: "",
  choices: ({ playback }) => playback.simulation.missiles(),
});
const reload = option({ ...period, value: 2 });

export const shooterTool: Tool<Stores> = {
  id: "shooter",
  name: "Shooter",
  key: "Shift+F",
  group: "Doom",
  hint: "Drag to place and aim something that fires on a timer.",
  icon: "M7 8a4 4 0 1 0 .01 0M11 12h3.5M18 12h.01M21.5 12h.01",
  options: [missile, reload],
  start: placing("shooter", (stores) => ({
    kind: "shooter",
    shoots: { missile: chosen(missile, stores), ...timer(stores, reload.value) },
  })),
};

export const creatureTool: Tool<Stores> = {
  id: "creature",
  name: "Creature",
  key: "U",
  hint: "Click to place a creature that listens.",
  icon: "M12 6.5a7 7 0 1 0 .01 0M6 9.5a2.7 2.7 0 1 1 3.4-2.6M18 9.5a2.7 2.7 0 1 0-3.4-2.6M9.5 12.5v1M14.5 12.5v1",
  start: placing("creature", () => ({ kind: "creature" })),
};
