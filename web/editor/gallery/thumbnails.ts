// Pictures of the lessons, drawn one at a time by a spare core and the stage's own panes.

import { createEditorCore } from "../../core/editor-core.ts";
import { Player, TIC } from "../../core/player.ts";
import type { Lesson } from "../../lessons/catalogue.ts";
import { loadLesson } from "../../lessons/index.ts";
import { Camera } from "../../stage/camera.ts";
import type { Theme } from "../../stage/palette.ts";
import { Pane } from "../../stage/pane.ts";

/** In CSS pixels as drawn. It is shown smaller, which keeps lines fine. */
export const THUMBNAIL = { width: 384, height: 240, ratio: 1.25 };
const MARGIN = 16;
/** Seconds played before the picture is taken, so that missiles and runners have trails. */
const LEAD_IN = 1;

let spare: Promise<Player> | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function draw({ name, moment }: Lesson, theme: Theme, canvas: HTMLCanvasElement): Promise<void> {
  // The editor's module, since that one is already compiled.
  spare ??= createEditorCore().then((core) => new Player(core));
  const [player, text] = await Promise.all([spare, loadLesson(name)]);
  player.open(text);
  player.show("names", false);
  player.about = { ...player.about, labels: [] };

  const panes = player.about.panes.map((_, index) => new Pane(player, index));
  for (let time = Math.max(0, moment - LEAD_IN); player.now < moment; time += TIC) {
    player.playTo(Math.min(time, moment + TIC));
    for (const pane of panes) pane.moment.refresh();
  }
  const { height, ratio } = THUMBNAIL;
  const size = { width: THUMBNAIL.width / panes.length, height };
  const camera = new Camera();
  camera.fit(panes[0].plan.area, size, MARGIN / panes.length);
  for (const pane of panes) {
    pane.draw(camera, size, ratio, { theme, lively: true, floodPreview: undefined, again() {} });
    canvas.getContext("2d")?.drawImage(pane.canvas, pane.index * size.width * ratio, 0);
  }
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
