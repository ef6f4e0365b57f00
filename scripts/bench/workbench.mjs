// The built site in Chromium: dragging on the first scene, then opening, hovering, panning and seeking on a large real map.

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../chromium.mjs";
import { root, runNode } from "../programs.mjs";

const freedoom = join(process.env.DOOMWADDIR ?? "/usr/share/games/doom", "freedoom2.wad");
const blasphemer = join(process.env.NOISEBOX_MAPS ?? "", "blasphemer-e2m8.wad");
const FREEDOOMS_LARGEST = "MAP12";

if (!existsSync(freedoom)) {
  console.log(`\nThe workbench is skipped: there is no ${freedoom}.`);
  process.exit();
}
const large = existsSync(blasphemer) ? [blasphemer] : [freedoom, FREEDOOMS_LARGEST];

// NOISEBOX_URL names a running site to measure instead.
if (!process.env.NOISEBOX_URL) await runNode("scripts/build.mjs");
// Only an isolated page gets a clock finer than 0.1 ms.
const headers = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};
const server = process.env.NOISEBOX_URL
  ? undefined
  : await preview({ root, logLevel: "silent", preview: { headers } });
const browser = await chromium.launch(launchOptions);

function report(name, times, aim = "") {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(2).padStart(8);
  console.log(`${name.padEnd(44)}${at(0.5)}${at(0.95)}${at(1)}${String(times.length).padStart(7)}   ${aim}`);
}

async function visit() {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(process.env.NOISEBOX_URL ?? server.resolvedUrls.local[0]);
  await page.locator(".panes > canvas").waitFor();
  const handle = (name) =>
    page.locator("noise-box").evaluateHandle((element, key) => element[Symbol.for(key)], name);
  return { page, stage: await handle("noisebox.stage"), doc: await handle("noisebox.doc") };
}

/** Moves something to another square in every frame, as a fast drag does. Gives the time that each frame took, and the gaps between frames. */
async function drag(stage, [doc, items]) {
  stage.playback.seek(20);
  const [work, gaps] = [[], []];
  let last = 0;
  for (let frame = -30; frame < 240; frame++) {
    doc.preview({ move: { items, by: [0, -16 * Math.abs((Math.abs(frame) % 20) - 10)] } });
    // The stage asked for its frame first, so it has previewed and drawn by the time that this runs.
    const now = await new Promise(requestAnimationFrame);
    if (frame >= 0) {
      if (!doc.isPreviewing) throw new Error("The drag was not previewed.");
      work.push(performance.now() - now);
      gaps.push(now - last);
    }
    last = now;
  }
  doc.endPreview();
  return { work, gaps };
}

/** Opens a map in a fresh page. The time runs from choosing it until its first frame has been drawn. */
async function open(path, map) {
  const { page, stage, doc } = await visit();
  await stage.evaluate(({ playback }) => {
    let chosen;
    for (const type of ["input", "click"]) addEventListener(type, () => (chosen = performance.now()), true);
    playback.setPlaying(false);
    globalThis.opened = new Promise((done) =>
      playback.on("opened", () =>
        requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now() - chosen))),
      ),
    );
  });
  await page.locator("input[type=file]").first().setInputFiles(path);
  if (map) await page.getByRole("dialog").getByRole("button", { name: map }).click();
  return { page, stage, doc, time: await page.evaluate(() => globalThis.opened) };
}

/** From each of 300 things' places: the flood, and the way to a monster. */
function hover({ panes }, { analysis }) {
  const { things } = panes[0].world;
  const monsters = things.filter(({ id }) => analysis.listens(id));
  return Array.from({ length: 300 }, (_, index) => {
    const [{ at }, { id }] = [things[(index * 37) % things.length], monsters[(index * 11) % monsters.length]];
    const start = performance.now();
    analysis.reach(at);
    analysis.hearing(at, id);
    return performance.now() - start;
  });
}

/** Pans in a circle, with a loud noise each half second. Gives each frame's script time, and the gaps between frames. */
async function pan(stage, zoomedIn) {
  const { playback } = stage;
  const { at } = stage.panes[0].world.things.find(({ glyph }) => glyph === "player");
  if (zoomedIn) stage.show([at.map((along) => along - 900), at.map((along) => along + 900)], 0);
  else stage.showAll();
  playback.setPlaying(true);
  const [work, gaps] = [[], []];
  let [began, last] = [0, 0];
  const stop = stage.on("beforeFrame", () => (began = performance.now()));
  for (let frame = -30; frame < 240; frame++) {
    if (frame % 30 === 0) playback.act({ noise: { at, volume: 20 } });
    stage.pan(8 * Math.cos(frame / 30), 8 * Math.sin(frame / 30));
    // The stage asked for its frame first, so it has drawn by the time that this runs.
    const now = await new Promise(requestAnimationFrame);
    if (frame >= 0) {
      work.push(performance.now() - began);
      gaps.push(now - last);
    }
    last = now;
  }
  stop();
  playback.setPlaying(false);
  return { work, gaps };
}

/** Plays two minutes with a shot every five seconds and the monsters chasing, then jumps about in them. */
function seek({ playback }, { editor }) {
  const { simulation } = playback;
  const timed = (seconds) => {
    const start = performance.now();
    while (!simulation.advance_toward(seconds));
    return performance.now() - start;
  };
  playback.setPlaying(false);
  editor.edit([{ settings: { chase: true } }]);
  let first = 0;
  for (let seconds = 5; seconds <= 120; seconds += 5) {
    simulation.act({ fire: {} });
    first += timed(seconds);
  }
  return { first, again: Array.from({ length: 100 }, (_, index) => timed((index * 74.17) % 120)) };
}

try {
  console.log(
    `\nThe workbench in Chromium ${browser.version()}, on ${large.map((part) => basename(part)).join(" ")}`,
  );
  if (large[1])
    console.log("$NOISEBOX_MAPS has no blasphemer-e2m8.wad, so this is Freedoom 2's largest map.");
  console.log(`\n${"milliseconds".padEnd(44)}  median    95th   worst   runs   aim`);

  const scene = await visit();
  for (const [name, items] of Object.entries({ emitter: { things: [0] }, dampener: { paint: [0] } })) {
    const { work, gaps } = await scene.stage.evaluate(drag, [scene.doc, items]);
    report(`first scene, dragging the ${name}: frame`, work, "16");
    report(`first scene, dragging the ${name}: gap`, gaps, "16.7");
  }
  await scene.page.close();

  const opens = [];
  for (let round = 0; round < 5; round++) {
    await opens.at(-1)?.page.close();
    opens.push(await open(...large));
  }
  report(
    "open",
    opens.map(({ time }) => time),
    "400",
  );
  const { page, stage, doc } = opens.at(-1);
  await stage.evaluate(({ playback }) => playback.setPlaying(false));
  report("hover flood with its path", await stage.evaluate(hover, doc), "2");
  for (const [view, zoomedIn] of Object.entries({ "whole map": false, "zoomed in": true })) {
    const { work, gaps } = await stage.evaluate(pan, zoomedIn);
    report(`panning with sound, ${view}: script`, work, "16");
    report(`panning with sound, ${view}: frame gap`, gaps, "16.7");
  }
  await page.close();

  const played = await open(freedoom, FREEDOOMS_LARGEST);
  const { first, again } = await played.stage.evaluate(seek, played.doc);
  report(`first play of two minutes of ${FREEDOOMS_LARGEST}`, [first]);
  report("seek within them", again, "100");
} finally {
  await browser.close();
  await server?.close();
}
