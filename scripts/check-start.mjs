// `npm run check-start`: runs `npm start`, and plays a dropped map in the app that it serves.

import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { fail, npmScript, root, runPackage } from "./programs.mjs";

const isWindows = process.platform === "win32";
// In a process group of its own, so that npm and the server under it can be stopped together.
const start = spawn(process.execPath, [npmScript(), "start"], {
  cwd: root,
  detached: !isWindows,
  stdio: ["ignore", "inherit", "pipe"],
});
process.on("SIGINT", () => process.exit(130));
process.on("exit", () => {
  if (start.exitCode !== null) return;
  if (isWindows) spawnSync("taskkill", ["/pid", String(start.pid), "/t", "/f"]);
  else process.kill(-start.pid);
});

const url = await new Promise((resolve) => {
  start.on("close", () => fail("`npm start` ended without serving the app."));
  createInterface({ input: start.stderr }).on("line", (line) => {
    console.error(line);
    const found = line.match(/Everything is built\. Open (\S+)/);
    if (found) resolve(found[1]);
  });
});
const env = { ...process.env, NOISEBOX_URL: url };
await runPackage("@playwright/test", "playwright", ["test", "starting.spec.js"], { env });
process.exit();
