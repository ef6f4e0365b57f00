// The inverse of "What hears it?": from where would a listener hear a noise?

import { useEffect } from "preact/hooks";
import { namedSound } from "../../../ui/sound-option.ts";
import { OptionControl } from "../../../ui/tool-option.tsx";
import { useStores } from "../../state/stores.ts";
import { hearingPreviewOf, previewedSound, previewVolume } from "./hearing-preview.ts";

export function InverseButton({ thing }: { thing: number }) {
  const preview = hearingPreviewOf(useStores());
  const isShown = preview.inverseOf.value === thing;
  useEffect(
    () => () => {
      if (preview.inverseOf.value === thing) preview.showInverse(undefined);
    },
    [thing],
  );
  return (
    <>
      <button
        type="button"
        aria-pressed={isShown}
        onClick={() => preview.showInverse(isShown ? undefined : thing)}
      >
        From where can it hear?
      </button>
      {isShown && <Inverse thing={thing} />}
    </>
  );
}

function Inverse({ thing }: { thing: number }) {
  const stores = useStores();
  const { stage, playback, doc } = stores;
  const [volume, { revision }] = [previewedSound(stores), playback];
  const needs = stage.panes[0].world.listeners.get(thing)?.needs;
  useEffect(() => {
    stage.fieldPreviews.value = stage.panes.map(({ world }, pane) => {
      const field = doc.analysis.audible_from(pane, thing, volume);
      const least = world.listeners.get(thing)?.needs ?? Infinity;
      // Only the places from which it is heard are coloured.
      return (
        field && {
          ...field,
          levels: field.levels.map((tenths) => (tenths / 10 >= least ? tenths : 0)),
          listeners: [],
        }
      );
    });
    stage.redraw();
  }, [thing, volume, revision, needs]);
  return (
    <div class="inverse">
      {[namedSound, previewVolume]
        .filter((option) => option.isUseful(stores))
        .map((option) => (
          <OptionControl key={option.label} option={option} context={stores} />
        ))}
      <p class="muted">It hears such a noise from wherever the floor is green.</p>
    </div>
  );
}
