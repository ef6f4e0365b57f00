// The selection's wiring, with links that can be dragged, laid over another tool's gesture.

import { distance } from "../../../render/camera.ts";
import { colourOf, paintBranches, paintCurve, paintEnds } from "../../../render/layers/wiring.ts";
import { PAPER } from "../../../render/palette.ts";
import type { Gesture, Pointer } from "../../../render/pointers.ts";
import type { Scene } from "../../../render/scene.ts";
import { type Branch, curveOf, distanceToSegment, type Link, Wiring } from "../../../render/wiring.ts";
import type { Point } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { countOf } from "../../state/selection.ts";
import type { Stores } from "../../state/stores.ts";

/** A larger selection is not about its wiring. */
const MOST_SELECTED = 16;

function wiringOf({ stage, doc }: Stores): Wiring {
  return Wiring.of(doc.geometry, stage.panes[0].world);
}

function selectedBranches({ selection: { current } }: Stores, wiring: Wiring): Branch[] {
  return countOf(current) > MOST_SELECTED ? [] : [...wiring.from(current.lines), ...wiring.to(current)];
}

/** The links of the selected lines. A selected sector or thing has none, so that it can still be dragged itself. */
function movableLinks(stores: Stores): Link[] {
  const { selection, stage } = stores;
  const { lines } = selection.current;
  if (!lines?.length || countOf(selection.current) > MOST_SELECTED) return [];
  const wiring = wiringOf(stores);
  return wiring.links(wiring.from(lines), 1 / stage.camera.scale);
}

/** Links that are being led to a new place, and the sector that is there. */
function paintLeading({ doc }: Stores, scene: Scene, links: Link[], to: Point): void {
  const sector = doc.editor.sector_at(to);
  for (const { circuit, from, line } of links) {
    if (sector !== undefined && !scene.geometry.lines[line]?.style.teleport)
      paintEnds(scene, { circuit, ends: [{ part: "sectors", id: sector }] });
    paintCurve(scene.pen, { from, to }, colourOf(circuit));
  }
}

export function withLinkHandles(stores: Stores, inner: Gesture): Gesture {
  const { doc } = stores;
  let drag: { links: Link[]; to?: Point } | undefined;
  let over: Link[] = [];

  /** The links that end at the pointer, or else the one that passes under it, with those that end where it does. */
  function linksAt({ at, reach }: Pointer): Link[] {
    const links = movableLinks(stores);
    const passes = (link: Link) =>
      curveOf(link, 0.25).some(
        (to, step, all) => step && distanceToSegment(at, [all[step - 1], to]) < reach * 0.6,
      );
    const grabbed = links.find(({ to }) => distance(to, at) < reach * 1.5) ?? links.find(passes);
    return links.filter(({ circuit, end }) => circuit === grabbed?.circuit && end?.id === grabbed.end?.id);
  }

  return {
    ...inner,
    down(pointer) {
      const links = pointer.shift ? [] : linksAt(pointer);
      if (!links.length) return inner.down ? inner.down(pointer) : false;
      drag = { links };
      return true;
    },
    move(pointer) {
      over = pointer.dragged ? [] : linksAt(pointer);
      if (drag) drag.to = pointer.at;
      else if (over.length) inner.leave?.();
      else inner.move?.(pointer);
    },
    up(pointer) {
      const links = drag?.links;
      drag = undefined;
      over = [];
      if (!links || !pointer.dragged) return inner.up?.(pointer);
      const [{ end }] = links;
      const from = end?.part === "sectors" ? end.id : undefined;
      rewire(
        stores,
        links.map(({ line }) => line),
        pointer,
        from,
      );
    },
    leave() {
      over = [];
      inner.leave?.();
    },
    cancel() {
      const dragging = drag !== undefined;
      drag = undefined;
      return dragging || (inner.cancel?.() ?? false);
    },
    draw(scene) {
      const { pen, geometry, world } = scene;
      inner.draw?.(scene);
      if (drag?.to) return paintLeading(stores, scene, drag.links, drag.to);
      if (!countOf(stores.selection.current)) return;
      paintBranches(scene, selectedBranches(stores, Wiring.of(geometry, world)));
      for (const { circuit, to } of geometry === doc.geometry ? movableLinks(stores) : []) {
        const isOver = over.some((link) => distance(link.to, to) === 0);
        pen.circle(to, (isOver ? 8 : 6) * pen.px).fill(PAPER);
        pen.stroke(colourOf(circuit), 2.5);
        pen.circle(to, 2 * pen.px).fill(colourOf(circuit));
        if (isOver) pen.text("Drag to rewire", to, { down: 22 });
      }
    },
  };
}

function rewire({ doc }: Stores, lines: number[], pointer: Pointer, from?: number): boolean {
  // A destination goes on the drawing grid. Snapping could miss a thin door.
  const isTeleport = doc.geometry.lines[lines[0]].style.teleport;
  const to = doc.snap({ ...pointer, alt: pointer.alt || !isTeleport }, false);
  return doc.edit({ rewire: { lines, from, to } });
}

/** The same by one click, which a keyboard can make, and which can be far away on a large map. */
export const rewireTool: Tool<Stores> = {
  id: "rewire",
  name: "Rewire",
  key: "",
  icon: "",
  hint: "Click what the line should act on, or where it should lead.",
  start(stores) {
    const { selection, tools } = stores;
    let to: Point | undefined;
    return {
      move({ at }) {
        to = at;
      },
      up(pointer) {
        // They may have been deleted since, or left behind in another scenario.
        const { lines } = selection.current;
        if (!lines?.length || rewire(stores, lines, pointer)) tools.use("select");
      },
      draw: (scene) => to && paintLeading(stores, scene, movableLinks(stores), to),
    };
  },
};
