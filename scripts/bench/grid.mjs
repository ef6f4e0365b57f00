// The sound grid's benchmarks: natively, then as wasm in Chromium.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../chromium.mjs";
import { ensureWasmTools, root, run } from "../tools.mjs";

const folder = join(root, "target", "bench-wasm");

ensureWasmTools();
run("cargo", ["build", "--quiet", "--release", "--bin", "bench-grid"]);
run("wasm-pack", [
  ...["--log-level", "warn", "build", join("crates", "bench"), "--target", "web", "--mode", "no-install"],
  ...["--no-pack", "--out-dir", folder, "--out-name", "bench", "--profile", "wasm", "--", "--quiet"],
]);

console.log("\nThe sound grid, natively\n");
run("cargo", ["run", "--quiet", "--release", "--bin", "bench-grid"]);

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
    return file.startsWith("bench")
      ? route.fulfill({ headers, path: join(folder, file) })
      : route.fulfill({ headers, contentType: "text/html", body: "" });
  });
  await page.goto("http://localhost/");
  const names = await page.evaluate(async () => {
    globalThis.bench = await import("/bench.js");
    await globalThis.bench.default();
    return globalThis.bench.names();
  });

  console.log(`The sound grid, as wasm in Chromium ${browser.version()}\n`);
  for (const name of names) console.log(await page.evaluate((name) => globalThis.bench.run(name), name));
} finally {
  await browser.close();
}
