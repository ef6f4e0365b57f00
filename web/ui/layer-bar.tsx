// Switches between the plain map and the layers over it.

import { useRef } from "preact/hooks";
import type { Player } from "../sim/playback.ts";
import type { Layer } from "../sim/types.ts";
import { useSignal } from "./hooks.ts";

export const OVERLAYS: { layer: Layer; name: string; hint: string }[] = [
  { layer: "sound", name: "Sound", hint: "The level of each square, from 1 to 20" },
  { layer: "alert", name: "Alert", hint: "The sectors that hold a sound target" },
  { layer: "forces", name: "Forces", hint: "Belts, wind, currents and scrolling floors" },
];

export function LayerBar({ player }: { player: Player }) {
  useSignal(player.changed);
  const overlays = OVERLAYS.map(({ layer }) => layer);
  const hidden = useRef(overlays);
  const shown = overlays.filter((layer) => player.shows(layer));

  function togglePlainMap() {
    const others = player.viewing.layers.filter((layer) => !overlays.includes(layer));
    if (shown.length) hidden.current = shown;
    player.view({ layers: shown.length ? others : [...others, ...hidden.current] });
  }

  return (
    <fieldset class="card layer-bar" aria-label="Layers">
      <button type="button" aria-pressed={!shown.length} title="The map alone" onClick={togglePlainMap}>
        Map
      </button>
      {OVERLAYS.map(({ layer, name, hint }) => (
        <button
          key={layer}
          type="button"
          aria-pressed={player.shows(layer)}
          title={hint}
          data-layer={layer}
          onClick={() => player.show(layer, !player.shows(layer))}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
