// Guards what a figure's author does in the app: steps, labels, aiming, the frame and things to drag.

import { expect, room, test } from "./sandbox.js";

const THINGS = [
  { kind: "player", at: [64, 128] },
  { kind: "imp", at: [400, 128] },
];
const SCENE = { map: room([0, 0], [512, 256], THINGS), script: [{ time: 1, do: { fire: {} } }] };

test.beforeEach(async ({ sandbox }) => {
  await sandbox.open(SCENE);
  await sandbox.tool("Select");
});

test("one click makes a step of the paused moment, which can be edited, moved and undone", async ({
  sandbox,
  page,
}) => {
  const steps = async () => (await sandbox.scenario()).steps ?? [];
  async function add(time, caption) {
    await sandbox.seek(time);
    await sandbox.click([400, 128]);
    await sandbox.button("Make a step of this moment").click();
    await page.keyboard.type(caption);
    await page.keyboard.press("Tab");
  }
  await add(2, "It **wakes**");
  await add(0.5, "It sleeps");
  expect(await steps()).toMatchObject([
    { time: 0.5, caption: "It sleeps", highlight: { things: [1] } },
    { time: 2, caption: "It **wakes**", highlight: { things: [1] } },
  ]);
  await page.getByLabel("Pause here").uncheck();
  await sandbox.button("Edit this step").click();
  await page.getByText("Steps (2)").click();
  await sandbox.button("Move step 1 down").click();
  expect((await steps()).map(({ time, pause = true }) => [time, pause])).toEqual([
    [2, true],
    [0.5, false],
  ]);
  await sandbox.button("Previous").click();
  await expect(page.getByRole("region", { name: "Step" }).locator("strong")).toHaveText("wakes");
  await sandbox.button("Remove step 1").click();
  expect(await steps()).toHaveLength(1);
  await sandbox.button("Undo").click();
  expect(await steps()).toHaveLength(2);
});

test("a label is typed in place, points, follows a thing and is typed again", async ({ sandbox, page }) => {
  const labels = async () => (await sandbox.scenario()).labels;
  await sandbox.tool("Label", "Map");
  await sandbox.click([200, 200]);
  // Every letter here is also a tool's key.
  await page.keyboard.type("wall room");
  await page.keyboard.press("Enter");
  await sandbox.drag([300, 40], [400, 128]);
  await page.keyboard.type("it");
  await sandbox.click([100, 30]);
  await sandbox.click([100, 30]);
  await page.keyboard.type("never mind");
  await page.keyboard.press("Escape");
  expect(await labels()).toMatchObject([
    { text: "wall room" },
    { text: "it", follows: 1, arrow: expect.any(Array) },
  ]);

  await sandbox.tool("Select");
  await sandbox.drag([400, 128], [400, 192]);
  await page.mouse.dblclick(...(await sandbox.onScreen([300, 104])));
  await page.keyboard.type("the imp");
  await page.keyboard.press("Enter");
  expect((await labels()).map(({ text }) => text)).toEqual(["wall room", "the imp"]);
});

test("a scripted shot is aimed again on the map", async ({ sandbox, page }) => {
  await page.getByText("Script (1)").click();
  await page.getByRole("button", { name: /^Aim again/ }).click();
  await sandbox.click([64, 240]);
  const [{ time, do: action }] = (await sandbox.scenario()).script;
  expect([time, action.fire.angle]).toEqual([1, expect.closeTo(90, -0.5)]);
});

test("the frame is dragged by an edge, and a double click gives the default back", async ({
  sandbox,
  page,
}) => {
  await sandbox.tool("Frame", "Map");
  await sandbox.drag([532, 128], [300, 128]);
  expect((await sandbox.scenario()).frame).toEqual([
    [-20, -20],
    [expect.closeTo(300, -0.5), 276],
  ]);
  await page.mouse.dblclick(...(await sandbox.onScreen([100, 100])));
  expect((await sandbox.scenario()).frame).toBeUndefined();
});

test("a thing is marked for readers to drag", async ({ sandbox, page }) => {
  await sandbox.click([400, 128]);
  await page.getByLabel("A figure's reader may drag it").check();
  expect((await sandbox.scenario()).draggable).toEqual([1]);
});
