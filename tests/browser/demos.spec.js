// Guards demos in the app: dropping one, following it, its summary, taking over, and what is refused.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, freedoom2, noisebox, test } from "./sandbox.js";

const DEMOS = "tests/reference/demos";
const [arenas, fight] = [`${DEMOS}/wads/arenas.wad`, `${DEMOS}/arena/imp-fight-cl21.lmp`];

async function openTogether(page, ...paths) {
  await page.locator("input[type=file]").first().setInputFiles(paths);
  await expect(page.getByRole("heading", { name: /\.lmp on MAP/ })).toBeVisible();
}

test("a demo gives the same digest in the browser as natively", async ({ sandbox, page }, testInfo) => {
  await openTogether(page, arenas, fight);
  await sandbox.seek(10);
  const saved = testInfo.outputPath("demo.json");
  writeFileSync(saved, JSON.stringify(await sandbox.scenario()));
  expect(await sandbox.digest()).toBe(JSON.parse(noisebox("run", saved, "--seconds", "10", "--json")).digest);
  expect(noisebox("trace", saved)).toBe(noisebox("trace", arenas, "--demo", fight));
});

test("the summary says why a monster woke, and a click goes to that moment", async ({ sandbox, page }) => {
  await openTogether(page, arenas, fight);
  await sandbox.seek(10);
  await sandbox.button("Who woke, and why?").click();
  await page
    .getByRole("button", { name: /^0:0.* (saw|heard) the player/ })
    .first()
    .click();
  await expect.poll(() => sandbox.read(({ playback }) => playback.now)).toBeLessThan(10);
});

test("steering takes over from a demo", async ({ sandbox, page }) => {
  await openTogether(page, arenas, fight);
  await sandbox.seek(2);
  await sandbox.read(({ playback }) => playback.act({ steer: { forward: 1 } }));
  await sandbox.runFor(0.5);
  expect((await sandbox.events("demo-ended")).map(({ time }) => Math.floor(time))).toEqual([2]);
});

test("a WAD's own demo plays with the view on the player, until the user pans", async ({ sandbox, page }) => {
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);
  await sandbox.drop(freedoom2);
  await page.getByRole("dialog").getByRole("button", { name: "MAP01" }).click();
  await sandbox.button("Play DEMO1").click();
  await expect(page.getByRole("heading", { name: /^DEMO1 on MAP/ })).toBeVisible();
  const isCentred = ({ camera, panes }) =>
    `${camera.centre}` === `${panes[0].world.things.find(({ glyph }) => glyph === "player").at}`;
  await sandbox.seek(8);
  expect(await sandbox.read(isCentred)).toBe(true);
  await sandbox.read((stage) => stage.pan(100, 0));
  await sandbox.seek(9);
  expect(await sandbox.read(isCentred)).toBe(false);
  await expect(page.getByLabel("The view follows the player")).not.toBeChecked();
});

test("a demo without its WAD, and one of several players, are refused by name", async ({ sandbox, page }) => {
  await sandbox.drop(fight);
  await expect(page.getByRole("alert")).toContainText("Open the WAD that it is for first");
  await openTogether(page, arenas, fight);
  const demo = readFileSync(`${DEMOS}/arena/barrels-cl2.lmp`);
  demo[10] = 1;
  await sandbox.drop("two.lmp", demo);
  await expect(page.getByRole("alert")).toContainText("multiplayer");
});
