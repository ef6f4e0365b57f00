// The part of the map that a figure or a picture shows.

import type { Point } from "../sim/types.ts";
import { type Area, areaOf, grown, type Size } from "./camera.ts";
import { boxOf, from } from "./layers/labels.ts";
import { sideBand } from "./layers/side.ts";
import type { Pane } from "./pane.ts";

/** Pixels across a figure that nothing stretches or squeezes. */
export const NATURAL_WIDTH = 640;
/** Map units round the outermost walls. */
const MARGIN = 20;

/** Pixels that a listener's meter reaches to each side and upward, and that a pane's title takes. */
const METER = { across: 44, up: 42 };
const PANE_TITLE = 22;

export const aspectOf = ([[left, bottom], [right, top]]: Area) => (right - left) / (top - bottom);

/** The map with its side view, its meters and all its labels, as they are when that is fitted into a size. */
export function contentArea({ view, geometry, world, index }: Pane, size: Size): Area {
  const { about, simulation } = view.playback;
  const hasSide = view.shows("side") || about.steps.some((step) => step.view?.layers?.includes("side"));
  const side = hasSide ? sideBand(simulation.side_view(index), geometry) : undefined;
  const map = grown(areaOf([...geometry.area, ...(side?.band ?? [])]), MARGIN);
  const starts = new Map(about.followed);
  world.refresh();
  const meters = view.shows("sound")
    ? [...world.listeners.keys()].flatMap((id) => world.thing(id) ?? [])
    : [];
  let area = map;
  // Words keep their size on screen, so making room for them makes them larger on the map.
  for (let round = 0; round < 3 && size.width > 0 && size.height > 0; round++) {
    const scale = Math.min(size.width / (area[1][0] - area[0][0]), size.height / (area[1][1] - area[0][1]));
    const corners = about.labels.flatMap((label) => {
      const origin: Point | undefined = label.follows == null ? [0, 0] : starts.get(label.follows);
      if (!origin) return [];
      return [...grown(boxOf(label, origin, scale), 6 / scale), from(origin, label.arrow ?? label.at)];
    });
    const roomForMeters = meters.flatMap(({ at: [x, y], radius }) =>
      [-1, 1].map((way): Point => [x + (way * METER.across) / scale, y + radius * 1.45 + METER.up / scale]),
    );
    area = areaOf([...map, ...corners, ...roomForMeters]);
    if (about.panes.length > 1) area[1][1] += PANE_TITLE / scale;
  }
  return area;
}

/** The author's frame, or else the view that was saved, or else everything. */
export function frameOf(pane: Pane, size: Size = { width: NATURAL_WIDTH, height: Infinity }): Area {
  const { frame, view } = pane.view.playback.about;
  return frame ?? view.area ?? contentArea(pane, size);
}
