// Finding what is under the pointer, and outlining it.

import { type Area, areaOf, distance, grown, holds } from "../../render/camera.ts";
import { paintLabel } from "../../render/layers/effects.ts";
import { glyphRadius, isShown } from "../../render/layers/things.ts";
import { pathOf } from "../../render/layers/walls.ts";
import { PAPER } from "../../render/palette.ts";
import type { Pointer } from "../../render/pointers.ts";
import type { Scene } from "../../render/scene.ts";
import type { Point, Selection } from "../../sim/types.ts";
import type { Workshop } from "../state/stores.ts";

export const PARTS = ["things", "labels", "vertices", "lines", "paint", "sectors"] as const;

export function countOf(selection: Selection): number {
  return PARTS.reduce((count, part) => count + (selection[part]?.length ?? 0), 0);
}

export function includes(selection: Selection, inner: Selection): boolean {
  return PARTS.every((part) => (inner[part] ?? []).every((id) => selection[part]?.includes(id)));
}

function combined(selection: Selection, other: Selection, keepOther: boolean): Selection {
  const entries = PARTS.map((part) => {
    const others = new Set(other[part]);
    const rest = (selection[part] ?? []).filter((id) => !others.has(id));
    return [part, keepOther ? [...rest, ...others] : rest];
  });
  return Object.fromEntries(entries);
}

export const plus = (selection: Selection, other: Selection) => combined(selection, other, true);
export const toggled = (selection: Selection, other: Selection) =>
  combined(selection, other, !includes(selection, other));

/** The smallest, topmost item at the pointer. */
export function pick(workshop: Workshop, { at, reach, pane }: Pointer, vertices = true): Selection {
  const { core, player, stage } = workshop;
  const px = 1 / stage.camera.scale;
  const [thing] = stage.panes[pane].moment.things
    .filter(
      (thing) => distance(thing.at, at) < glyphRadius(thing, px) + reach / 3 && isShown(thing, workshop),
    )
    .sort((a, b) => distance(a.at, at) - distance(b.at, at));
  if (thing) return { things: [thing.id] };

  const label = player.about.labels.findLastIndex(({ at: [x, y], text }) => {
    const lines = text.split("\n");
    const longest = Math.max(...lines.map((line) => line.length));
    return Math.abs(at[0] - x) < (longest * 3.6 + 4) * px && Math.abs(at[1] - y) < lines.length * 9 * px;
  });
  if (label >= 0) return { labels: [label] };

  const vertex = vertices && stage.camera.scale > 0.25 ? core.vertex_near(at, reach * 0.8) : undefined;
  if (vertex !== undefined) return { vertices: [vertex] };
  const line = core.line_near(at, reach * 0.7);
  if (line !== undefined) return { lines: [line] };
  const paint = player.about.patches.findLastIndex(({ corners }) => holds(areaOf(corners), at));
  if (paint >= 0) return { paint: [paint] };
  const sector = core.sector_at(at);
  return sector === undefined ? {} : { sectors: [sector] };
}

/** Everything that lies wholly in an area. */
export function pickAll(workshop: Workshop, area: Area): Selection {
  const { plan, player, stage } = workshop;
  const where = <Item>(items: Item[], points: (item: Item) => Point[]) =>
    items.flatMap((item, index) => (points(item).every((point) => holds(area, point)) ? [index] : []));
  return {
    things: stage.panes[0].moment.things
      .filter((thing) => holds(area, thing.at) && isShown(thing, workshop))
      .map(({ id }) => id),
    labels: where(player.about.labels, ({ at }) => [at]),
    lines: where(plan.lines, ({ ends }) => ends),
    paint: where(player.about.patches, ({ corners }) => corners),
    sectors: where(plan.sectors, (sector) => sector.area),
  };
}

/** The box round a selection. */
export function areaOfSelection(
  { stage, plan, core, player }: Workshop,
  selection: Selection,
): Area | undefined {
  const { things = [], labels = [], vertices = [], lines = [], paint = [], sectors = [] } = selection;
  const now = new Map(stage.panes[0].moment.things.map(({ id, at }) => [id, at]));
  const points = [
    ...things.map((id) => now.get(id) ?? core.thing(id)?.at),
    ...labels.map((id) => player.about.labels[id]?.at),
    ...vertices.map((id) => core.vertex(id)),
    ...lines.flatMap((id) => plan.lines[id]?.ends),
    ...paint.flatMap((id) => player.about.patches[id]?.corners),
    ...sectors.flatMap((id) => plan.sectors[id]?.area),
  ].filter((point) => point !== undefined);
  return points.length ? areaOf(points) : undefined;
}

export function paintSelection({ core }: Workshop, scene: Scene, selection: Selection, colour: string): void {
  const { pen, plan, moment, player } = scene;
  const among = <Item>(items: Item[], ids: number[] = []) => ids.flatMap((id) => items[id] ?? []);
  const outline = () => {
    pen.faded(0.8, () => pen.stroke(PAPER, 4.5));
    pen.stroke(colour, 2);
  };
  for (const sector of among(plan.sectors, selection.sectors)) {
    // A glow inside the edge, since a tint would muddy the flood's colour.
    pen.ctx.save();
    pen.ctx.clip(sector.path, "evenodd");
    pen.faded(0.25, () => pen.stroke(colour, 14, sector.path));
    pen.stroke(colour, 5, sector.path);
    pen.ctx.restore();
  }
  for (const { corners } of among(player.about.patches, selection.paint)) {
    pen.box(areaOf(corners));
    outline();
  }
  pen.faded(0.4, () => pen.stroke(colour, 11, pathOf(among(plan.lines, selection.lines))));
  for (const id of selection.vertices ?? []) {
    const at = core.vertex(id);
    if (at) pen.box(grown([at, at], 4 * pen.px)).fill(colour);
  }
  for (const label of among(player.about.labels, selection.labels))
    pen.faded(0.45, () => paintLabel(pen, label, colour));
  const things = new Set(selection.things);
  for (const thing of moment.things.filter(({ id }) => things.has(id))) {
    pen.circle(moment.shownAt(thing), glyphRadius(thing, pen.px) * 1.45 + 2 * pen.px);
    outline();
  }
}
