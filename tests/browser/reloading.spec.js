// Guards what comes back with stored work: its undo steps, its view and its WAD, and what earlier releases stored.

import { readFileSync } from "node:fs";
import { downloaded, expect, room, Sandbox, test } from "./sandbox.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const go = (page, hash) => page.evaluate((to) => location.assign(to), hash);
const ROOM = { title: "Mine", map: room([0, 0], [512, 512], [{ kind: "player", at: [64, 64] }]) };

async function reload(sandbox) {
  await sandbox.page.reload();
  await sandbox.page.locator(".panes > canvas").first().waitFor();
}

async function openRecent(sandbox, name) {
  await sandbox.button("File").click();
  await sandbox.button("Recent work…").click();
  await sandbox.page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .click();
  await expect(heading(sandbox.page, name)).toBeVisible();
}

const WAYS_BACK = {
  "a reload": reload,
  async Back(sandbox) {
    await go(sandbox.page, "#lesson=fog");
    await expect(heading(sandbox.page, "Mine")).toHaveCount(0);
    await sandbox.page.goBack();
    await expect(heading(sandbox.page, "Mine")).toBeVisible();
  },
  async "opening it again"(sandbox) {
    await sandbox.visit("?again");
    await openRecent(sandbox, "Mine");
  },
};
const viewOf = (sandbox) => sandbox.read(({ view }) => view.saved);

for (const [way, comeBack] of Object.entries(WAYS_BACK))
  test(`undo, redo and the view survive ${way}`, async ({ sandbox, page }) => {
    await sandbox.open(ROOM);
    const maps = [(await sandbox.scenario()).map];
    await sandbox.tool("Wall");
    for (const x of [128, 256]) {
      await sandbox.drag([x, 128], [x, 384]);
      maps.push((await sandbox.scenario()).map);
    }
    await sandbox.button("Undo").click();
    await sandbox.button("Alert").click();
    await sandbox.read(({ playback, view }) => {
      playback.setLoop(9);
      view.coverage.value = true;
      playback.compare({ rules: "boom" });
    });
    const view = await viewOf(sandbox);
    await comeBack(sandbox);

    expect(await viewOf(sandbox)).toEqual(view);
    await page.keyboard.press("Control+z");
    expect((await sandbox.scenario()).map).toEqual(maps[0]);
    await expect(sandbox.button("Undo")).toBeDisabled();
    await sandbox.button("Redo").click();
    await sandbox.button("Redo").click();
    expect((await sandbox.scenario()).map).toEqual(maps[2]);
  });

test("a lesson's changed view survives a reload, and it stays a lesson", async ({ sandbox, page }) => {
  await sandbox.visit("#lesson=ambush");
  await expect(heading(page, "Ambush is not deaf")).toBeVisible();
  await sandbox.button("Forces").click();
  await sandbox.button("Compare").click();
  await sandbox.button("With Boom").click();
  const view = await viewOf(sandbox);
  await reload(sandbox);
  expect([await viewOf(sandbox), new URL(page.url()).hash]).toEqual([view, "#lesson=ambush"]);
});

test("the first edit asks for persistent storage, once", async ({ sandbox, page }) => {
  await page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked > 0;
  });
  await sandbox.open(ROOM);
  expect(await page.evaluate(() => asked)).toBe(0);
  await sandbox.click([100, 100]);
  await sandbox.click([200, 200]);
  expect(await page.evaluate(() => asked)).toBe(1);
});

/** A PWAD of one map and a lump that no map needs. */
async function wadWithMusic(sandbox) {
  await sandbox.open(ROOM);
  const { bytes } = await exportWad(sandbox);
  const entry = Buffer.alloc(16);
  entry.writeInt32LE(4, 4);
  entry.write("D_RUNNIN", 8);
  const wad = Buffer.concat([bytes, entry]);
  wad.writeInt32LE(bytes.readInt32LE(4) + 1, 4);
  return wad;
}

async function exportWad(sandbox) {
  await sandbox.button("File").click();
  const { bytes } = await downloaded(sandbox.page, sandbox.button("Export WAD"));
  const said = await sandbox.page.getByRole("dialog").textContent();
  await sandbox.page.keyboard.press("Escape");
  return { bytes, said };
}

async function openAndChange(sandbox, wad) {
  await sandbox.drop("castle.wad", wad);
  await expect(heading(sandbox.page, "MAP01 of castle.wad")).toBeVisible();
  await sandbox.tool("Player", "Doom");
  await sandbox.click([256, 256]);
  const { bytes, said } = await exportWad(sandbox);
  expect([bytes.includes("D_RUNNIN"), bytes.equals(wad)]).toEqual([true, false]);
  expect(said).toContain("Everything was carried over");
  return bytes;
}

test("the opened WAD stays attached across a reload", async ({ sandbox, page }) => {
  const before = await openAndChange(sandbox, await wadWithMusic(sandbox));
  await reload(sandbox);
  await expect(page.getByRole("combobox", { name: "Map", exact: true })).toHaveValue("MAP01");
  const { bytes, said } = await exportWad(sandbox);
  expect(bytes.equals(before)).toBe(true);
  expect(said).toContain("Everything was carried over");
});

test("a WAD that could not be kept is asked for before the export", async ({ sandbox, page }) => {
  const wad = await wadWithMusic(sandbox);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key[0] === "file") throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  const before = await openAndChange(sandbox, wad);
  await reload(sandbox);
  const ask = async () => {
    await sandbox.button("File").click();
    await sandbox.button("Export WAD").click();
    return page.getByRole("dialog", { name: "castle.wad is not attached" });
  };

  await downloaded(page, (await ask()).getByRole("button", { name: "Export MAP01 alone" }));
  await expect(page.getByRole("dialog")).toContainText("Only MAP01 is written");
  await expect(page.getByRole("dialog")).not.toContainText("Everything");
  await page.keyboard.press("Escape");

  const picker = (await ask()).locator("input[type=file]");
  const attach = { click: () => picker.setInputFiles({ name: "castle.wad", mimeType: "", buffer: wad }) };
  expect((await downloaded(page, attach)).bytes.equals(before)).toBe(true);
});

test("the storage that format 1's release wrote opens whole", async ({ browser, baseURL }) => {
  const { entry, ...stored } = JSON.parse(readFileSync("tests/browser/stored/format-1.json", "utf8"));
  const storageState = { cookies: [], origins: [{ origin: new URL(baseURL).origin, ...stored }] };
  const context = await browser.newContext({ storageState, reducedMotion: "reduce" });
  const sandbox = new Sandbox(await context.newPage());
  const parked = JSON.parse(stored.localStorage[0].value).text;
  const texts = [parked, ...stored.indexedDB[0].stores[0].records.map(({ value }) => value)];
  const listed = texts.map((text) => JSON.parse(text)).filter(({ title }) => title);
  expect(listed).toHaveLength(3);

  await sandbox.visit();
  await sandbox.page.evaluate((state) => history.replaceState(state, ""), entry);
  await reload(sandbox);
  expect(await sandbox.scenario()).toEqual(JSON.parse(parked));
  for (const scenario of listed.reverse()) {
    await openRecent(sandbox, scenario.title);
    expect(await sandbox.scenario()).toEqual(scenario);
  }
  await context.close();
});
