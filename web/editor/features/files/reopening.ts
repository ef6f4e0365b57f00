// Opening another map of the attached file, or the same one as another game.

import { dequal } from "dequal";
import type { Edit, RuleSet } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";
import { showMap } from "./opening.tsx";
import { readSource, type Source, sourceOf } from "./source.ts";

/** The game that the user chose in place of the guess, if they did. */
function overrideOf({ guess, rules }: Source): RuleSet | undefined {
  return rules === guess.rules ? undefined : rules;
}

/** Whether the map differs from the one in the file. Changes that were exported count only if `evenExported`. */
export function isEdited({ doc }: Stores, source: Source, evenExported = false): boolean {
  if (!evenExported && !doc.editor.can_undo()) return false;
  const { file, map, rules, exported } = source;
  const { json } = doc.editor.numbered_map();
  return (evenExported || json !== exported) && json !== file.maps.read(map, rules).map;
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

/**
 * Changes the rules as one undo step. The games give flags different meanings, so an imported map is read again,
 * unless that would lose changes to it. Returns whether the rules were accepted.
 */
export function changeRules(stores: Stores, rules: RuleSet): boolean {
  const { playback, doc, notices } = stores;
  const before = sourceOf(stores).current;
  if (!before || playback.about.demo_end || isEdited(stores, before, true)) return doc.edit({ rules });
  let isDone = false;
  notices.attempt(() => {
    const { source, json, patch } = readSource(before.file, before.map, rules);
    const edits: Edit[] = [{ rules }];
    // After a reload, the scenario may have a patch from a file that is no longer loaded.
    if (dequal(doc.editor.patch(), before.patch)) edits.push({ patch });
    if (json !== doc.editor.numbered_map().json) edits.push({ "replace-map": json });
    isDone = doc.edit(edits);
    if (isDone) sourceOf(stores).attach(source);
  });
  return isDone;
}
