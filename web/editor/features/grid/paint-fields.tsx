// The properties of painted squares.

import type { Paint } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { NumberField, Picker, SliderField } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { useStores } from "../../state/stores.ts";

export function PaintFields({ ids }: FieldsProps) {
  const { playback, doc } = useStores();
  const paint = { ...doc.catalogue.defaults.paint, ...doc.editor.paint(ids[0]) };
  const set = (patch: Paint, how: "edit" | "preview" = "edit") =>
    doc[how](
      ids.map((id) => ({ "set-paint": [id, { ...doc.editor.paint(id), ...patch }] as [number, Paint] })),
    );
  const { square, levels } = playback.about.grid;
  const [lowest, highest] = playback.about.patches[ids[0]].levels;
  const range = (from: number, to: number) => set({ bottom: from * square, top: (to + 1) * square });
  const everywhere = paint.bottom === undefined && paint.top === undefined;
  return (
    <div class="fields padded">
      <SliderField
        label="Dampening"
        unit="%"
        min={0}
        max={100}
        value={paint.dampening}
        onChange={(dampening) => set({ dampening })}
        onSlide={(dampening) => set({ dampening }, "preview")}
      />
      <NumberField
        label="Amplification"
        unit="%"
        min={0}
        max={1000}
        value={paint.amplification}
        onChange={(amplification) => set({ amplification })}
      />
      <Picker
        label="Filled with"
        value={paint.solid}
        choices={[{ name: "", label: "air" }, ...doc.catalogue.materials]}
        onChange={(solid) => set({ solid })}
      />
      <Toggle
        label="On every z-level"
        value={everywhere}
        onChange={(on) => (on ? set({ bottom: undefined, top: undefined }) : range(...levels))}
      />
      {!everywhere && (
        <>
          <NumberField
            label="From z-level"
            min={levels[0]}
            max={highest}
            value={lowest}
            onChange={(from) => range(from, highest)}
          />
          <NumberField
            label="To z-level"
            min={lowest}
            max={levels[1]}
            value={highest}
            onChange={(to) => range(lowest, to)}
          />
        </>
      )}
    </div>
  );
}
