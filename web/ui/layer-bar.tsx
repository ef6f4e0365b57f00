// Switches between the plain map and the layers over it.

import { useRef } from "preact/hooks";
import type { ViewSettings } from "../render/view-settings.ts";
import type { Layer } from "../sim/types.ts";

export const OVERLAYS: { layer: Layer; name: string; hint: string }[] = [
  { layer: "sound", name: "Sound", hint: "The level of each square, from 1 to 20" },
  { layer: "alert", name: "Alert", hint: "The sectors that hold a sound target" },
  { layer: "forces", name: "Forces", hint: "Belts, wind, currents and scrolling floors" },
];

export function LayerBar({ view }: { view: ViewSettings }) {
  const overlays = OVERLAYS.map(({ layer }) => layer);
  const hidden = useRef(overlays);
  const shown = overlays.filter((layer) => view.shows(layer));

  const { uses_a_game } = view.playback.about;
  const isUsed: Partial<Record<Layer, boolean>> = {
    alert: uses_a_game || view.shows("alert"),
    forces: uses_a_game,
  };

  function togglePlainMap() {
    const others = view.layers.value.filter((layer) => !overlays.includes(layer));
    if (shown.length) hidden.current = shown;
    view.layers.value = shown.length ? others : [...others, ...hidden.current];
  }

  return (
    <fieldset class="card layer-bar" aria-label="Layers">
      <button type="button" aria-pressed={!shown.length} title="The map alone" onClick={togglePlainMap}>
        Map
      </button>
      {OVERLAYS.filter(({ layer }) => isUsed[layer] ?? true).map(({ layer, name, hint }) => (
        <button
          key={layer}
          type="button"
          aria-pressed={view.shows(layer)}
          title={hint}
          data-layer={layer}
          onClick={() => view.show(layer, !view.shows(layer))}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
