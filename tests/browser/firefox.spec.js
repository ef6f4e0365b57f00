// A smoke test in Firefox. Playwright cannot drive the system's own, so the page reports back by itself.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, isInstalled, lesson, test } from "./guest.js";
import { meaningOf } from "./sandbox.js";

/** Runs in the page. */
async function smoke() {
  const report = (result) => fetch(`report?${encodeURIComponent(JSON.stringify(result))}`);
  const frame = () => new Promise(requestAnimationFrame);
  addEventListener("error", ({ message }) => report({ message }), true);
  addEventListener("unhandledrejection", ({ reason }) => report({ message: String(reason) }));
  await customElements.whenDefined("noise-box");

  const results = [];
  for (const box of document.querySelectorAll("noise-box")) {
    await box.pause();
    await box.seek(4.5);
    const woke = new Promise((resolve) => box.addEventListener("woke", resolve));
    await box.play();
    await woke;
    await box.pause();
    await box.seek(6);
    while (box.time < 6) await frame();
    await frame().then(frame);
    const { playback, panes, camera, size } = box[Symbol.for("noisebox.stage")];
    const place = camera.toScreen([560, 40], size).map((along) => along * devicePixelRatio);
    const pixel = [...panes[0].canvas.getContext("2d").getImageData(...place, 1, 1).data];
    results.push({ digest: playback.simulation.digest(0), pixel });
  }
  report({ results });
}

test("Firefox plays a figure and the app as Node does", async ({ host, published }, info) => {
  const firefox = ["firefox-esr", "firefox"].find(isInstalled);
  test.skip(!firefox, "Firefox is not installed");
  host.files.set(
    "index.html",
    `<!doctype html><script type="module" src="${published.url}noisebox.js"></script>
    <noise-box lesson="shut-door" loop="0" style="height: 340px"></noise-box>
    <noise-box controls="editor" style="height: 640px"></noise-box><script>(${smoke})()</script>`,
  );
  // Whatever Firefox would ask of the network goes to the test's own server.
  const port = Number(new URL(host.url).port);
  const proxy = {
    type: 1,
    http: "127.0.0.1",
    http_port: port,
    ssl: "127.0.0.1",
    ssl_port: port,
    failover_direct: false,
    allow_bypass: false,
  };
  const preferences = [
    ...Object.entries(proxy).map(([name, value]) => [`network.proxy.${name}`, value]),
    ["network.connectivity-service.enabled", false],
    ["network.captive-portal-service.enabled", false],
    ["network.dns.disablePrefetch", true],
    ["network.trr.mode", 5],
    ["datareporting.policy.dataSubmissionEnabled", false],
    ["browser.preonboarding.enabled", false],
  ];
  const profile = info.outputPath("profile");
  mkdirSync(profile, { recursive: true });
  writeFileSync(
    join(profile, "user.js"),
    preferences.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(""),
  );

  const browser = spawn(
    firefox,
    ["--headless", "--no-remote", "--profile", profile, `${host.url}#lesson=shut-door`],
    {
      stdio: "ignore",
      env: { ...process.env, MOZ_HEADLESS_WIDTH: "1280", MOZ_HEADLESS_HEIGHT: "1200" },
    },
  );
  const exited = once(browser, "exit");
  const report = () => host.requests.find((path) => path.startsWith("/report?"));
  try {
    await expect.poll(report, { timeout: 100_000 }).toBeDefined();
  } finally {
    browser.kill();
    await exited;
  }

  const { message, results } = JSON.parse(decodeURIComponent(report().slice("/report?".length)));
  expect(message).toBeUndefined();
  const simulation = await (await import("../../dist/headless.js")).simulate(lesson("shut-door"));
  simulation.seek(6);
  const expected = [simulation.digest(), "alert"];
  expect(results.map(({ digest, pixel }) => [digest, meaningOf(pixel)])).toEqual([expected, expected]);
});
