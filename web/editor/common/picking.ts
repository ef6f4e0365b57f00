// Finding what is under the pointer, and outlining it.

import { type Area, areaOf, distance, grown, holds } from "../../render/camera.ts";
import { boxOf, from, originOf, paintLabel, shownLabels } from "../../render/layers/labels.ts";
import { glyphRadius, isShown } from "../../render/layers/things.ts";
import { pathOf } from "../../render/layers/walls.ts";
import { PAPER } from "../../render/palette.ts";
import type { Pointer } from "../../render/pointers.ts";
import type { Scene } from "../../render/scene.ts";
import type { Point, Selection } from "../../sim/types.ts";
import type { Stores } from "../state/stores.ts";

/** The smallest, topmost item at the pointer. */
export function pick(stores: Stores, { at, reach, pane }: Pointer, vertices = true): Selection {
  const { stage, playback, doc } = stores;
  const px = 1 / stage.camera.scale;
  const [thing] = stage.panes[pane].world.things
    .filter((thing) => distance(thing.at, at) < glyphRadius(thing, px) + reach / 3 && isShown(thing, stage))
    .sort((a, b) => distance(a.at, at) - distance(b.at, at));
  if (thing) return { things: [thing.id] };

  const label = shownLabels(stage.panes[pane]).findLast(({ label, origin }) =>
    holds(grown(boxOf(label, origin, 1 / px), 4 * px), at),
  );
  if (label) return { labels: [label.id] };

  const vertex = vertices && stage.camera.scale > 0.25 ? doc.editor.vertex_near(at, reach * 0.8) : undefined;
  if (vertex !== undefined) return { vertices: [vertex] };
  const line = doc.editor.line_near(at, reach * 0.7);
  if (line !== undefined) return { lines: [line] };
  const paint = playback.about.patches.findLastIndex(({ corners }) => holds(areaOf(corners), at));
  if (paint >= 0) return { paint: [paint] };
  const sector = doc.editor.sector_at(at);
  return sector === undefined ? {} : { sectors: [sector] };
}

/** Everything that lies wholly in an area. */
export function pickAll(stores: Stores, area: Area): Selection {
  const { stage, playback, doc } = stores;
  const where = <Item>(items: Item[], points: (item: Item) => Point[]) =>
    items.flatMap((item, index) => (points(item).every((point) => holds(area, point)) ? [index] : []));
  return {
    things: stage.panes[0].world.things
      .filter((thing) => holds(area, thing.at) && isShown(thing, stage))
      .map(({ id }) => id),
    labels: shownLabels(stage.panes[0])
      .filter(({ label, origin }) => holds(area, from(origin, label.at)))
      .map(({ id }) => id),
    lines: where(doc.geometry.lines, ({ ends }) => ends),
    paint: where(playback.about.patches, ({ corners }) => corners),
    sectors: where(doc.geometry.sectors, (sector) => sector.area),
  };
}

/** The box round a selection. */
export function areaOfSelection({ stage, playback, doc }: Stores, selection: Selection): Area | undefined {
  const { things = [], labels = [], vertices = [], lines = [], paint = [], sectors = [] } = selection;
  const now = new Map(stage.panes[0].world.things.map(({ id, at }) => [id, at]));
  const points = [
    ...things.map((id) => now.get(id) ?? doc.editor.thing(id)?.at),
    ...shownLabels(stage.panes[0]).flatMap(({ id, label, origin }) =>
      labels.includes(id) ? [from(origin, label.at)] : [],
    ),
    ...vertices.map((id) => doc.editor.vertex(id)),
    ...lines.flatMap((id) => doc.geometry.lines[id]?.ends),
    ...paint.flatMap((id) => playback.about.patches[id]?.corners),
    ...sectors.flatMap((id) => doc.geometry.sectors[id]?.area),
  ].filter((point) => point !== undefined);
  return points.length ? areaOf(points) : undefined;
}

export function paintSelection({ doc }: Stores, scene: Scene, selection: Selection, colour: string): void {
  const { pen, geometry, world, playback } = scene;
  const among = <Item>(items: Item[], ids: number[] = []) => ids.flatMap((id) => items[id] ?? []);
  const outline = () => {
    pen.faded(0.8, () => pen.stroke(PAPER, 4.5));
    pen.stroke(colour, 2);
  };
  for (const sector of among(geometry.sectors, selection.sectors)) {
    // A glow inside the edge, since a tint would muddy the flood's colour.
    pen.ctx.save();
    pen.ctx.clip(sector.path, "evenodd");
    pen.faded(0.25, () => pen.stroke(colour, 14, sector.path));
    pen.stroke(colour, 5, sector.path);
    pen.ctx.restore();
  }
  for (const { corners } of among(playback.about.patches, selection.paint)) {
    pen.box(areaOf(corners));
    outline();
  }
  pen.faded(0.4, () => pen.stroke(colour, 11, pathOf(among(geometry.lines, selection.lines))));
  for (const id of selection.vertices ?? []) {
    const at = doc.editor.vertex(id);
    if (at) pen.box(grown([at, at], 4 * pen.px)).fill(colour);
  }
  for (const label of among(playback.about.labels, selection.labels)) {
    const origin = originOf(label, world);
    if (origin) pen.faded(0.45, () => paintLabel(pen, label, origin, colour));
  }
  const things = new Set(selection.things);
  for (const thing of world.things.filter(({ id }) => things.has(id))) {
    pen.circle(world.shownAt(thing), glyphRadius(thing, pen.px) * 1.45 + 2 * pen.px);
    outline();
  }
}

/** Brings something into view, and outlines it without leaving the panel that is open. */
export function goTo(stores: Stores, place: Selection): void {
  const area = areaOfSelection(stores, place);
  if (area) stores.stage.zoomTo(area);
  stores.selection.set(place);
}
