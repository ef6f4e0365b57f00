// Guards the script and the clock while a person acts: nothing goes, and nothing jumps, without a word.

import { expect, test as guestTest, lesson } from "./guest.js";
import { room, test } from "./sandbox.js";

const WALK = {
  map: room([0, 0], [1024, 512], [{ kind: "player", at: [64, 256] }]),
  script: [
    { time: 1, do: { steer: { forward: 1 } } },
    { time: 3, do: { noise: { at: [500, 100] } } },
    { time: 4, do: { steer: {} } },
  ],
};
const kindsOf = (script) => script.map((cue) => Object.keys(cue.do)[0]);
const scriptOf = async (sandbox) => (await sandbox.scenario()).script;
const loopOf = (sandbox) => sandbox.read(({ playback }) => playback.loop);

test("a noise in a scene that has looped keeps the script, and Undo gives the loop back", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ ...WALK, view: { repeat: 6 } });
  await sandbox.seek(6);
  await sandbox.seek(0.5);
  await sandbox.click([800, 400]);
  expect(kindsOf(await scriptOf(sandbox))).toEqual(["noise", "steer", "noise", "steer"]);
  await expect(page.getByText("The loop is off")).toBeVisible();
  expect(await loopOf(sandbox)).toBe(0);
  await page.reload();
  await sandbox.button("Undo").click();
  expect([await loopOf(sandbox), await scriptOf(sandbox)]).toEqual([6, WALK.script]);
  await sandbox.button("Redo").click();
  expect(await loopOf(sandbox)).toBe(0);
});

test("an edit late in a scene keeps the clock, or says why it went back", async ({ sandbox, page }) => {
  await sandbox.open(WALK);
  await sandbox.seek(90);
  await sandbox.tool("Wall");
  await sandbox.drag([700, 0], [700, 200]);
  await sandbox.tool("Noise");
  await sandbox.click([800, 400]);
  expect((await scriptOf(sandbox)).map(({ time }) => time)).toEqual([1, 3, 4, 90]);

  // As if the scenario were heavy: each piece of work takes a tenth of a second.
  await sandbox.seek(90);
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    let calls = 0;
    performance.now = () => now() + 100 * ++calls;
  });
  await sandbox.button("Undo").click();
  await expect(page.getByText("The clock went back to 0, since playing 90 s again")).toBeVisible();
  await expect(sandbox.button("Go to 90 s")).toBeVisible();
});

test("the timeline's arrows and Shift alone do not steer", async ({ sandbox, page }) => {
  await sandbox.open(WALK);
  await sandbox.seek(2);
  await sandbox.tool("Steer the player", "Doom");
  await page.keyboard.press("Shift");
  await page.getByRole("slider", { name: "Time" }).press("ArrowLeft");
  expect(await sandbox.read(({ playback }) => playback.tic)).toBe(69);
  expect(await scriptOf(sandbox)).toEqual(WALK.script);
});

test("steering over a walk replaces only that walk, and says so beside an Undo", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(WALK);
  await sandbox.seek(2);
  await sandbox.tool("Steer the player", "Doom");
  await page.keyboard.press("a");
  expect((await scriptOf(sandbox)).map(({ time }) => time)).toEqual([1, 2, 2, 3]);
  const notice = page.locator(".notice");
  await expect(notice).toContainText("replaces the player's recorded steering from 2.0 s to 4.0 s");
  await notice.getByRole("button", { name: "Undo" }).click();
  expect(await scriptOf(sandbox)).toEqual(WALK.script);
  await expect(notice).toHaveCount(0);
});

test("a key that is held through a rewind is let go where it was", async ({ sandbox, page }) => {
  await sandbox.open({ map: WALK.map });
  await sandbox.seek(1);
  await sandbox.tool("Steer the player", "Doom");
  await page.keyboard.down("w");
  await sandbox.read(({ playback }) => playback.step(35));
  await page.keyboard.press("Home");
  await page.keyboard.up("w");
  expect(await scriptOf(sandbox)).toEqual([
    { time: 1, do: { steer: { forward: 1 } } },
    { time: 2, do: { steer: {} } },
  ]);
});

guestTest("a figure keeps its script too, and offers Undo for steering", async ({ page, host }) => {
  const json = JSON.stringify({ noisebox: 1, ...WALK });
  const figure = await host.show(`<noise-box tools="steer">${json}</noise-box>`);
  await figure.ready();
  const end = () => figure.read(({ playback }) => playback.about.script_end);
  await figure.seek(6);
  await figure.seek(0.5);
  await figure.call("act", { noise: { at: [800, 400] } });
  expect(await end()).toBe(4);

  await figure.seek(2);
  await figure.call("act", { steer: { turn: 1 } });
  await expect(page.getByText("replaces the player's recorded steering")).toBeVisible();
  expect(await end()).toBe(3);
  await figure.button("Undo").click();
  expect(await end()).toBe(4);
});

guestTest("the headless API adds an action after a seek back", async () => {
  const { simulate } = await import("../../dist/headless.js");
  const world = await simulate(lesson("shut-door"));
  const before = JSON.parse(world.save()).script;
  world.seek(20);
  world.seek(0.1);
  world.act({ noise: { at: [48, 48] } });
  expect(JSON.parse(world.save()).script.slice(1)).toEqual(before);
});
