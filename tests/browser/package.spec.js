// Guards the npm package: the packed tarball, in an empty project outside the checkout, with no network.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, createServer } from "vite";
import { npmScript } from "../../scripts/programs.mjs";
import { expect, Figure, lesson, root, serve, test } from "./guest.js";
import { noisebox } from "./sandbox.js";

test.describe.configure({ mode: "default" });

let project;
const run = (command, args, cwd = project) => execFileSync(command, args, { cwd, encoding: "utf8" });
const npm = (args, cwd) => run(process.execPath, [npmScript(), ...args], cwd);
const write = (name, text) => writeFileSync(join(project, name), text);

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "noisebox user "));
  const quiet = ["--offline", "--silent", "--no-audit", "--no-update-notifier"];
  const tarball = npm(["pack", "--ignore-scripts", "--pack-destination", project, ...quiet], root).trim();
  write("package.json", '{"type": "module"}');
  write("door.json", lesson("shut-door"));
  npm(["install", `./${tarball}`, ...quiet]);
});

test.afterAll(() => rmSync(project, { recursive: true, force: true }));

test("in Node the element imports without a DOM, and the headless API agrees with the command line", () => {
  write(
    "use.js",
    `import { readFileSync } from "node:fs";
    import * as element from "noisebox";
    import * as headless from "noisebox/headless";
    const world = await headless.simulate(readFileSync("door.json", "utf8"));
    world.seek(6);
    const [digest, woken] = [world.digest(), world.happenings().filter(({ kind }) => kind === "woke")];
    world.act({ noise: { at: [48, 48], volume: 17 } });
    const again = await headless.simulate(world.payload());
    again.seek(6);
    console.log(JSON.stringify({
      exports: [Object.keys(element), Object.keys(headless)],
      digest,
      woken: woken.map(({ thing }) => thing),
      levels: [[48, 48], [9000, 0]].map((at) => again.levelAt(at)),
      actions: JSON.parse(world.save()).script.length,
      refusal: await headless.simulate({ noisebox: 1, rule: "boom" }).catch((error) => error.message),
    }));`,
  );
  expect(JSON.parse(run("node", ["use.js"]))).toEqual({
    exports: [["NoiseBox"], ["simulate"]],
    digest: JSON.parse(noisebox("run", join(project, "door.json"), "--seconds", "6", "--json")).digest,
    woken: [1],
    levels: [17, 0],
    actions: 4,
    refusal: expect.stringContaining("unknown field `rule`"),
  });
});

test("the types describe both entry points", () => {
  write(
    "use.ts",
    `import type { NoiseBox } from "noisebox";
    import { type Happening, simulate } from "noisebox/headless";
    const box: NoiseBox = document.createElement("noise-box");
    box.addEventListener("woke", ({ detail }) => detail.thing?.toFixed());
    box.addEventListener("error", ({ message }) => message.length);
    await box.fire({ weapon: "shotgun", angle: 90 });
    // @ts-expect-error
    await box.act({ nosie: {} });
    // @ts-expect-error
    await simulate({ noisebox: 1, rules: "quake" });
    export const first: Happening = (await simulate({ noisebox: 1, rules: "boom" })).happenings()[0];`,
  );
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "use.ts"];
  expect(run(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), ...options])).toBe("");
});

async function expectToPlay(page, url) {
  await page.goto(url);
  const figure = await new Figure(page).ready();
  await figure.call("seek", 5);
  await figure.shows([560, 40]).toBe("alert");
}

test("the element works from a plain script tag", async ({ page }) => {
  const site = await serve({ folder: project });
  write(
    "plain.html",
    '<script src="node_modules/noisebox/dist/noisebox.classic.js"></script><noise-box src="door.json"></noise-box>',
  );
  await expectToPlay(page, `${site.url}plain.html`).finally(site.close);
});

test("the element works under Vite, served and built", async ({ page }) => {
  write(
    "index.html",
    '<!doctype html><script type="module">import "noisebox";</script><noise-box lesson="shut-door"></noise-box>',
  );
  const settings = { root: project, configFile: false, logLevel: "error" };
  const server = await (await createServer({ ...settings, server: { host: "localhost", port: 0 } })).listen();
  await expectToPlay(page, server.resolvedUrls.local[0]).finally(() => server.close());

  await build(settings);
  const site = await serve({ folder: join(project, "dist") });
  await expectToPlay(page, site.url).finally(site.close);
  // The bundle has no sandbox beside it.
  await expect(page.getByText("Open in the sandbox")).toHaveCount(0);
});
