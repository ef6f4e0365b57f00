// Ten figures on one page of the built site: when each shows its first picture, and whether the page shifts.
// Run `npm run build` first.

import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../chromium.mjs";
import { root } from "../programs.mjs";

const LESSONS =
  "sound spread amplifier shut-door flood-order plasma-lift belts air-ground-water fog opening".split(" ");
const ROUNDS = 5;

/** Runs in the page before anything else. A figure has a picture once its canvas has been given a size, which drawing does. */
function watch() {
  const seen = { shift: 0, pictures: new Map() };
  Object.assign(window, { seen });
  new PerformanceObserver((list) => {
    for (const { value } of list.getEntries()) seen.shift += value;
  }).observe({ type: "layout-shift", buffered: true });
  (function look() {
    for (const figure of document.querySelectorAll("noise-box")) {
      const canvas = !seen.pictures.has(figure) && figure.shadowRoot?.querySelector(".panes > canvas");
      if (canvas?.width > 1) seen.pictures.set(figure, performance.now());
    }
    requestAnimationFrame(look);
  })();
}

const server = await preview({ root, preview: { port: 0 } });
const [site] = server.resolvedUrls.local;
const browser = await chromium.launch(launchOptions);

/** In a new profile, so that nothing is cached. Returns each figure's milliseconds, the processor's, and the layout shift. */
async function visit(style, viewport) {
  const page = await browser.newPage({ viewport });
  const figures = LESSONS.map(
    (name) => `<div><noise-box lesson="${name}" autoplay></noise-box><p>Some prose.</p></div>`,
  );
  const body = `<!doctype html><script src="noisebox.classic.js"></script><body style="${style}">${figures.join("")}`;
  await page.route(`${site}ten.html`, (route) => route.fulfill({ contentType: "text/html", body }), {
    times: 1,
  });
  await page.addInitScript(watch);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(`${site}ten.html`, { waitUntil: "commit" });
  const times = [];
  for (const index of LESSONS.keys()) {
    const waited = page.evaluate(async (index) => {
      const frame = () => new Promise(requestAnimationFrame);
      while (!document.querySelectorAll("noise-box")[index]) await frame();
      const figure = document.querySelectorAll("noise-box")[index];
      // One that is in view from the start is timed from the navigation.
      const from = figure.getBoundingClientRect().top + scrollY < innerHeight ? 0 : performance.now();
      if (from) figure.scrollIntoView();
      while (!seen.pictures.has(figure)) await frame();
      return Math.max(0, seen.pictures.get(figure) - from);
    }, index);
    times.push(await waited);
  }
  const shift = await page.evaluate(() => seen.shift);
  // This depends less than the times do on what else the machine is doing.
  const { metrics } = await session.send("Performance.getMetrics");
  const work = 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  await page.close();
  return { times, work, shift };
}

try {
  for (const [name, style, viewport] of [
    ["An article, scrolled through", "max-width: 700px; margin: auto", { width: 1440, height: 900 }],
    [
      "All ten in view at once",
      "display: grid; grid: auto / repeat(5, 1fr); gap: 8px",
      { width: 1920, height: 1080 },
    ],
  ]) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await visit(style, viewport));
    const slowest = rounds.map(({ times }) => Math.round(Math.max(...times))).toSorted((a, b) => a - b);
    const work = rounds.map(({ work }) => Math.round(work)).toSorted((a, b) => a - b)[ROUNDS >> 1];
    const shift = Math.max(...rounds.map(({ shift }) => shift));
    console.log(
      `${name}: the slowest first picture took ${slowest[ROUNDS >> 1]} ms at the median and ${slowest.at(-1)} ms at worst. Main thread, for all ten: ${work} ms. Layout shift: ${shift}.`,
    );
  }
} finally {
  await browser.close();
  await server.close();
}
