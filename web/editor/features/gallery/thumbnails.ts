// Pictures of the lessons, drawn one at a time on a spare core.

import type { Lesson } from "../../../lessons/catalogue.ts";
import { loadLesson } from "../../../lessons/index.ts";
import { Studio } from "../../../pictures/renderer.ts";
import type { Theme } from "../../../render/palette.ts";
import { createEditorCore } from "../../../sim/editor-module.ts";
import { Player } from "../../../sim/playback.ts";

/** In CSS pixels as drawn. It is shown smaller, which keeps lines fine. */
export const THUMBNAIL = { width: 384, height: 240, ratio: 1.25 };

let spare: Promise<Player> | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function draw({ name, moment }: Lesson, theme: Theme, canvas: HTMLCanvasElement): Promise<void> {
  // The editor's module, since that one is already compiled.
  spare ??= createEditorCore().then((core) => new Player(core));
  const [player, text] = await Promise.all([spare, loadLesson(name)]);
  player.open(text);
  player.show("names", false);
  // The whole map, without words that would be too small to read.
  player.about = { ...player.about, labels: [], view: { ...player.about.view, area: undefined } };
  const studio = new Studio(player, { ...THUMBNAIL, theme, titled: false });
  canvas.getContext("2d")?.drawImage(await studio.still(moment), 0, 0);
}

/** Draws a lesson's key moment when its turn comes, unless the canvas has left the page by then. */
export function drawThumbnail(lesson: Lesson, theme: Theme, canvas: HTMLCanvasElement): void {
  queue = queue
    .then(() => new Promise((resolve) => setTimeout(resolve)))
    .then(() => (canvas.isConnected ? draw(lesson, theme, canvas) : undefined))
    .catch((error) => {
      // The lesson can still be opened, and the next picture gets a new core.
      spare = undefined;
      console.error(error);
    });
}
