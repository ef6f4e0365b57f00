// Over each listener: its latest peak against what it needs, and an arrow from where that came.

import type { Listener, PeakField, Point } from "../../sim/types.ts";
import { grown, holds } from "../camera.ts";
import { EMITTER, FAINT, FONT, HEARD, INK, MUTED, PAPER, soundColour } from "../palette.ts";
import { type Pen, toward } from "../pen.ts";
import type { Scene } from "../scene.ts";
import type { WorldView } from "../world-view.ts";
import { glyphRadius } from "./things.ts";

type Meter = Omit<Listener, "at">;

/** With more than this many in view, meters would hide the map. */
const MOST_METERS = 40;
/** Among more listeners than this, one that nothing has reached shows no meter. */
const FEW = 8;

/** Pixels per map unit below which a meter is only its number. */
const SMALL_MAP = 0.3;

/** A level as it is shown. It is never rounded across what is needed. */
export function shownLevel({ peak, needs, heard }: Meter): number {
  if (needs === undefined) return Math.round(peak);
  return heard
    ? Math.max(Math.round(peak), Math.min(Math.ceil(needs), Math.ceil(peak)))
    : Math.min(Math.round(peak), Math.ceil(needs) - 1);
}

/** Such as "7 → 3, needs 4". An arrow, because "7 to 3" reads as a range. */
export function meterText(listener: Meter, earlier: number | undefined): string {
  const level = shownLevel(listener);
  const change = earlier === undefined || earlier === level ? "" : `${earlier} → `;
  return `${change}${level}, ${listener.needs === undefined ? "deaf" : `needs ${Number(listener.needs.toFixed(1))}`}`;
}

/** A pane's meters: its world's, or those of the noise that is being previewed. */
export function metersOf(world: WorldView, preview: PeakField | undefined): Meter[] {
  if (!preview) return [...world.listeners.values()];
  return preview.listeners.map(({ thing, level, needs, hears, from }) => ({
    thing,
    peak: level,
    needs,
    heard: hears,
    from,
  }));
}

export function meterLayer({ pen, world, view, playback, fieldPreview, earlierPeaks }: Scene): void {
  if (!fieldPreview && !view.shows("sound")) return;
  const listeners = metersOf(world, fieldPreview);
  const near = grown(pen.area, 40 * pen.px);
  const isCrowd = listeners.length > FEW;
  const inView = listeners.flatMap((listener) => {
    const thing = world.thing(listener.thing);
    const hasNews = listener.peak > 0 || (!fieldPreview && earlierPeaks?.get(listener.thing));
    return thing && holds(near, thing.at) && (hasNews || !isCrowd)
      ? { listener, at: world.shownAt(thing), radius: glyphRadius(thing, pen.px) }
      : [];
  });
  if (inView.length > MOST_METERS) return;
  if (pen.scale < SMALL_MAP) {
    for (const { listener, at, radius } of inView) paintLevel(pen, listener, [at[0], at[1] + radius]);
    return;
  }
  for (const { listener, at, radius } of inView) paintArrival(pen, listener, at, radius);
  for (const { listener, at, radius } of inView) {
    const earlier =
      fieldPreview || playback.about.panes.length > 1 ? undefined : earlierPeaks?.get(listener.thing);
    paintMeter(pen, listener, meterText(listener, earlier), earlier, [
      at[0],
      at[1] + radius * 1.45 + 5 * pen.px,
    ]);
  }
}

function paintLevel(pen: Pen, listener: Meter, at: Point): void {
  const centre: Point = [at[0], at[1] + 9 * pen.px];
  pen.circle(centre, 8 * pen.px).fill(PAPER);
  pen.stroke(listener.heard ? HEARD : FAINT, listener.heard ? 1.5 : 1);
  pen.text(String(shownLevel(listener)), centre, { size: 10, weight: 650, halo: "", down: 0.5 });
}

function paintArrival(pen: Pen, { from, heard }: Meter, at: Point, radius: number): void {
  if (from == null) return;
  const out = (pixels: number) => toward(at, (from * Math.PI) / 180, radius * 1.45 + pixels * pen.px);
  pen.faded(0.7, () => pen.line([out(24), out(4)]).stroke(PAPER, 6));
  pen.arrow(out(24), out(3), heard ? HEARD : MUTED, heard ? 2.5 : 1.5);
}

/** A card whose bottom edge is at `at`, with the words over a bar from level 0 to 20. */
function paintMeter(pen: Pen, listener: Meter, text: string, earlier: number | undefined, at: Point): void {
  const { peak, needs, heard } = listener;
  const size = pen.scale < 0.6 ? 10.5 : 12;
  pen.inPixels(at, (ctx) => {
    Object.assign(ctx, { font: `600 ${size}px ${FONT}`, textAlign: "center", textBaseline: "alphabetic" });
    const width = Math.max(48, ctx.measureText(text).width);
    const along = (level: number) => (Math.min(20, level) / 20 - 0.5) * width;
    const box = (colour: string, ...rectangle: [number, number, number, number, number]) => {
      ctx.beginPath();
      ctx.roundRect(...rectangle);
      ctx.fillStyle = pen.colour(colour);
      ctx.fill();
    };
    box(PAPER, -width / 2 - 7, -size - 20, width + 14, size + 20, 7);
    Object.assign(ctx, { strokeStyle: pen.colour(heard ? HEARD : FAINT), lineWidth: heard ? 1.5 : 1 });
    ctx.stroke();
    ctx.fillStyle = pen.colour(INK);
    ctx.fillText(text, 0, -16);

    pen.faded(0.45, () => box(FAINT, along(0), -11, width, 5, 2.5));
    if (earlier !== undefined)
      box(soundColour(pen.theme, 4), along(0), -11, along(earlier) - along(0), 5, 2.5);
    box(EMITTER, along(0), -11, along(peak) - along(0), 5, 2.5);
    if (needs !== undefined) box(INK, along(needs) - 1, -13, 2, 9, 1);
  });
}
