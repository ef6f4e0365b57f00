// What a layer is given to draw.

import type { Playback } from "../sim/playback.ts";
import type { PeakField } from "../sim/types.ts";
import type { MapGeometry } from "./map-geometry.ts";
import type { Theme } from "./palette.ts";
import type { Pen } from "./pen.ts";
import type { ViewSettings } from "./view-settings.ts";
import type { WorldView } from "./world-view.ts";

export interface Scene {
  pen: Pen;
  playback: Playback;
  view: ViewSettings;
  pane: number;
  geometry: MapGeometry;
  world: WorldView;
  theme: Theme;
  /** False when the reader asks for reduced motion: decoration then stands still. */
  isAnimated: boolean;
  /** Marks to show instead of the world's own flood: 1 direct, 2 behind one block, 3 only if doors open. */
  floodPreview?: Uint8Array;
  /** The peaks of a sound that has not been made, to show instead of the first pane's own sound and meters. */
  fieldPreview?: PeakField;
  /** Each listener's peak before the last edit. */
  earlierPeaks?: Map<number, number>;
  /** Milliseconds, for a picture that must not depend on when it is drawn. Without it, the real time. */
  clock?: number;
  /** A picture of a pause, in which whatever only eases the eye has settled. */
  isStill?: boolean;
  /** Asks for another frame, though nothing else changes. */
  again(): void;
}

export type Painter = (scene: Scene) => void;
