// Guards opening a real WAD, and refusing bad files without touching the open scenario.

import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { expect, freedoom2, room, test } from "./sandbox.js";

const needsFreedoom = () =>
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);

async function openMap(sandbox, page, name) {
  await sandbox.drop(freedoom2);
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await expect(page.getByRole("heading", { name: `${name} of freedoom2.wad` })).toBeVisible();
  await sandbox.pause();
}

test("a click on a Freedoom map floods the recorded sectors and sends waves through the level", async ({
  sandbox,
  page,
}) => {
  needsFreedoom();
  await openMap(sandbox, page, "MAP01");
  const { x, y, unblocked, after_one_block } = JSON.parse(
    readFileSync("tests/reference/doom/flood-freedoom2.json"),
  ).maps[0].sources[1];
  await sandbox.read((stage, at) => stage.zoomTo([at, at]), [x, y]);
  await sandbox.seek(0.1);
  await sandbox.button("Sound").click();
  await sandbox.click([x, y]);
  await sandbox.shows([x + 12, y - 36]).toBe("alert");
  const marks = await sandbox.read(({ playback }) => [...playback.simulation.marks(0)]);
  const marked = (mark) => marks.flatMap((found, sector) => (found === mark ? [sector] : []));
  expect([marked(1), marked(2)]).toEqual([unblocked, after_one_block]);

  await sandbox.button("Sound").click();
  await sandbox.seek(0.18);
  await sandbox.shows([x + 12, y - 24]).toBe("sound");
});

test("all 32 maps of Freedoom are listed, and each opens", async ({ sandbox, page }) => {
  needsFreedoom();
  await sandbox.drop(freedoom2);
  const listed = page.getByRole("dialog").getByRole("button", { name: /^MAP/ });
  await expect(listed).toHaveCount(32);
  await listed.last().click();
  const { maps } = JSON.parse(readFileSync("tests/reference/doom/flood-freedoom2.json"));
  for (const { map, sectors } of maps) {
    await page.getByRole("combobox", { name: "Map", exact: true }).selectOption(map);
    await expect(page.getByRole("heading", { name: `${map} of freedoom2.wad` })).toBeVisible();
    expect(await sandbox.read(({ panes }) => panes[0].geometry.sectors.length)).toBe(sectors);
  }
});

test("drawing on an imported map splits its lines, and says that its nodes are dropped", async ({
  sandbox,
  page,
}) => {
  needsFreedoom();
  await openMap(sandbox, page, "MAP01");
  await sandbox.read((stage, at) => stage.zoomTo([at, at]), [-192, -160]);
  const before = (await sandbox.scenario()).map;
  await sandbox.tool("Wall");
  await sandbox.drag([-400, -96], [0, -96]);
  await expect(page.getByText("The geometry changed")).toBeVisible();
  const after = (await sandbox.scenario()).map;
  expect(after.lines.length).toBeGreaterThan(before.lines.length + 2);
  expect(after.built).toBeUndefined();
  await sandbox.shows([-192, -96]).toBe("dark");
  await sandbox.button("Undo").click();
  expect((await sandbox.scenario()).map).toEqual(before);
});

const wad = readFileSync("tests/reference/doom/sound.wad");

for (const [what, name, bytes, cause] of [
  ["a file that is no WAD", "notes.wad", Buffer.from("These are my notes on the map."), /not a WAD/i],
  [
    "a scenario in Windows-1252",
    "old.json",
    Buffer.from('{"noisebox": 1, "title": "Café"}', "latin1"),
    /not UTF-8/,
  ],
  ["a truncated WAD", "short.wad", wad.subarray(0, wad.length / 2), /cut short|truncated/i],
  [
    "a scenario with a misspelt field",
    "typo.json",
    Buffer.from('{"noisebox": 1,\n "rulse": "boom"}'),
    /line 2.*rulse/i,
  ],
]) {
  test(`${what} is refused by name, and the open scenario is untouched`, async ({ sandbox, page }) => {
    await sandbox.open({ title: "Mine", map: room([0, 0], [256, 256]) });
    const before = await sandbox.scenario();
    await sandbox.drop(name, bytes);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await sandbox.scenario()).toEqual(before);
  });
}

test("a file too large for memory is refused unread", async ({ sandbox: _, page }, testInfo) => {
  for (const name of ["film.wad", "film.json"]) {
    // Sparse, so it takes no room.
    const path = testInfo.outputPath(name);
    writeFileSync(path, "");
    truncateSync(path, 3 * 2 ** 30);
    await page.locator("input[type=file]").setInputFiles(path);
    await expect(page.getByRole("alert")).toContainText(
      `${name} was not opened. It is over the limit of 512`,
    );
    rmSync(path);
  }
});

test("a scenario saved as UTF-16 opens", async ({ sandbox, page }) => {
  await sandbox.drop("wide.json", Buffer.from('\ufeff{"noisebox": 1, "title": "Café"}', "utf16le"));
  await expect(page.getByRole("heading", { name: "Café" })).toBeVisible();
});

for (const [when, time, reach] of [
  ["at the start", 0, () => {}],
  ["in play", 0.2, (sandbox) => sandbox.button("Play").click()],
  ["during a seek", 1, (sandbox) => sandbox.seek(2)],
]) {
  test(`a limit that is reached ${when} is said on the page`, async ({ sandbox, page }) => {
    const spawn = (_, index) => {
      const at = [(index % 70) * 64 + 32, Math.floor(index / 70) * 64 + 32];
      return { time, do: { spawn: { kind: "barrel", at } } };
    };
    await sandbox.open({ map: room([0, 0], [4608, 4608]), script: Array.from({ length: 4100 }, spawn) });
    await reach(sandbox);
    await expect(page.getByRole("alert")).toContainText(/4,?096/);
    // Once is enough.
    await sandbox.button("Dismiss").click();
    await sandbox.runFor(0.1);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}
