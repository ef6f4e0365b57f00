// The trigger tool: who sets a line off and what it does become this game's line type.

import { paintCurve } from "../../../render/layers/wiring.ts";
import { midpoint } from "../../../render/map-geometry.ts";
import { TRIGGER } from "../../../render/palette.ts";
import type { Choice, Point, SetOff, TriggerAction, TriggerRequest } from "../../../sim/types.ts";
import { fireTool } from "../../../ui/play-tools.ts";
import { type ChoiceOption, chosen, option, type Tool } from "../../../ui/tool.ts";
import { pathGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";
import { withLinkHandles } from "./link-handles.ts";
import { noticeOf, watchLack } from "./other-game.ts";

const SET_OFF: Record<SetOff, string> = {
  projectile: "a projectile",
  player: "the player",
  monster: "a monster",
  object: "a carried object",
  gunshot: "a gunshot",
  "use-key": "the use key",
};

const ACTIONS: Record<TriggerAction | "", string> = {
  "": "work a door or lift",
  "open-door": "open a door",
  "keep-door-open": "open a door for good",
  "close-door": "close a door",
  "lower-lift": "lower a lift",
};

const choices = (labels: Record<string, string>) => () =>
  Object.entries(labels).map(([name, label]) => ({ name, label }));

const by: ChoiceOption<Stores> = option({
  label: "Set off by",
  value: "projectile",
  choices: choices(SET_OFF),
});
const does: ChoiceOption<Stores> = option({ label: "To", value: "", choices: choices(ACTIONS) });
const repeats = option({ label: "Repeatable", value: true });

function request(): TriggerRequest {
  return { by: by.value as SetOff, does: (does.value || undefined) as TriggerAction, repeats: repeats.value };
}

/** A pistol's bullet is no projectile, so Fire is given one that works, unless a weapon has been chosen for it. */
function loadFireTool(stores: Stores, projectile: Choice): void {
  const { playback, notices } = stores;
  const weapon = fireTool.options?.find((option) => "choices" in option);
  const loaded = weapon?.choices(stores).find(({ name }) => name.endsWith(`:${projectile.name}`));
  if (!weapon || !loaded || chosen(weapon, stores)) return;
  weapon.value = loaded.name;
  const stop = playback.on("opened", () => {
    if (weapon.value === loaded.name) weapon.value = "";
    stop();
  });
  notices.add({ text: `To try it, use Fire, which now launches the ${projectile.label}.` });
}

export const triggerTool: Tool<Stores> = {
  id: "trigger",
  name: "Trigger line",
  key: "T",
  group: "Doom",
  hint: "Drag a line across the floor. Drag its link to rewire it.",
  icon: "M13 3L5.5 13.5H12L11 21l7.5-10.5H12z",
  options: [by, does, repeats],
  start(stores) {
    const { stage, doc, notices } = stores;
    const middleOf = ([from, to]: Point[]) => midpoint([from, to]);
    const planFor = (path: Point[]) => doc.editor.plan_trigger(request(), middleOf(path));
    const drawing = pathGesture(stores, {
      most: 2,
      preview({ pen, geometry }, points) {
        const { sector, label } = planFor(points);
        pen.line(points).stroke(TRIGGER, 3);
        if (sector !== undefined)
          paintCurve(pen, { from: middleOf(points), to: geometry.sectors[sector].middle }, TRIGGER);
        pen.text(label, points[1], { down: -20, size: 12 });
      },
      commit(path) {
        const { lack, projectile } = planFor(path);
        notices.dismiss();
        if (lack) notices.say(noticeOf(stores, lack));
        else if (doc.edit({ trigger: { path, request: request() } }) && projectile)
          loadFireTool(stores, projectile);
      },
    });
    const dispose = watchLack(stores, () => doc.editor.plan_trigger(request(), stage.camera.centre).lack);
    return withLinkHandles(stores, { ...drawing, dispose });
  },
};
