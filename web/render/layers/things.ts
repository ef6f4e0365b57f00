// Things as glyphs that show their facing and state, with trails and names.

import type { Glyph, Point } from "../../sim/types.ts";
import { type Area, grown, holds, overlaps } from "../camera.ts";
import {
  AMPLIFIER,
  AWAKE,
  BARREL,
  DAMPENER,
  DOOR,
  EMITTER,
  FAINT,
  HEARD,
  INK,
  MUTED,
  NAME,
  PAPER,
  TRIGGER,
} from "../palette.ts";
import { type Pen, toward } from "../pen.ts";
import type { Scene } from "../scene.ts";
import type { ThingView } from "../world-view.ts";

/** With more than this many in view, names are clutter. */
const MOST_NAMES = 24;
/** With more than this many in view, glyphs would take longer to draw than a frame lasts. */
const MOST_GLYPHS = 5000;
const UNNAMED = ["missile", "pickup", "scenery", "marker"];
const NUMBERED = ["creature", "emitter"];
const CLUTTER = ["pickup", "marker"];

export function isShown(thing: ThingView, { view }: Pick<Scene, "view">): boolean {
  const acts = thing.emits || thing.shoots || thing.protected || thing.dampens || thing.amplifies;
  return !CLUTTER.includes(thing.glyph) || acts || view.shows("pickups");
}

/** Its true radius, or enough to be seen. */
export function glyphRadius({ glyph, radius }: ThingView, px: number): number {
  if (glyph === "emitter" || glyph === "shooter" || glyph === "destination")
    return Math.max(5 * px, Math.min(16, 13 * px));
  if (glyph === "creature" || glyph === "player") return Math.max(radius, Math.min(30, 7 * px), 3.5 * px);
  if (glyph === "missile") return Math.max(radius * 0.6, 2.5 * px);
  return Math.max(radius, (UNNAMED.includes(glyph) ? 1 : 3.5) * px);
}

export function thingLayer(scene: Scene): void {
  const { pen, world } = scene;
  for (const [id, trail] of world.trails) {
    const thing = world.thing(id);
    const points = trail.map((point) => point.at);
    if (thing) points[points.length - 1] = world.shownAt(thing);
    const colour = thing?.glyph === "runner" ? INK : AWAKE;
    for (const part of [0, 0.4, 0.7]) {
      pen.faded(0.17, () =>
        pen.line(points.slice(Math.floor(points.length * part))).stroke(colour, 1.5 + part * 2),
      );
    }
  }

  const near = grown(pen.area, 128);
  const things = world.things.filter((thing) => holds(near, thing.at) && isShown(thing, scene));
  if (things.length > MOST_GLYPHS) {
    for (const { at, state } of things) {
      pen.ctx.fillStyle = pen.colour(state === "awake" || state === "attacking" ? AWAKE : MUTED);
      pen.ctx.fillRect(...at, 1.5 * pen.px, 1.5 * pen.px);
    }
    return;
  }
  const named = things.filter((thing) => !UNNAMED.includes(thing.glyph));
  for (const thing of things) if (UNNAMED.includes(thing.glyph)) paintThing(pen, thing, world.shownAt(thing));
  const hasHeard = ({ id }: ThingView) =>
    scene.fieldPreview?.listeners.find(({ thing }) => thing === id)?.hears ?? world.listeners.get(id)?.heard;
  for (const thing of named) paintThing(pen, thing, world.shownAt(thing), hasHeard(thing));
  if (named.length > MOST_NAMES || pen.scale < 0.3 || !scene.view.shows("names")) return;
  const written: Area[] = [];
  for (const thing of named) {
    const notes = [thing.ambush && "ambush", thing.ears !== "normal" && thing.ears];
    const note = notes
      .filter(Boolean)
      .join(", ")
      .replace("burst", "eardrums burst")
      .replace("deaf", "deafened");
    // Whatever has just teleported stands on the destination, so that one's name goes above.
    const side = thing.glyph === "destination" ? -1.25 : 1;
    const down = (glyphRadius(thing, pen.px) * pen.scale * 1.45 + 10) * side;
    // As the explanations call it, where that is needed to tell it from the others.
    const isOneOfSeveral =
      NUMBERED.includes(thing.glyph) && named.some((other) => other !== thing && other.name === thing.name);
    const name = isOneOfSeveral ? `${thing.name} ${thing.id}` : thing.name;
    const [text, [x, y]] = [note ? `${name} (${note})` : name, world.shownAt(thing)];
    // Roughly, since measuring each name in each frame is slow.
    const [half, middle] = [text.length * 2.6 * pen.px, y - down * pen.px];
    const box: Area = [
      [x - half, middle - 5 * pen.px],
      [x + half, middle + 5 * pen.px],
    ];
    if (written.some((other) => overlaps(other, box))) continue;
    written.push(box);
    pen.text(text, [x, y], { colour: NAME, size: 10.5, down });
  }
}

export function paintThing(pen: Pen, thing: ThingView, at: Point, hasHeard = false): void {
  const { glyph, state, angle } = thing;
  const radius = glyphRadius(thing, pen.px);
  const edge = Math.min(1.75, 0.5 + radius * pen.scale * 0.12);
  if (state === "dead") {
    for (const turn of [1, 3]) {
      const arm = (turn * Math.PI) / 4;
      pen.line([toward(at, arm, radius * 0.7), toward(at, arm, -radius * 0.7)]).stroke(MUTED, edge * 1.5);
    }
    return;
  }

  switch (glyph) {
    case "monster":
    case "creature":
    case "player":
    case "doll":
    case "runner": {
      const awake = state === "awake" || state === "attacking";
      const solid =
        glyph === "monster"
          ? awake
            ? AWAKE
            : ""
          : glyph === "player" || glyph === "runner"
            ? INK
            : hasHeard
              ? HEARD
              : "";
      paintFacing(pen, at, radius, angle);
      pen.fill(solid || PAPER);
      pen.stroke(
        solid ? PAPER : glyph === "doll" ? INK : MUTED,
        edge,
        undefined,
        glyph === "doll" ? [3, 3] : [],
      );
      if (radius * pen.scale >= 7) paintFace(pen, thing, at, radius, glyph === "creature" ? hasHeard : awake);
      break;
    }
    case "missile":
      if (state === "exploding") pen.circle(at, radius * 1.8).fill(AWAKE, 0.25);
      else {
        pen.circle(at, radius).fill(AWAKE);
        pen.stroke(PAPER, 1);
      }
      break;
    case "object":
      pen.box(grown([at, at], radius)).fill(BARREL);
      pen.stroke(DOOR, edge);
      break;
    case "emitter":
      pen.circle(at, radius).fill(PAPER);
      pen.stroke(EMITTER, edge);
      paintSpeaker(pen, at, radius * 0.66);
      break;
    case "shooter":
      pen.line([at, toward(at, angle, radius * 1.5)]).stroke(INK, radius * pen.scale * 0.55);
      pen.circle(at, radius * 0.85).fill(INK);
      pen.circle(at, radius * 0.35).fill(AWAKE);
      break;
    case "destination":
      pen.circle(at, radius).stroke(TRIGGER, edge, undefined, [3, 3]);
      pen.arrow(toward(at, angle, -radius * 0.5), toward(at, angle, radius * 0.6), TRIGGER, 1);
      break;
    case "scenery":
      pen.circle(at, radius * 0.7).fill(FAINT, 0.55);
      break;
    default:
      pen.line(
        [0, 1, 2, 3].map((corner) => toward(at, (corner * Math.PI) / 2, Math.max(7, 2 * pen.px))),
        true,
      );
      pen.stroke(glyph === "pickup" ? MUTED : FAINT, 1);
  }
  if (radius * pen.scale >= 5) paintBadges(pen, thing, at, radius);
}

/** A disc drawn out to a point. */
function paintFacing(pen: Pen, at: Point, radius: number, angle: number): void {
  pen.ctx.beginPath();
  pen.ctx.arc(...at, radius, angle + 0.6, angle - 0.6);
  pen.ctx.lineTo(...toward(at, angle, radius * 1.45));
  pen.ctx.closePath();
}

function paintFace(
  pen: Pen,
  { glyph, angle, ambush, protected: isProtected }: ThingView,
  at: Point,
  radius: number,
  awake: boolean,
): void {
  const size = Math.min(20, radius * pen.scale * 1.15);
  if (glyph === "monster") {
    pen.text(awake ? "!" : "z", at, {
      colour: awake ? PAPER : MUTED,
      halo: "",
      size,
      weight: 700,
      down: awake ? 0.5 : -0.5,
    });
    if (ambush && !awake) pen.circle(at, radius * 0.72).stroke(MUTED, 1, undefined, [2, 3]);
  } else if (glyph === "creature") {
    for (const side of [-1, 1]) {
      pen
        .circle(toward(at, angle + (side * Math.PI) / 2, radius), radius * 0.38)
        .fill(isProtected ? DAMPENER : awake ? HEARD : PAPER);
      pen.stroke(awake ? PAPER : MUTED, 1.25);
      // Its eyes are wide once it has heard, and shut until then.
      const eye = toward(at, angle + side * 0.7, radius * 0.52);
      if (awake) {
        pen.circle(eye, radius * 0.26).fill("#fff");
        pen.circle(eye, radius * 0.13).fill("#000");
      } else
        pen
          .line([-1, 1].map((end) => toward(eye, angle + Math.PI / 2, end * radius * 0.18)))
          .stroke(MUTED, 1.5);
    }
  } else if (glyph === "runner") {
    for (const ahead of [0, 0.5]) {
      const tip = toward(at, angle, radius * ahead);
      pen
        .line([toward(tip, angle + 2.3, radius * 0.6), tip, toward(tip, angle - 2.3, radius * 0.6)])
        .stroke(PAPER, 1.5);
    }
  } else pen.circle(at, radius * 0.28).fill(glyph === "player" ? PAPER : INK);
}

function paintSpeaker(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius * 0.33).fill(EMITTER);
  for (const side of [0, Math.PI]) {
    pen.ctx.beginPath();
    pen.ctx.arc(...at, radius * 0.9, side - 0.8, side + 0.8);
    pen.stroke(EMITTER, 1.5);
  }
}

function paintBadges(
  pen: Pen,
  { glyph, emits, dampens, amplifies, dose, ears }: ThingView,
  at: Point,
  radius: number,
): void {
  if (emits && glyph !== "emitter") {
    const badge = toward(at, (3 * Math.PI) / 4, radius * 1.3);
    pen.circle(badge, 7 * pen.px).fill(PAPER);
    paintSpeaker(pen, badge, 6 * pen.px);
  }
  if (dampens || amplifies) {
    const badge = toward(at, Math.PI / 4, radius * 1.4);
    pen.circle(badge, 6 * pen.px).fill(amplifies ? AMPLIFIER : DAMPENER);
    pen.text(amplifies ? "+" : "−", badge, { colour: PAPER, halo: "", weight: 700 });
  }
  if (dose > 0.01 || ears === "burst") {
    const ring = radius * 1.45 + 2 * pen.px;
    pen.circle(at, ring).stroke(PAPER, 4);
    pen.ctx.beginPath();
    pen.ctx.arc(...at, ring, Math.PI / 2, Math.PI / 2 - 2 * Math.PI * (ears === "burst" ? 1 : dose), true);
    pen.stroke(AMPLIFIER, 2.5, undefined, ears === "burst" ? [2, 5] : []);
  }
}

/** Paints a thing that is about to be placed. */
export function thingPreview(glyph: Glyph) {
  return (pen: Pen, at: Point, angle: number) => paintThing(pen, { ...PLAIN_THING, glyph, at, angle }, at);
}

const PLAIN_THING: Omit<ThingView, "glyph" | "at" | "angle"> = {
  id: -1,
  name: "",
  radius: 18,
  state: "idle",
  ears: "normal",
  dose: 0,
  hearing: undefined,
  ambush: false,
  emits: false,
  shoots: false,
  protected: false,
  dampens: false,
  amplifies: false,
};
