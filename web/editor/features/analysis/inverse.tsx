// The inverse of "What hears it?": from where would a listener hear a noise?

import { useEffect, useState } from "preact/hooks";
import { OptionControl } from "../../../ui/tool-option.tsx";
import { useStores } from "../../state/stores.ts";
import { previewVolume } from "./hearing-preview.ts";

export function InverseButton({ thing }: { thing: number }) {
  const [shownFor, setShownFor] = useState<number>();
  const isShown = shownFor === thing;
  return (
    <>
      <button type="button" aria-pressed={isShown} onClick={() => setShownFor(isShown ? undefined : thing)}>
        From where can it hear?
      </button>
      {isShown && <Inverse thing={thing} />}
    </>
  );
}

function Inverse({ thing }: { thing: number }) {
  const { stage, playback, doc } = useStores();
  const [volume, { revision }] = [previewVolume.value, playback];
  const needs = stage.panes[0].world.listeners.get(thing)?.needs;
  useEffect(() => {
    const field = doc.analysis.audible_from(thing, volume);
    // Only the places from which it is heard are coloured.
    const levels = field?.levels.map((tenths) => (needs !== undefined && tenths / 10 >= needs ? tenths : 0));
    stage.fieldPreview.value = field && levels && { ...field, levels, listeners: [] };
    stage.redraw();
    return () => {
      stage.fieldPreview.value = undefined;
      stage.redraw();
    };
  }, [thing, volume, revision, needs]);
  return (
    <div class="inverse">
      <OptionControl option={previewVolume} context={undefined} />
      <p class="muted">It hears a noise of this volume from wherever the floor is green.</p>
    </div>
  );
}
