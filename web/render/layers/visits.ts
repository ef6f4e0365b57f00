// The flood in slow motion: a numbered arrow for each line that it crosses, and a cross where it is stopped.

import type { Attempt } from "../../sim/types.ts";
import { angleTo } from "../camera.ts";
import { midpoint } from "../map-geometry.ts";
import { AWAKE, BLOCK, PAPER } from "../palette.ts";
import { toward } from "../pen.ts";
import type { Scene } from "../scene.ts";

/** Seconds of the clock for each line. */
const PACE = 0.5;

const MARKS = { free: 1, "after-one-block": 2, shut: 0, "second-block": 0 };

function soFar({ playback, pane }: Scene): { source?: number; attempts: Attempt[] } {
  const visits = playback.simulation.flood_visits(pane);
  if (!visits) return { attempts: [] };
  const count = Math.floor((playback.now - visits.time) / PACE + 1e-6);
  return { source: visits.source, attempts: visits.attempts.slice(0, count) };
}

/** As the world's own marks, for the sectors that have been visited so far. */
export function visitedMarks(scene: Scene): Uint8Array {
  const marks = new Uint8Array(scene.geometry.sectors.length);
  const { source, attempts } = soFar(scene);
  if (source !== undefined) marks[source] = MARKS.free;
  for (const { to, passage } of attempts) marks[to] = MARKS[passage] || marks[to];
  return marks;
}

export function visitLayer(scene: Scene): void {
  const { pen, view, geometry } = scene;
  if (!view.shows("visits")) return;
  const uses = new Map<number, number>();
  soFar(scene).attempts.forEach(({ line, is_to_back, passage }, index) => {
    const { ends } = geometry.lines[line];
    const along = angleTo(...ends);
    const across = along + (is_to_back ? 1 : -1) * (Math.PI / 2);
    // A line that is tried again gets its arrow beside the first.
    const use = uses.get(line) ?? 0;
    uses.set(line, use + 1);
    const middle = toward(midpoint(ends), along, (use % 2 ? 1 : -1) * Math.ceil(use / 2) * 22 * pen.px);
    const at = (pixels: number) => toward(middle, across, pixels * pen.px);
    const colour = MARKS[passage] ? BLOCK : AWAKE;
    if (MARKS[passage]) pen.arrow(at(-16), at(20), colour, 2.5);
    else
      for (const turn of [1, -1]) {
        const arm = across + (turn * Math.PI) / 4;
        pen.line([toward(middle, arm, 9 * pen.px), toward(middle, arm, -9 * pen.px)]).stroke(colour, 3);
      }
    pen.circle(at(-21), 9.5 * pen.px).fill(colour);
    pen.text(String(index + 1), at(-21), { colour: PAPER, halo: "", weight: 700, down: 0.5 });
  });
}
