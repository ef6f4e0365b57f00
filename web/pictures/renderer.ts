// Draws a scenario offscreen and independently of real time, so that the same request gives the same pixels.

import { type Area, Camera, type Size } from "../render/camera.ts";
import { aspectOf, contentArea, frameOf } from "../render/frame.ts";
import { DOTS, FONT, INK, inTheme, type Theme, VOID } from "../render/palette.ts";
import { Pane } from "../render/pane.ts";
import { newSurface } from "../render/pen.ts";
import { ViewSettings } from "../render/view-settings.ts";
import { createEditorModule } from "../sim/editor-module.ts";
import { Playback, TIC } from "../sim/playback.ts";
import { CaptionBand } from "./caption-band.ts";

export interface PictureOptions {
  /** CSS pixels. */
  width: number;
  /** Without one, the picture takes the map's shape. */
  height?: number;
  /** Device pixels to a CSS pixel. */
  ratio?: number;
  theme?: Theme;
  /** Whether the title and the clock are written above the map, and each pane's title in a comparison. */
  titled?: boolean;
  /** Whether to show the whole map, even if the scenario asks for a part. */
  wholeMap?: boolean;
  /** The captions that it has room for under the map. The current one is written if it is among them. */
  captions?: string[];
}

const BAND = 30;
const GAP = 2;
/** A comparison of maps wider than this is stacked. */
const SIDE_BY_SIDE_UP_TO = 2;
/** Tics before a still that are read too, so that it has the trails that playing leaves. */
const RUN_UP = 53;

export class PictureRenderer {
  readonly playback: Playback;
  readonly surface: CanvasRenderingContext2D;
  readonly #panes: Pane[];
  readonly #camera = new Camera();
  readonly #options: Required<PictureOptions>;
  readonly #cell: { width: number; height: number };
  readonly #areaFor: (size: Size) => Area;
  readonly #band: CaptionBand;
  readonly #stacked: boolean;
  readonly #top: number;
  readonly #heading: number;

  /** It moves the view's playback, which nothing else should be using. */
  constructor(
    readonly view: ViewSettings,
    {
      width,
      height,
      ratio = 1,
      theme = "light",
      titled = true,
      wholeMap = false,
      captions = [],
    }: PictureOptions,
  ) {
    this.playback = view.playback;
    const { panes } = this.playback.about;
    this.#panes = panes.map((_, index) => new Pane(view, index));
    this.#areaFor = (size) => (wholeMap ? contentArea : frameOf)(this.#panes[0], size);
    this.#band = new CaptionBand(captions, width);
    const shape = Math.min(4, Math.max(0.8, aspectOf(this.#areaFor({ width, height: Infinity })) || 2));
    this.#stacked = shape > SIDE_BY_SIDE_UP_TO;
    this.#top = titled ? BAND : 0;
    this.#heading = titled && panes.length > 1 ? 22 : 0;
    const [columns, rows] = this.#stacked ? [1, panes.length] : [panes.length, 1];
    const across = Math.floor((width - GAP * (columns - 1)) / columns);
    const frames = this.#top + rows * this.#heading + GAP * (rows - 1) + this.#band.height;
    height ??= frames + rows * Math.round(across / shape);
    this.#cell = { width: across, height: Math.floor((height - frames) / rows) };
    this.#options = { width, height, ratio, theme, titled, wholeMap, captions };
    this.surface = newSurface(Math.round(width * ratio), Math.round(height * ratio));
  }

  /** Opens a scenario's JSON or a link in a simulation of its own. */
  static async open(scenario: string, options: PictureOptions): Promise<PictureRenderer> {
    const playback = new Playback((await createEditorModule()).simulation);
    playback.open(scenario);
    // A picture may be of a moment before the one that the scenario opens at.
    playback.seek(0);
    return new PictureRenderer(new ViewSettings(playback), options);
  }

  /** Plays on to a later time, without blocking the page for long. */
  async playTo(seconds: number, signal?: AbortSignal): Promise<void> {
    const { playback } = this;
    while (!playback.playTo(seconds)) await yieldToPage(signal);
  }

  /** Plays on to a time, and draws it as the screen is when paused there. */
  async still(seconds: number, signal?: AbortSignal): Promise<HTMLCanvasElement> {
    for (let tics = RUN_UP; tics >= 0; tics--) {
      await this.playTo(Math.max(0, seconds - tics * TIC), signal);
      for (const { world } of this.#panes) world.refresh();
    }
    return this.draw(true);
  }

  draw(isStill = false): HTMLCanvasElement {
    const { surface: ctx, playback, view } = this;
    const { width, height, ratio, theme, titled } = this.#options;
    const colour = (name: string) => inTheme(theme, name);
    const look = {
      theme,
      isAnimated: true,
      again() {},
      isStill,
      clock: isStill ? undefined : playback.now * 1000,
    };
    const write = (text: string, x: number, y: number, most: number, font: string) => {
      Object.assign(ctx, { font: `${font} ${FONT}`, fillStyle: colour(INK), textBaseline: "middle" });
      ctx.fillText(shortened(ctx, text, most), x, y);
    };
    ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
    ctx.fillStyle = colour(VOID);
    ctx.fillRect(0, 0, width, height);
    const cell = this.#cell;
    this.#camera.fit((!this.#options.wholeMap && view.step?.view?.area) || this.#areaFor, cell, 0);
    this.#panes.forEach((pane, index) => {
      const left = this.#stacked ? 0 : index * (cell.width + GAP);
      const top = this.#top + (this.#stacked ? index * (cell.height + this.#heading + GAP) : 0);
      pane.draw(this.#camera, cell, ratio, look);
      ctx.drawImage(pane.canvas, left, top + this.#heading, cell.width, cell.height);
      if (this.#heading) write(playback.about.panes[index], left + 12, top + 13, cell.width - 24, "600 13px");
      ctx.fillStyle = colour(DOTS);
      if (index && this.#stacked) ctx.fillRect(0, top - GAP, width, GAP);
      else if (index) ctx.fillRect(left - GAP, top, GAP, height);
    });
    if (titled) {
      write(playback.about.title, 12, BAND / 2 + 2, width - 90, "700 14px");
      ctx.textAlign = "right";
      write(`${playback.now.toFixed(1)} s`, width - 12, BAND / 2 + 2, 70, "500 13px");
      ctx.textAlign = "left";
    }
    this.#band.draw(ctx, (view.step ?? playback.about).caption ?? "", height - this.#band.height, theme);
    return ctx.canvas;
  }
}

function shortened(ctx: CanvasRenderingContext2D, text: string, most: number): string {
  const letters = [...text.slice(0, 400)];
  if (ctx.measureText(letters.join("")).width <= most) return letters.join("");
  while (letters.length && ctx.measureText(`${letters.join("")}…`).width > most) letters.pop();
  return `${letters.join("")}…`;
}

/** Lets the page draw and take input. Not by a timer, which a hidden tab slows to one a second. */
export async function yieldToPage(signal?: AbortSignal): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  port1.close();
  signal?.throwIfAborted();
}
