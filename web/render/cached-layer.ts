// A picture that is slow to draw, kept as a bitmap while the camera moves over it.

import { grown, holds } from "./camera.ts";
import { newSurface, Pen } from "./pen.ts";

/** CSS pixels drawn beyond each edge, so that most of a pan needs no new drawing. */
const MARGIN = 192;
/** A picture that draws within this many milliseconds is simply drawn again at each step of a zoom. */
const CHEAP = 4;
/** How long a zoom must rest before a slow picture is made sharp again. */
const SETTLE = 120;

export class CachedLayer {
  readonly #surface = newSurface();
  #drawn: { pen: Pen; key: string; cost: number } | undefined;
  #zoom = { scale: 0, since: 0 };

  /** Draws the picture that `key` names. Returns false if it is stretched, and another frame is needed. */
  draw(pen: Pen, key: string, paint: (pen: Pen) => void): boolean {
    const now = performance.now();
    if (pen.scale !== this.#zoom.scale) this.#zoom = { scale: pen.scale, since: now };
    let drawn = this.#drawn;
    const covers =
      drawn?.key === key &&
      drawn.pen.theme === pen.theme &&
      pen.area.every((corner) => drawn && holds(drawn.pen.area, corner));
    const sharp = drawn?.pen.scale === pen.scale && drawn.pen.ratio === pen.ratio;
    const zooming = (drawn?.cost ?? 0) > CHEAP && now - this.#zoom.since < SETTLE;
    if (!drawn || !covers || (!sharp && !zooming)) {
      drawn = this.#drawn = { pen: this.#repaint(pen, paint), key, cost: performance.now() - now };
    }

    const { canvas } = this.#surface;
    const zoom = pen.scale * pen.ratio;
    const stretch = zoom / (drawn.pen.scale * drawn.pen.ratio);
    const left = Math.round((drawn.pen.area[0][0] - pen.area[0][0]) * zoom);
    const top = Math.round((pen.area[1][1] - drawn.pen.area[1][1]) * zoom);
    pen.ctx.save();
    pen.ctx.resetTransform();
    pen.ctx.drawImage(canvas, left, top, canvas.width * stretch, canvas.height * stretch);
    pen.ctx.restore();
    return stretch === 1;
  }

  #repaint(view: Pen, paint: (pen: Pen) => void): Pen {
    const { canvas } = this.#surface;
    const margin = Math.round(MARGIN * view.ratio);
    const [width, height] = [view.ctx.canvas.width + 2 * margin, view.ctx.canvas.height + 2 * margin];
    if (canvas.width === width && canvas.height === height) this.#surface.reset();
    else Object.assign(canvas, { width, height });
    const pen = new Pen(
      this.#surface,
      grown(view.area, (margin / view.ratio) * view.px),
      view.scale,
      view.ratio,
      view.theme,
    );
    paint(pen);
    return pen;
  }
}
