// Makes docs/noisebox.gif from the first scene, with the built app's own Embed dialog. Run `npm run build` first.

import { statSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "./chromium.mjs";
import { root } from "./programs.mjs";

const path = join(root, "docs", "noisebox.gif");
const server = await preview({ root, preview: { port: 0 } });
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(300_000);
  await page.goto(`${server.resolvedUrls.local[0]}#lesson=sound`);
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByRole("button", { name: "Markdown" }).click();
  await page.getByLabel("The steps, with their captions").uncheck();
  await page.getByLabel("Length").fill("4.5");
  await page.getByLabel("Width").fill("640");
  await page.keyboard.press("Tab");
  await page.getByLabel("Fewer frames").check();
  const save = page.getByRole("button", { name: "Save the GIF" });
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  await download.saveAs(path);
  console.log(`Wrote ${path}, ${Math.round(statSync(path).size / 1000)} kB.`);
} finally {
  await browser.close();
  await server.close();
}
