// Opening another map of the attached file, or the same one as another game.

import type { RuleSet } from "../../../sim/types.ts";
import type { Workshop } from "../../state/stores.ts";
import { type Source, showMap } from "./opening.ts";

/** The game that the user chose in place of the guess, if they did. */
function overrideOf({ file, map, rules }: Source): RuleSet | undefined {
  return rules === file.maps.guess(map).rules ? undefined : rules;
}

/** Whether the map is no longer as the file has it. */
export function isEdited({ core }: Workshop, { file, map, rules, exported }: Source): boolean {
  return core.can_undo() && ![exported, file.maps.read(map, rules).map].includes(core.numbered_map().json);
}

/** Opens a map of the source, keeping the tool, the panel and the settings, and for the same map the view. */
export function reopen(
  workshop: Workshop,
  source: Source,
  change: Partial<Pick<Source, "map" | "rules">>,
): void {
  const { core, player, stage, tool, panel } = workshop;
  const { map = source.map, rules = overrideOf(source) } = change;
  const { viewing, playing } = player;
  const area = stage.camera.area(stage.size);
  // A weapon's name may mean nothing in another game.
  const { skill, chase, attack, wake_by } = core.setup().settings;

  showMap(workshop, source.file, map, rules, { skill, chase, attack, wake_by });
  if (map === source.map) stage.show(area, 0);
  player.view(viewing);
  player.setPlaying(playing);
  workshop.use(tool);
  workshop.set({ panel });
}
