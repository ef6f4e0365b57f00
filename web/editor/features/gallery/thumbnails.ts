// Pictures of the lessons, drawn one at a time on a spare simulation.

import type { Lesson } from "../../../lessons/catalogue.ts";
import { loadLesson } from "../../../lessons/index.ts";
import { PictureRenderer } from "../../../pictures/renderer.ts";
import type { Theme } from "../../../render/palette.ts";
import { ViewSettings } from "../../../render/view-settings.ts";
import { createEditorModule } from "../../../sim/editor-module.ts";
import { Playback } from "../../../sim/playback.ts";

/** In CSS pixels as drawn. It is shown smaller, which keeps lines fine. */
export const THUMBNAIL = { width: 384, height: 240, ratio: 1.25 };

let spare: Promise<ViewSettings> | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function draw({ name, moment }: Lesson, theme: Theme, canvas: HTMLCanvasElement): Promise<void> {
  // The editor's module, since that one is already compiled.
  spare ??= createEditorModule().then(({ simulation }) => new ViewSettings(new Playback(simulation)));
  const [view, text] = await Promise.all([spare, loadLesson(name)]);
  // Without words, which would be too small to read.
  view.playback.open(JSON.stringify({ ...JSON.parse(text), labels: [] }));
  view.show("names", false);
  const renderer = new PictureRenderer(view, { ...THUMBNAIL, theme, titled: false, wholeMap: true });
  canvas.getContext("2d")?.drawImage(await renderer.still(moment), 0, 0);
}

/** Queues a lesson's thumbnail for drawing. It is skipped if the canvas has left the page by its turn. */
export function drawThumbnail(lesson: Lesson, theme: Theme, canvas: HTMLCanvasElement): void {
  queue = queue
    .then(() => new Promise((resolve) => setTimeout(resolve)))
    .then(() => (canvas.isConnected ? draw(lesson, theme, canvas) : undefined))
    .catch((error) => {
      // The lesson can still be opened, and the next picture gets a new simulation.
      spare = undefined;
      console.error(error);
    });
}
