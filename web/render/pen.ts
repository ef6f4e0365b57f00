// Drawing in map coordinates, with widths and text in screen pixels.

import type { Point } from "../sim/types.ts";
import type { Area } from "./camera.ts";
import { angleTo } from "./camera.ts";
import { FONT, INK, inTheme, PAPER, type Theme } from "./palette.ts";

export interface TextStyle {
  colour?: string;
  size?: number;
  weight?: number;
  /** The outline that keeps it readable on any ground; "" for none. */
  halo?: string;
  /** Pixels below the point. */
  down?: number;
}

export type Hatch = "stripes" | "dots" | "crosses";

export class Pen {
  /** One CSS pixel, in map units. */
  readonly px: number;

  /** Sets the context up to show `area`, with `ratio` device pixels to a CSS pixel. */
  constructor(
    readonly ctx: CanvasRenderingContext2D,
    readonly area: Area,
    readonly scale: number,
    readonly ratio: number,
    readonly theme: Theme,
  ) {
    this.px = 1 / scale;
    const zoom = scale * ratio;
    ctx.setTransform(zoom, 0, 0, -zoom, -area[0][0] * zoom, area[1][1] * zoom);
    ctx.lineCap = ctx.lineJoin = "round";
  }

  /** A colour of the palette, in this theme. */
  colour(name: string): string {
    return inTheme(this.theme, name);
  }

  /** Strokes the path given, or the current one. */
  stroke(colour: string, pixels: number, path?: Path2D, dashes: number[] = []): void {
    const { ctx } = this;
    ctx.strokeStyle = this.colour(colour);
    ctx.lineWidth = pixels * this.px;
    if (dashes.length) ctx.setLineDash(dashes.map((dash) => dash * this.px));
    if (path) ctx.stroke(path);
    else ctx.stroke();
    if (dashes.length) ctx.setLineDash([]);
  }

  /** Fills the path given, or the current one. */
  fill(style: string | CanvasPattern, alpha = 1, path?: Path2D): void {
    const { ctx } = this;
    const before = ctx.globalAlpha;
    ctx.fillStyle = typeof style === "string" ? this.colour(style) : style;
    ctx.globalAlpha = before * alpha;
    if (path) ctx.fill(path, "evenodd");
    else ctx.fill("evenodd");
    ctx.globalAlpha = before;
  }

  faded(alpha: number, draw: () => void): void {
    const before = this.ctx.globalAlpha;
    this.ctx.globalAlpha = before * Math.min(1, Math.max(0, alpha));
    draw();
    this.ctx.globalAlpha = before;
  }

  circle([x, y]: Point, radius: number): this {
    this.ctx.beginPath();
    this.ctx.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
    return this;
  }

  line(points: Point[], closed = false): this {
    this.ctx.beginPath();
    for (const [x, y] of points) this.ctx.lineTo(x, y);
    if (closed) this.ctx.closePath();
    return this;
  }

  box([[left, bottom], [right, top]]: Area): this {
    this.ctx.beginPath();
    this.ctx.rect(left, bottom, right - left, top - bottom);
    return this;
  }

  arrow(from: Point, to: Point, colour: string, pixels = 2, dashes: number[] = []): void {
    const back = angleTo(to, from);
    const head = (5 + pixels * 2) * this.px;
    this.line([from, to]).stroke(colour, pixels, undefined, dashes);
    this.line([toward(to, back - 0.45, head), to, toward(to, back + 0.45, head)]).stroke(colour, pixels);
  }

  text(text: string, [x, y]: Point, style: TextStyle = {}): void {
    const { ctx } = this;
    const { colour = INK, size = 11, weight = 500, halo = PAPER, down = 0 } = style;
    ctx.save();
    ctx.transform(this.px, 0, 0, -this.px, x, y);
    ctx.font = `${weight} ${size}px ${FONT}`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.strokeStyle = this.colour(halo);
    ctx.fillStyle = this.colour(colour);
    ctx.lineWidth = 3;
    const lines = text.split("\n");
    lines.forEach((line, index) => {
      const top = down + (index - (lines.length - 1) / 2) * size * 1.25;
      if (halo) ctx.strokeText(line, 0, top);
      ctx.fillText(line, 0, top);
    });
    ctx.restore();
  }

  /** Draws in pixels, with y growing down, from a place on the map. */
  inPixels([x, y]: Point, draw: (ctx: CanvasRenderingContext2D) => void): void {
    this.ctx.save();
    this.ctx.transform(this.px, 0, 0, -this.px, x, y);
    draw(this.ctx);
    this.ctx.restore();
  }

  /** A pattern that keeps its size on screen. */
  hatch(kind: Hatch, colour: string): CanvasPattern | string {
    const pattern = this.ctx.createPattern(hatchTile(kind, this.colour(colour), this.ratio), "repeat");
    pattern?.setTransform(new DOMMatrix().scale(this.px / this.ratio));
    return pattern ?? colour;
  }
}

export function toward([x, y]: Point, angle: number, length: number): Point {
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

export function newSurface(width = 1, height = 1): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("This browser cannot draw to a canvas.");
  return ctx;
}

const tiles = new Map<string, HTMLCanvasElement>();

function hatchTile(kind: Hatch, colour: string, ratio: number): HTMLCanvasElement {
  const key = `${kind} ${colour} ${ratio}`;
  const known = tiles.get(key);
  if (known) return known;
  const side = Math.round(8 * ratio);
  const ctx = newSurface(side, side);
  ctx.scale(side / 8, side / 8);
  ctx.strokeStyle = ctx.fillStyle = colour;
  ctx.lineWidth = kind === "stripes" ? 2.2 : 1;
  if (kind === "dots") ctx.fill(new Path2D("M1 2a1 1 0 1 0 0-.01M5 6a1 1 0 1 0 0-.01"));
  else ctx.stroke(new Path2D(kind === "stripes" ? "M-2-2L10 10M6-2L10 2M-2 6L2 10" : "M2 4H6M4 2V6"));
  tiles.set(key, ctx.canvas);
  return ctx.canvas;
}
