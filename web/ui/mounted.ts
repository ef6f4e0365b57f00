// What the element shows: a figure, or the whole editor.

import type { ComponentChild } from "preact";
import type { Stage } from "../render/stage.ts";

export interface Mounted {
  stage: Stage;
  styles: string[];
  view: ComponentChild;
}
