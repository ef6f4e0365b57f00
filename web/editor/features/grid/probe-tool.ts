// The probe tool.

import { Probe } from "../../../sim/probe.ts";
import type { Tool } from "../../../ui/tool.ts";
import type { Workshop } from "../../state/stores.ts";

export const probeTool: Tool<Workshop> = {
  id: "probe",
  name: "Probe",
  key: "Q",
  group: "Grid",
  hint: "Click a square to plot its level, list the sounds in it, and cut through the grid there.",
  icon: "M3 20h18M6 20v-4M10 20V5M14 20v-9M18 20v-6",
  start: (workshop) => ({
    up({ at }) {
      workshop.player.show("sound");
      workshop.set({ probe: new Probe(workshop.player, at) });
    },
  }),
};
