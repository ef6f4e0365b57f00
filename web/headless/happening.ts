// The public part of an event.

import type { EventView } from "../sim/types.ts";
import type { Happening } from "./types.ts";

export function happeningOf({
  id,
  time,
  kind,
  text,
  cause,
  thing,
  line,
  sector,
  at,
  details,
}: EventView): Happening {
  return { id, time, kind, text, cause, thing, line, sector, at, ...details };
}
