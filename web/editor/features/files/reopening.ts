// Opening another map of the attached file, or the same one as another game.

import type { RuleSet } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";
import { showMap } from "./opening.tsx";
import type { Source } from "./source.ts";

/** The game that the user chose in place of the guess, if they did. */
function overrideOf({ file, map, rules }: Source): RuleSet | undefined {
  return rules === file.maps.guess(map).rules ? undefined : rules;
}

/** Whether the map differs from the one in the file. */
export function isEdited({ doc }: Stores, { file, map, rules, exported }: Source): boolean {
  return (
    doc.editor.can_undo() &&
    ![exported, file.maps.read(map, rules).map].includes(doc.editor.numbered_map().json)
  );
}

/** Opens a map of the source, keeping the tool, the panel and the settings, and for the same map the view. */
export function reopen(stores: Stores, source: Source, change: Partial<Pick<Source, "map" | "rules">>): void {
  const { stage, playback, doc, tools, layout } = stores;
  const { map = source.map, rules = overrideOf(source) } = change;
  const [{ playing }, view] = [playback, stage.view.saved];
  const [tool, panel] = [tools.current, layout.panel.value];
  const area = stage.camera.area(stage.size);
  // A weapon's name may mean nothing in another game.
  const { skill, chase, attack, damage, inventory, wake_by } = doc.editor.setup().settings;

  showMap(stores, source.file, map, rules, { skill, chase, attack, damage, inventory, wake_by });
  if (map === source.map) stage.show(area, 0);
  stage.view.apply(view);
  playback.setPlaying(playing);
  tools.use(tool);
  layout.showPanel(panel);
}
