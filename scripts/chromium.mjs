// Finds a Chromium for the tests and benchmarks: $CHROMIUM, or the first on PATH or in the usual place.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const folders = (process.env.PATH ?? "").split(delimiter);

function findChromium() {
  const found = [
    ...names.flatMap((name) => folders.map((folder) => join(folder, name))),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  ].find(existsSync);
  if (!found) throw new Error("No Chromium was found. Install one, or set CHROMIUM to its path.");
  return found;
}

/** For Playwright's `chromium.launch`. The flags keep the browser off the network. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findChromium(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"],
};
