// Holds a figure's place in the page from the start. It is never seen, and the figure is laid over it.

import type { Room } from "../figure/mount.tsx";
import LESSON_SIZES from "../lessons/gallery/sizes.json";
import type { FigureSize } from "../render/figure-size.ts";

/** The attributes that it goes by. */
export const SIZE_ATTRIBUTES = ["aspect", "caption-length"];

const UNKNOWN: FigureSize = { aspects: [2], captionLength: 0 };
/** Words of ordinary lengths, which wrap as a caption does. */
const FILLER = "Sound spreads from a source, and fades with every square of its way. ";
const LONGEST_CAPTION = 2000;

const part = (className: string) => Object.assign(document.createElement("div"), { className });

export class Spacer implements Room {
  readonly element = part("spacer-box");
  readonly #parts = { map: part("spacer-map"), bar: part("spacer-bar"), caption: part("spacer-caption") };
  /** Whether the scenario was given to `load`, and so is not the lesson that the attributes name. */
  isGiven = false;
  #learnt: FigureSize | undefined;

  constructor(readonly host: HTMLElement) {
    // A replaced element, so that it asks for this width and gives way to less, as an image does.
    const width = Object.assign(document.createElement("canvas"), { width: 640, height: 0 });
    const column = part("spacer-column");
    column.append(...Object.values(this.#parts));
    this.element.append(width, column);
  }

  learn(size: FigureSize): void {
    this.#learnt = size;
    this.update();
  }

  readonly setExtraHeight = (pixels: number): void => {
    this.element.style.paddingBottom = `${pixels}px`;
  };

  update(): void {
    const word = (name: string) => this.host.getAttribute(name)?.trim().toLowerCase();
    const numbers = (name: string) => word(name)?.split(/\s+/).map(Number).filter(Number.isFinite) ?? [];
    const lesson =
      !word("src") && Object.entries(LESSON_SIZES).find(([name]) => name === word("lesson"))?.[1];
    const known = (!this.isGiven && lesson) || this.#learnt || UNKNOWN;
    const asked = numbers("aspect").filter((aspect) => aspect > 0);
    const aspects = asked.length ? asked : known.aspects;
    const panes = word("compare") ? (word("compare") === "none" ? 1 : 2) : aspects.length;
    const letters = word("caption")?.length ?? numbers("caption-length")[0] ?? known.captionLength;

    const { map, bar, caption } = this.#parts;
    map.style.setProperty("--aspect", String(aspects[0]));
    map.dataset.panes = String(panes);
    bar.hidden = word("controls") === "none" && !/\S[\s,]+\S/.test(word("tools") ?? "");
    caption.textContent = "".padEnd(Math.min(LONGEST_CAPTION, letters), FILLER);
  }
}
