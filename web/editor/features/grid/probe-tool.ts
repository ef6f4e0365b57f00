// The probe tool.

import { signal } from "@preact/signals";
import { Probe } from "../../../sim/probe.ts";
import type { Tool } from "../../../ui/tool.ts";
import { perEditor, type Stores } from "../../state/stores.ts";

/** The probe that is placed, if one is. */
export const probeOf = perEditor(({ playback }) => {
  const probe = signal<Probe>();
  playback.on("opened", () => {
    probe.value = undefined;
  });
  return probe;
});

export const probeTool: Tool<Stores> = {
  id: "probe",
  name: "Probe",
  key: "Q",
  group: "Grid",
  hint: "Click a square to plot its level, list the sounds in it, and cut through the grid there.",
  icon: "M3 20h18M6 20v-4M10 20V5M14 20v-9M18 20v-6",
  start: (stores) => ({
    up({ at }) {
      stores.stage.view.show("sound");
      probeOf(stores).value = new Probe(stores.playback, stores.doc.analysis, at);
    },
  }),
};
