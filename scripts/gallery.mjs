// Draws each lesson's thumbnails and measures its figure, into web/lessons/gallery. It needs the modules that
// `npm run build` makes. With names, it does only those lessons.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { createServer } from "vite";
import { launchOptions } from "./chromium.mjs";
import { root } from "./programs.mjs";

const folder = join(root, "web", "lessons", "gallery");

/** Runs in the page. */
async function drawLessons(names) {
  const { LESSONS } = await import("/web/lessons/catalogue.ts");
  const { loadLesson } = await import("/web/lessons/index.ts");
  const { sizeOf } = await import("/web/render/figure-size.ts");
  const { PictureRenderer } = await import("/web/pictures/renderer.ts");
  const { Pane } = await import("/web/render/pane.ts");
  const results = [];
  for (const { name, moment } of LESSONS.filter(({ name }) => !names.length || names.includes(name))) {
    const text = await loadLesson(name);
    const { view, playback } = await PictureRenderer.open(text, { width: 640 });
    const result = { name, size: sizeOf(new Pane(view, 0), playback.about.view.area), pictures: {} };
    // Without words, which would be too small to read.
    const bare = JSON.stringify({ ...JSON.parse(text), labels: [], steps: [] });
    for (const theme of ["light", "dark"]) {
      const options = { width: 384, height: 240, theme, titled: false, wholeMap: true };
      const renderer = await PictureRenderer.open(bare, options);
      renderer.view.show("names", false);
      result.pictures[theme] = (await renderer.still(moment)).toDataURL("image/webp", 0.8).split(",")[1];
    }
    results.push(result);
  }
  return results;
}

const server = await (
  await createServer({ root, server: { port: 0, hmr: false }, logLevel: "warn" })
).listen();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls.local[0]}embed.html`);
  const sizes = JSON.parse(readFileSync(join(folder, "sizes.json")));
  for (const { name, size, pictures } of await page.evaluate(drawLessons, process.argv.slice(2))) {
    sizes[name] = size;
    for (const [theme, data] of Object.entries(pictures))
      writeFileSync(join(folder, `${name}-${theme}.webp`), Buffer.from(data, "base64"));
  }
  const rows = Object.keys(sizes)
    .toSorted()
    .map((name) => `  "${name}": ${JSON.stringify(sizes[name])}`);
  writeFileSync(join(folder, "sizes.json"), `{\n${rows.join(",\n")}\n}\n`);
} finally {
  await browser.close();
  await server.close();
}
