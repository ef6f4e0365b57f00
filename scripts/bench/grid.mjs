// The sound grid's benchmarks: natively, then as wasm in Chromium.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.mjs";
import { run } from "../programs.mjs";
import { buildModule, folderOf } from "../wasm.mjs";

const folder = folderOf("bench");

await buildModule("bench");
await run("cargo", ["build", "--quiet", "--release", "--bin", "bench-grid"]);

console.log("\nThe sound grid, natively\n");
await run("cargo", ["run", "--quiet", "--release", "--bin", "bench-grid"]);

const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  // Only an isolated page gets a clock finer than 0.1 ms.
  const headers = {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  };
  // Every request is answered here, so nothing needs to listen at this address.
  await page.route("**/*", (route) => {
    const file = new URL(route.request().url()).pathname.slice(1);
    return file.startsWith("noisebox")
      ? route.fulfill({ headers, path: join(folder, file) })
      : route.fulfill({ headers, contentType: "text/html", body: "" });
  });
  await page.goto("http://localhost/");
  const names = await page.evaluate(async () => {
    globalThis.bench = await import("/noisebox.js");
    await globalThis.bench.default();
    return globalThis.bench.names();
  });

  console.log(`The sound grid, as wasm in Chromium ${browser.version()}\n`);
  for (const name of names) console.log(await page.evaluate((name) => globalThis.bench.run(name), name));
} finally {
  await browser.close();
}
