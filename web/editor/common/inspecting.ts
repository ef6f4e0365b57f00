// What the inspector gives to the fields of each feature.

import type { Thing } from "../../sim/types.ts";

export interface FieldsProps {
  /** The fields show the first, and change them all. */
  ids: number[];
}

export interface ThingProps {
  thing: Thing;
  /** Changes every selected thing. */
  change(change: (thing: Thing) => Partial<Thing>, how?: "edit" | "preview"): void;
}
