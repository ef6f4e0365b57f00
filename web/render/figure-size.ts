// What decides a figure's natural size.

import type { Area } from "./camera.ts";
import { plainText } from "./caption.ts";
import { aspectOf, contentArea, NATURAL_WIDTH } from "./frame.ts";
import type { Pane } from "./pane.ts";

export interface FigureSize {
  /** Each pane's width over its height. */
  aspects: number[];
  /** The characters of the longest caption. */
  captionLength: number;
}

/** About half a line, which is what a line's end leaves empty. */
const LINE_END = 45;

const lengthOf = (text: string) => text.length + LINE_END * (text.split("\n").length - 1);

/** `area` is the part of the map that its view shows, if that is not all of it. */
export function sizeOf(pane: Pane, area: Area | undefined): FigureSize {
  const { panes, caption, steps, frame } = pane.view.playback.about;
  const shown = frame ?? area ?? contentArea(pane, { width: NATURAL_WIDTH, height: Infinity });
  const aspect = Number(Math.min(3.2, Math.max(0.8, aspectOf(shown))).toFixed(2));
  const captions = [caption, ...steps.map((step) => step.caption ?? "")];
  return {
    aspects: panes.map(() => aspect),
    captionLength: Math.max(...captions.map((text) => lengthOf(plainText(text)))),
  };
}
