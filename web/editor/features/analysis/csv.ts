// Events as a table for a spreadsheet.

import { TIC } from "../../../sim/playback.ts";
import type { EventView } from "../../../sim/types.ts";

const COLUMNS = [
  "id",
  "time",
  "tic",
  "kind",
  "text",
  "cause",
  "thing",
  "line",
  "sector",
  "x",
  "y",
  "scenario",
  "rules",
];

/** Text is always quoted, and gets an apostrophe where a spreadsheet would take it for a formula. */
function cell(value: string | number | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${/^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

export function eventsAsCsv(events: EventView[], scenario: string, rules: string): string {
  const rows = events.map(({ id, time, kind, text, cause, thing, line, sector, at }) => {
    // A time has four decimals, so one on a tic may lie just before it.
    const tic = Math.floor((time + 0.00006) / TIC);
    return [id, time, tic, kind, text, cause, thing, line, sector, at?.[0], at?.[1], scenario, rules].map(
      cell,
    );
  });
  // Without a byte order mark, Excel reads the file in the local code page.
  return `\uFEFF${[COLUMNS, ...rows].map((row) => `${row.join(",")}\r\n`).join("")}`;
}
