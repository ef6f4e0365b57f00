// Lights the wiring of whatever is pointed at, and runs a pulse along a line's links when it fires.

import type { Circuit, Point } from "../../sim/types.ts";
import { distance, holds } from "../camera.ts";
import { FORCE, MUTED, PAPER, TRIGGER } from "../palette.ts";
import type { Pen } from "../pen.ts";
import type { Painter, Scene } from "../scene.ts";
import { type Branch, curveOf, distanceToSegment, type Link, Wiring } from "../wiring.ts";
import { EFFECT_TIME } from "../world-view.ts";

/** Pixels within which a line is pointed at. */
const REACH = 7;
/** The share of an effect's time that a pulse takes to arrive, and the share of its link that it covers. */
const TRAVEL = 0.45;
const TAIL = 0.3;

export const colourOf = ({ control }: Circuit) => (control ? FORCE : TRIGGER);

export function wiringLayer(canvas: HTMLCanvasElement): Painter {
  let pixels: Point | undefined;
  for (const type of ["pointermove", "pointerdown", "pointerleave"] as const) {
    canvas.addEventListener(type, (event) => {
      const isPointing = type === "pointerdown" || (type === "pointermove" && !event.buttons);
      pixels = isPointing ? [event.offsetX, event.offsetY] : undefined;
    });
  }
  return (scene) => {
    const { area, px } = scene.pen;
    if (pixels && !document.pointerLockElement)
      paintBranches(scene, branchesAt(scene, [area[0][0] + pixels[0] * px, area[1][1] - pixels[1] * px]));
    paintPulses(scene);
  };
}

function branchesAt({ pen, geometry, world }: Scene, at: Point): Branch[] {
  const wiring = Wiring.of(geometry, world);
  let [line, least] = [-1, REACH * pen.px];
  for (const id of [...wiring.byLine.keys(), ...wiring.byEnd.exits.keys()]) {
    const away = distanceToSegment(at, geometry.lines[id].ends);
    if (away < least) [line, least] = [id, away];
  }
  const things = [...wiring.byEnd.things.keys()].filter((id) => {
    const thing = world.thing(id);
    return thing && distance(thing.at, at) < thing.radius + REACH * pen.px;
  });
  if (line >= 0) return [...wiring.from([line]), ...wiring.to({ lines: [line] })];
  if (things.length) return wiring.to({ things });
  const { x, y } = pen.ctx.getTransform().transformPoint({ x: at[0], y: at[1] });
  const sectors = [...wiring.byEnd.sectors.keys()].filter((id) => {
    const { area, path } = geometry.sectors[id];
    return holds(area, at) && pen.ctx.isPointInPath(path, x, y, "evenodd");
  });
  return wiring.to({ sectors });
}

/** Lights lines and what they act on, and draws the links between them. */
export function paintBranches(scene: Scene, branches: Branch[]): void {
  const { pen, geometry, world } = scene;
  for (const branch of branches) {
    const lines = new Path2D();
    for (const line of branch.lines) lines.addPath(new Path2D(`M${geometry.lines[line].ends.join("L")}`));
    pen.faded(0.3, () => pen.stroke(colourOf(branch.circuit), 10, lines));
    paintEnds(scene, branch);
  }
  for (const link of Wiring.of(geometry, world).links(branches, pen.px)) paintLink(pen, link);
}

export function paintEnds({ pen, geometry, world }: Scene, { circuit, ends }: Omit<Branch, "lines">): void {
  const colour = colourOf(circuit);
  for (const { part, id } of ends) {
    const thing = part === "things" && world.thing(id);
    if (thing) {
      pen.circle(thing.at, thing.radius + 8 * pen.px).fill(colour, 0.18);
      pen.stroke(colour, 2);
    } else if (part === "exits") pen.faded(0.45, () => pen.line(geometry.lines[id].ends).stroke(colour, 10));
    else if (part === "sectors") {
      // Round the edge, since a tint would muddy the colours of the sound and the flood.
      pen.faded(0.22, () => pen.stroke(colour, 12, geometry.sectors[id].path));
      pen.stroke(colour, 2, geometry.sectors[id].path);
    }
  }
}

export function paintLink(pen: Pen, link: Link): void {
  if (link.end) paintCurve(pen, link, colourOf(link.circuit));
  else paintLooseEnd(pen, link);
}

function paintLooseEnd(pen: Pen, link: Link): void {
  pen.line(curveOf(link)).stroke(colourOf(link.circuit), 1.75, undefined, [2, 5]);
  pen.circle(link.to, 4 * pen.px).fill(PAPER);
  pen.stroke(colourOf(link.circuit), 1.75);
  pen.text("acts on nothing", link.to, { colour: MUTED, down: link.to[1] > link.from[1] ? -15 : 16 });
}

/** A link from a dot to an arrowhead, on a pale edge that sets it off from any floor. */
export function paintCurve(pen: Pen, link: Pick<Link, "from" | "to">, colour: string): void {
  const curve = curveOf(link);
  pen.faded(0.7, () => pen.line(curve).stroke(PAPER, 4.5));
  pen.line(curve).stroke(colour, 1.75);
  pen.arrow(curve[curve.length - 2], link.to, colour, 1.75);
  pen.circle(link.from, 3.5 * pen.px).fill(colour);
}

function paintPulses(scene: Scene): void {
  const { pen, geometry, world, playback, isAnimated } = scene;
  // The latest for each line.
  const events = new Map(
    world.recent
      .filter(({ kind }) => kind === "line-fired" || kind === "line-refused")
      .map((event) => [event.line, event]),
  );
  for (const [line, { kind, time }] of events) {
    const age = (playback.now - time) / EFFECT_TIME;
    const wiring = Wiring.of(geometry, world);
    const [branch] = line === undefined || age >= 1 ? [] : wiring.from([line]);
    // A line that was refused sends nothing, but one with nothing to act on shows that this is why.
    if (!branch || (kind === "line-refused" && branch.ends.length)) continue;
    const colour = colourOf(branch.circuit);
    const head = isAnimated ? age / TRAVEL : 1 + TAIL;
    pen.faded((1 - age) / (1 - TRAVEL), () => {
      if (head >= 1 || branch.circuit.fixed) paintEnds(scene, branch);
      for (const link of wiring.links([branch], pen.px)) {
        pen.faded(link.end ? 0.55 : 1, () => paintLink(pen, link));
        if (head >= 1 + TAIL) continue;
        const pulse = curveOf(link, Math.max(0, head - TAIL), Math.min(1, head));
        pen.line(pulse).stroke(colour, 3.5);
        pen.circle(pulse[pulse.length - 1], 11 * pen.px).fill(colour, 0.25);
        pen.circle(pulse[pulse.length - 1], 4.5 * pen.px).fill(PAPER);
        pen.stroke(colour, 2.5);
      }
    });
  }
}
