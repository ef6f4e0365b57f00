// Captions under a picture. The band is as high as the longest needs, so that every frame has one size.

import { type Run, runsOf } from "../render/caption.ts";
import { FONT, INK, inTheme, PAPER, type Theme } from "../render/palette.ts";
import { newSurface } from "../render/pen.ts";
import { wrap } from "../render/wrap.ts";

/** Pixels. */
const [SIZE, LINE, PADDING] = [14, 21, 10];

const fontOf = ({ isBold, isItalic, isCode }: Run) =>
  `${isItalic ? "italic " : ""}${isBold ? 700 : 400} ${SIZE}px ${isCode ? "monospace" : FONT}`;

export class CaptionBand {
  readonly height: number;
  readonly #captions;

  constructor(
    captions: string[],
    readonly width: number,
  ) {
    const ruler = newSurface();
    const widthOf = (run: Run) => Object.assign(ruler, { font: fontOf(run) }).measureText(run.text).width;
    this.#captions = new Map(
      captions.map((text) => [text, wrap(runsOf(text), width - 3 * PADDING, widthOf)]),
    );
    const lines = Math.max(0, ...captions.map((text) => (text && this.#captions.get(text)?.length) || 0));
    this.height = lines && lines * LINE + 2 * PADDING;
  }

  /** `caption` is one of those that it was made with. */
  draw(ctx: CanvasRenderingContext2D, caption: string, top: number, theme: Theme): void {
    ctx.fillStyle = inTheme(theme, PAPER);
    ctx.fillRect(0, top, this.width, this.height);
    Object.assign(ctx, { fillStyle: inTheme(theme, INK), textBaseline: "middle" });
    this.#captions.get(caption)?.forEach((words, line) => {
      let left = 1.2 * PADDING;
      for (const word of words) {
        ctx.font = fontOf(word);
        ctx.fillText(word.text, left, top + PADDING + (line + 0.5) * LINE);
        left += word.width;
      }
    });
  }
}
