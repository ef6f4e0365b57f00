// Guards that a link replays what its author saw, and that wasm and the native build agree.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, freedoom2, noisebox, room, Sandbox, test } from "./sandbox.js";

async function shareLink(sandbox, page) {
  await sandbox.button("Share").click();
  return page.getByRole("textbox", { name: "Link" }).inputValue();
}

test("a shared link replays the same way in a new tab, after actions and an edit in mid-run", async ({
  sandbox,
  page,
  context,
}) => {
  const things = [
    { kind: "player", at: [-256, 0] },
    { kind: "imp", at: [256, 128] },
  ];
  await sandbox.open({ settings: { chase: true }, map: room([-384, -256], [384, 256], things) });
  await sandbox.button("Play").click();
  await sandbox.click([0, 0]);
  await sandbox.tool("Wall");
  await sandbox.drag([128, -128], [128, 256]);
  await sandbox.tool("Fire");
  await sandbox.click([0, -200]);
  await sandbox.runFor(1.2);
  const now = await sandbox.read(({ playback }) => playback.now);
  const [digest, events] = [await sandbox.digest(), await sandbox.events()];
  expect(events.map((event) => event.kind)).toEqual(expect.arrayContaining(["alert", "woke", "attack"]));

  const link = await shareLink(sandbox, page);
  await expect(page.getByText(`The link is ${link.length} characters long.`)).toBeVisible();
  const other = new Sandbox(await context.newPage());
  await other.visit(link);
  await other.pause();
  await other.seek(now);
  expect(await other.events()).toEqual(events);
  expect(await other.digest()).toBe(digest);
  await other.shows([128, 0]).toBe("dark");
});

test("a link opens just before its first action, and keeps the script as it is", async ({
  sandbox,
  page,
}) => {
  const script = [22.1, 25].map((time) => ({ time, do: { noise: { at: [64, 64] } } }));
  await sandbox.open({ map: room([0, 0], [256, 256]), script });
  const link = await shareLink(sandbox, page);
  await page.getByLabel("Open at 21 s").uncheck();
  await expect(page.getByRole("textbox", { name: "Link" })).not.toHaveValue(link);
  await sandbox.visit(link);
  await expect.poll(() => sandbox.read(({ playback }) => playback.now)).toBe(21);
  expect((await sandbox.scenario()).script).toEqual(script);
});

test("a whole imported map gives a long link, and a file instead", async ({ sandbox, page }) => {
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);
  await sandbox.drop(freedoom2);
  await page.getByRole("button", { name: "MAP01" }).click();
  await expect(page.getByRole("heading", { name: "MAP01 of freedoom2.wad" })).toBeVisible();
  const link = await shareLink(sandbox, page);
  expect(link.length).toBeLessThan(100_000);
  await expect(page.getByText("Send the file instead")).toBeVisible();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    sandbox.button("Save as a file").click(),
  ]);
  expect(download.suggestedFilename()).toBe("map01-of-freedoom2-wad.json");
  expect(JSON.parse(readFileSync(await download.path())).map.sectors).toHaveLength(198);
});

test("a view that is far off the map is left out of the link", async ({ sandbox, page }) => {
  await sandbox.read((stage) => stage.pan(40_000 * stage.camera.scale, 0));
  await sandbox.visit(await shareLink(sandbox, page));
  await expect(page).toHaveTitle(/See what the monsters hear/);
  expect((await sandbox.scenario()).view.area).toBeUndefined();
});

test("a link is not left on show when another scenario opens behind it", async ({ sandbox, page }) => {
  await shareLink(sandbox, page);
  await sandbox.visit("#lesson=fog");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a damaged link says what is wrong, and the open scenario is untouched", async ({ sandbox, page }) => {
  const link = await shareLink(sandbox, page);
  await page.keyboard.press("Escape");
  await sandbox.open({ title: "Mine", map: room([0, 0], [256, 256]) });
  const before = await sandbox.scenario();
  await page.evaluate(
    (hash) => {
      location.hash = hash;
    },
    new URL(link).hash.slice(0, -40),
  );
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await sandbox.scenario()).toEqual(before);
});

// Between them these use every mechanic: the opening scene has all five, and the other games move things their own ways.
for (const rules of ["boom", "mbf", "heretic", "hexen", "strife"]) {
  test(`the opening scene under ${rules} has one digest natively and in wasm`, async ({
    sandbox,
  }, testInfo) => {
    const opening = JSON.parse(readFileSync("web/lessons/opening.json"));
    const scenario = { ...opening, rules, view: {}, settings: { ...opening.settings, attack: true } };
    const file = testInfo.outputPath("scenario.json");
    writeFileSync(file, JSON.stringify(scenario));
    const native = JSON.parse(noisebox("run", file, "--seconds", "15", "--json"));
    if (rules === "boom") {
      const kinds = ["alert", "woke", "line-fired", "carried", "sound", "footstep"];
      expect(native.events.map((event) => event.kind)).toEqual(expect.arrayContaining(kinds));
    }

    await sandbox.open(scenario);
    await sandbox.seek(15);
    expect(await sandbox.digest()).toBe(native.digest);
  });
}
