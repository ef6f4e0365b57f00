// What the element shows: a figure, or the whole editor.

import type { ComponentChild } from "preact";
import type { Stage } from "../render/stage.ts";

export interface Mounted {
  stage: Stage;
  /** The editor's document store, which this project's tests and benchmarks reach through the element. */
  doc?: unknown;
  styles: string[];
  view: ComponentChild;
  /** Shows the new value of one of the element's attributes. */
  update?(attribute: string): void;
}
