// Guards the npm package: the packed tarball, in an empty project outside the checkout, with no network.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

/** Runs a module in the project, and gives back what it leaves in `answer`. */
function answerOf(source) {
  write("ask.js", `import { readFileSync } from "node:fs";\n${source}\nconsole.log(JSON.stringify(answer));`);
  return JSON.parse(run("node", ["ask.js"]));
}

test("noisebox/grid gives an exported level the sandbox's numbers", () => {
  const manor = join(root, "tests/tiles/manor.txt");
  write("manor.grid.json", noisebox("export", manor, "--json"));
  const heard = answerOf(`import { loadGrid } from "noisebox/grid";
    const grid = await loadGrid(readFileSync("manor.grid.json", "utf8"));
    const answer = grid.level.sounds.map(({ name }) =>
      grid.hear([8, 16], name).map(({ level, hears, delay = null, direction = null }) => [level, hears, delay, direction]));`);
  const { sounds, rows } = JSON.parse(noisebox("table", manor, "--tile", "8,16", "--json"));
  const expected = sounds.map((_, column) =>
    rows
      .map(({ heard }) => heard[column])
      .map(({ level, hears, seconds, from }) => [level, hears, seconds, from]),
  );
  expect(heard).toEqual(expected);
  expect(heard.map((row) => row.some(([, hears]) => hears))).toEqual([true, true, true]);
});

test("noisebox/grid steps a level of one's own, and names what it refuses", () => {
  const answer = answerOf(`import { loadGrid } from "noisebox/grid";
    const level = { noisebox_grid: 1, echo: false, rows: ["..+.", "####"] };
    const grid = await loadGrid(level);
    grid.setTile([2, 0], ".");
    grid.emit([0, 0], { volume: 10, reach: 4 });
    grid.step();
    grid.step();
    const attempts = [
      () => loadGrid({ ...level, ecko: true }), () => loadGrid({ noisebox: 1 }), () => loadGrid({ ...level, rows: ["?"] }),
      () => grid.emit([0, 1], 5), () => grid.hear([0.5, 0], 5), () => grid.hear([0, 0], "bell"), () => grid.setTile([9, 9], "."),
    ];
    const refusals = await Promise.all(attempts.map(async (attempt) => attempt()).map((tried) => tried.catch((error) => error.message)));
    const answer = { levels: [grid.levels().constructor.name, ...grid.levels()], refusals };`);
  expect(answer.levels).toEqual(["Float32Array", 0, 0, 5, 0, 0, 0, 0, 0]);
  const causes = [
    'no field "ecko"',
    "not a level",
    'no tile "?"',
    "not in an open square",
    "not 0.5",
    'no sound "bell"',
    "9, 9 is outside",
  ];
  expect(answer.refusals).toEqual(causes.map((cause) => expect.stringContaining(cause)));
});

test("the manual's example for games runs as it is written", () => {
  const [, example] = readFileSync(join(root, "docs/games.md"), "utf8").match(/```js\n(.*?)```/s);
  const level = readFileSync(join(root, "public/examples/stealth/heist.grid.json"), "utf8");
  write("manual.js", `const json = ${JSON.stringify(level)};\n${example}`);
  expect(run("node", ["manual.js"])).toBe("Vault guard gets 3.6 from 90° after 0.15 s\n");
});

test("the stealth example is lost by walking straight in, and won with a coin", () => {
  cpSync(join(root, "public/examples/stealth"), join(project, "stealth"), { recursive: true });
  const endings = answerOf(`import { startGame } from "./stealth/game.js";
    const ways = { r: [1, 0], d: [0, 1], u: [0, -1] };
    const answer = [];
    for (const moves of ["rdddddrrrrrrrrrrrrrrruuuuuu", "rdddddrrrrrrrrrrrrC..............rrruuuuuu"]) {
      const game = await startGame(readFileSync("stealth/heist.grid.json", "utf8"));
      for (const move of moves) {
        if (move === "C") game.throwCoin([19, 11]);
        else if (ways[move]) game.walk(ways[move]);
        for (let step = 0; step < 5; step++) game.step();
      }
      answer.push(game.state);
    }`);
  expect(endings).toEqual(["caught", "won"]);
});

test("headless happenings carry their numbers, and a guard's place and duty can be read", () => {
  write("yard.txt", "#######\n#@...g#\n#######\n");
  const answer = answerOf(`import { simulate } from "noisebox/headless";
    const world = await simulate(${JSON.stringify(noisebox("link", join(project, "yard.txt")))});
    world.act({ noise: { at: [160, -96], sound: "footstep", alerts: false } });
    world.seek(2.5);
    const answer = [world.happenings().find(({ kind }) => kind === "noticed"), world.thing(1)];`);
  expect(answer).toMatchObject([
    { name: "Guard 1", sound: "footstep", level: 5, delay: 0.15, direction: 180 },
    { name: "Guard 1", kind: "creature", tile: [2, 1], at: [160, -96], angle: 180, duty: "looking" },
  ]);
});

test("the types describe every entry point", () => {
  write(
    "use.ts",
    `import type { NoiseBox } from "noisebox";
    import { loadGrid } from "noisebox/grid";
    import { type Happening, simulate } from "noisebox/headless";
    const grid = await loadGrid({ noisebox_grid: 1, rows: [".."] });
    grid.hear([0, 0], 9, [{ at: [1, 0], mood: "sour" }])[0].listener.mood.trim();
    // @ts-expect-error
    grid.emit([0, 0], { volume: 9 });
    (await simulate("")).thing(0)?.duty?.trim();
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
