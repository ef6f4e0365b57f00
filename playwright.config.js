import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

// The built site, served from a sub-path. NOISEBOX_URL points the tests at a running `npm start` instead.
const served = "http://localhost:4179/some/where/";
const baseURL = process.env.NOISEBOX_URL ?? served;

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // Generous, since nothing here measures speed.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { baseURL, launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 20_000 },
  webServer:
    baseURL === served
      ? {
          command: "node node_modules/vite/bin/vite.js preview --port 4179 --strictPort --base /some/where/",
          url: served,
        }
      : undefined,
});
