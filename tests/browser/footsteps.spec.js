// Guards the frame timeline and the tools that make a runner's scene.

import AxeBuilder from "@axe-core/playwright";
import { CHAIN, hall } from "./footsteps.js";
import { expect, test } from "./sandbox.js";

const timelineOf = (page) => page.getByRole("region", { name: "Frame timeline" });
const runsOf = async (sandbox) => (await sandbox.scenario()).map.things[0].runs;

test("a scripted chain is labelled FOG 1, 2, 3, and only FOG 1 drops its landing", async ({
  sandbox,
  page,
}) => {
  const timeline = timelineOf(page);
  await sandbox.open(hall());
  await expect(timeline).toHaveCount(0);
  await sandbox.open(hall(CHAIN));
  await sandbox.seek(2.5);
  await expect(timeline.locator(".hop")).toHaveText(["jump", "FOG 1", "FOG 2", "FOG 3"]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await timeline.getByText("FOG 1").click();
  for (const fog of [1, 2, 3]) {
    await expect(timeline.locator(".hop")).toHaveText([`FOG ${fog}`]);
    // Close up, each frame on the ground is a block of its own.
    expect((await timeline.locator(".ground").getAttribute("d")).match(/M/g)).toHaveLength(fog);
    await expect(timeline.locator(".call text")).toHaveText([
      fog === 1 ? /^step[24] at 0.5, dropped$/ : /^step[24] at 0.5$/,
      /^step[13] at 1, jump$/,
    ]);
    await sandbox.button("Next hop").click();
  }
});

test("the timeline scrubs the world by frames, zooms and folds away", async ({ sandbox, page }) => {
  await sandbox.open(hall({ path: [[1500, 0]] }));
  const chart = page.getByRole("slider", { name: "Frame" });
  const { width } = await chart.boundingBox();
  await chart.click({ position: { x: width / 2 - 0.5, y: 60 } });
  await expect(chart).toHaveAttribute("aria-valuenow", "200");
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => sandbox.read(({ playback }) => playback.now)).toBeCloseTo(1.99, 5);
  await expect(timelineOf(page).getByRole("definition")).toHaveText([
    "",
    "yes",
    "0.0",
    "250.0",
    "220",
    "",
    "",
  ]);
  await page.keyboard.press("Shift+ArrowLeft");
  await expect(chart).toHaveAttribute("aria-valuenow", "189");

  for (let count = 0; count < 5; count++) await page.keyboard.press("+");
  await expect(chart).toContainText("frame 188frame 190");
  await expect(chart).not.toContainText("frame 200");
  await page.mouse.wheel(0, 2000);
  await page.mouse.wheel(0, 2000);
  await expect(chart).toContainText("frame 200");
  await sandbox.button("Frames").click();
  await expect(chart).toHaveCount(0);
});

test("a runner's path is drawn with the mouse, and edited by its handles and in the inspector", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(hall());
  await sandbox.tool("Runner", "Footsteps");
  await sandbox.option("Technique").selectOption("bunny hop, FOG 2");
  for (const corner of [
    [0, 0],
    [640, 0],
    [640, 192],
    [640, 192],
  ])
    await sandbox.click(corner);
  expect(await runsOf(sandbox)).toEqual({
    path: [
      [640, 0],
      [640, 192],
    ],
    technique: "bunny-hop",
    fog: [2],
  });

  await sandbox.tool("Select");
  await sandbox.drag([640, 192], [1280, 128]);
  await sandbox.drag([320, 0], [320, -128]);
  await page.mouse.dblclick(...(await sandbox.onScreen([640, 0])));
  expect((await runsOf(sandbox)).path).toEqual([
    [320, -128],
    [1280, 128],
  ]);

  const fogs = page.getByLabel("FOG of each hop");
  await fogs.fill("3 x");
  await fogs.press("Enter");
  await expect(page.getByRole("alert")).toContainText('"x" is not a FOG');
  await expect(fogs).toHaveValue("2");
  await fogs.fill("3, 1");
  await fogs.press("Enter");
  await sandbox.seek(2.5);
  await expect(timelineOf(page).locator(".hop")).toHaveText(["jump", "FOG 3", "FOG 1", "FOG 3"]);
});

test("painted surfaces and water are seen and heard, and a ladder snaps to its wall", async ({ sandbox }) => {
  const scenario = hall({ path: [[1200, 0]] });
  // Off the drawing grid.
  for (const corner of scenario.map.vertices) corner[1] *= 310 / 320;
  await sandbox.open(scenario);
  const shades = async () => {
    const row = [];
    for (let x = 300; x < 340; x += 2) row.push(String(await sandbox.pixel([x, 100])));
    return new Set(row).size;
  };
  expect(await shades()).toBe(1);
  await sandbox.tool("Surface", "Footsteps");
  await sandbox.drag([192, -192], [512, 192]);
  await sandbox.option("Surface").selectOption("grate");
  await sandbox.click([400, -100]);
  await sandbox.tool("Water");
  await sandbox.drag([704, -192], [960, 192]);
  expect(await shades()).toBeGreaterThan(1);
  const [red, , blue] = await sandbox.pixel([800, 100]);
  expect(blue - red).toBeGreaterThan(20);

  await sandbox.tool("Ladder");
  const ladders = async () =>
    (await sandbox.scenario()).map.lines.filter(({ flags }) => flags?.includes("ladder"));
  await sandbox.drag([0, 310], [128, 310]);
  expect((await ladders()).map(({ back }) => back)).toEqual([undefined]);
  await sandbox.click([64, 310]);
  expect(await ladders()).toEqual([]);

  await sandbox.seek(5);
  const samples = (await sandbox.events("footstep")).flatMap(({ audible }) => audible?.sample ?? []);
  expect([...new Set(samples)]).toEqual(["step", "grate", "wade", "slosh"]);
});

test("on a phone the timeline starts folded, and nothing overflows", async ({ sandbox, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await sandbox.visit();
  await sandbox.open(hall(CHAIN));
  await expect(sandbox.button("Frames")).toHaveAttribute("aria-expanded", "false");
  await sandbox.button("Frames").click();
  await sandbox.button("Hear your FOG").click();
  for (const part of [".frames-bar", ".transport", ".dialog-body"])
    expect(await page.locator(part).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});
