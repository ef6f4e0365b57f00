// Guards a mapper's way in and out: real maps, other games, web addresses, a file saved again, and export.

import { existsSync, readFileSync } from "node:fs";
import { goTo, marks, withDoor } from "./corridor.js";
import { downloaded, expect, freedoom2, test } from "./sandbox.js";

const needsFreedoom = () =>
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);
const smallWad = readFileSync("tests/reference/doom/sound.wad");
const title = (sandbox) => expect.poll(() => sandbox.read(({ playback }) => playback.about.title));

async function openMap(sandbox, page, name) {
  await sandbox.drop(freedoom2);
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await title(sandbox).toBe(`${name} of freedoom2.wad`);
  await sandbox.pause();
}

async function exportWad(sandbox, page) {
  await sandbox.button("File").click();
  const file = await downloaded(page, sandbox.button("Export WAD"));
  const notes = await page.getByRole("dialog").textContent();
  await page.keyboard.press("Escape");
  return { ...file, notes };
}

/** The first lump of this name after a map's marker. */
function lump(wad, map, name) {
  const entries = Array.from({ length: wad.readInt32LE(4) }, (_, index) =>
    wad.subarray(wad.readInt32LE(8) + 16 * index),
  );
  const names = entries.map((entry) => entry.toString("latin1", 8, 16).replace(/\0.*/s, ""));
  const entry = entries[names.indexOf(name, names.indexOf(map))];
  return wad.subarray(entry.readInt32LE(0), entry.readInt32LE(0) + entry.readInt32LE(4));
}

test("on a Freedoom map, a monster's waking is explained and sealed, and only those flags are exported", async ({
  sandbox,
  page,
}) => {
  needsFreedoom();
  await openMap(sandbox, page, "MAP02");
  await sandbox.read(({ playback }) => playback.act({ fire: {} }));
  await sandbox.runFor(2);
  const woken = (await sandbox.events("woke")).findLast(({ text }) => text.includes("sound target"));
  await goTo(page, "Thing", woken.thing);
  const why = page.getByRole("region", { name: "Why" });
  await expect(why).toContainText(/it heard the noise.*The sound goes from sector/);
  await sandbox.button("Seal it").click();
  const lines = (await why.textContent())
    .match(/no fewer: ([\d, ]+)\./)[1]
    .split(", ")
    .map(Number);
  await page.getByRole("button", { name: /^Mark \d+ line/ }).click();
  await sandbox.seek(2);
  await expect(why).toContainText("is the second block line");

  const [{ bytes, name }, original] = [await exportWad(sandbox, page), readFileSync(freedoom2)];
  expect(name).toBe("freedoom2-map02-noisebox.wad");
  const expected = Buffer.from(lump(original, "MAP02", "LINEDEFS"));
  for (const line of lines) expected[line * 14 + 4] |= 64;
  expect(lump(bytes, "MAP02", "LINEDEFS").equals(expected)).toBe(true);
  for (const other of ["THINGS", "SIDEDEFS", "VERTEXES", "SEGS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"])
    expect(lump(bytes, "MAP02", other).equals(lump(original, "MAP02", other)), other).toBe(true);
});

test("switching maps while a flood is shown leaves none of it, and keeps the skill", async ({
  sandbox,
  page,
}) => {
  needsFreedoom();
  await openMap(sandbox, page, "MAP02");
  await page.getByLabel("Skill").selectOption("2");
  await sandbox.read(({ playback }) => playback.act({ fire: {} }));
  await sandbox.runFor(1);
  const start = () =>
    sandbox.read(({ panes }) => panes[0].world.things.find(({ glyph }) => glyph === "player").at);
  await sandbox.tool("What hears it?");
  await sandbox.click(await start());
  await expect.poll(() => marks(sandbox)).toContain(1);

  await page.getByRole("combobox", { name: "Map", exact: true }).selectOption("MAP01");
  await title(sandbox).toBe("MAP01 of freedoom2.wad");
  await sandbox.painted();
  expect(await marks(sandbox)).toBeUndefined();
  expect(await sandbox.read(({ playback }) => playback.simulation.marks(0).some(Boolean))).toBe(false);
  await expect(page.getByLabel("Skill")).toHaveValue("2");
  await sandbox.hover(await start());
  await expect.poll(() => marks(sandbox)).toHaveLength(198);
});

test("a drawn map is exported with editor numbers, and its flags change meaning when read as Strife", async ({
  sandbox,
  page,
}) => {
  const things = [{ kind: "imp", at: [1000, 0], flags: ["ambush"] }];
  await sandbox.open({ title: "Door", map: { ...withDoor, things }, labels: [{ at: [0, 0], text: "here" }] });
  const { bytes, name, notes } = await exportWad(sandbox, page);
  expect(notes).toContain("The labels are left out.");
  await sandbox.drop(name, bytes);
  await title(sandbox).toBe("MAP01 of door-noisebox.wad");
  const thing = async () => (await sandbox.scenario()).map.things[0];
  expect(await thing()).toMatchObject({ kind: 3001, flags: ["ambush"] });
  await page.getByLabel("Read as").selectOption("strife");
  await expect.poll(thing).toMatchObject({ flags: ["stands-still"] });
});

test("a link opens a map of the site's own WAD at once", async ({ sandbox, page }) => {
  await page.route("**/maps/my%20sound.wad", (route) => route.fulfill({ body: smallWad }));
  await sandbox.visit("#wad=maps/my%20sound.wad&map=map02");
  await title(sandbox).toBe("MAP02 of my sound.wad");
});

test("a link to another site fetches nothing until it is agreed to, and then sends no cookie", async ({
  sandbox,
  page,
  context,
}) => {
  // The test's own server under its other name. The route answers, so the request goes nowhere.
  const url = new URL("/elsewhere.wad", page.url().replace("localhost", "127.0.0.1")).href;
  await context.addCookies([{ name: "secret", value: "1", url }]);
  const requests = [];
  await page.route(url, async (route) => {
    requests.push(await route.request().allHeaders());
    await route.fulfill({ body: smallWad, headers: { "access-control-allow-origin": "*" } });
  });
  await sandbox.visit(`#wad=${encodeURIComponent(url)}&map=MAP02`);
  await expect(page.getByRole("dialog")).toContainText("This link opens a file from 127.0.0.1");
  expect(requests).toEqual([]);
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await title(sandbox).toBe("MAP02 of elsewhere.wad");
  expect(requests.map(({ cookie, referer }) => cookie || referer || "")).toEqual([""]);
});

test("an address that is unfit, missing or too large is refused by name", async ({ sandbox, page }) => {
  await page.route("**/missing.wad", (route) => route.fulfill({ status: 404, body: "" }));
  await page.route("**/huge.wad", (route) =>
    route.fulfill({ body: "PWAD", headers: { "content-length": "300000000" } }),
  );
  await sandbox.button("File").click();
  await sandbox.button("Open by URL…").click();
  const dialog = page.getByRole("dialog");
  for (const [address, cause] of [
    ["data:text/plain,PWAD", "Only http and https"],
    [page.url().replace("//", "//name:word@"), "user name or password"],
    ["missing.wad", "status 404"],
    ["huge.wad", "over the limit of 256 MiB"],
  ]) {
    await dialog.getByLabel("Address").fill(address);
    await dialog.getByRole("button", { name: "Open" }).click();
    await expect(dialog.getByRole("alert")).toContainText(cause);
  }
});

test("a followed file is read again when it is saved, in the same view, but never over changes", async ({
  sandbox,
  page,
}) => {
  const versions = [];
  for (const x of [1000, 900, 950]) {
    await sandbox.open({ map: { ...withDoor, things: [{ kind: "imp", at: [x, 0] }] } });
    versions.push([...(await exportWad(sandbox, page)).bytes]);
  }
  // A real handle, from the page's private file system, stands in for the one that the picker gives.
  const save = (bytes) =>
    page.evaluate(async (content) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle("work.wad", {
        create: true,
      });
      await new Blob([new Uint8Array(content)]).stream().pipeTo(await handle.createWritable());
      window.showOpenFilePicker = async () => [handle];
    }, bytes);
  const imp = () => expect.poll(async () => (await sandbox.scenario()).map.things[0].at[0]);
  const view = () =>
    sandbox.read(({ camera }) => [...camera.centre, camera.scale].map((value) => value.toFixed(2)));

  await save(versions[0]);
  await sandbox.button("File").click();
  await sandbox.button("Follow a WAD as it is saved…").click();
  await title(sandbox).toBe("MAP01 of work.wad");
  await sandbox.button("Zoom in").click();
  const before = await view();
  await sandbox.read(({ playback }) => playback.act({ noise: { at: [100, 0] } }));
  const { script } = await sandbox.scenario();
  await save(versions[1]);
  await imp().toBe(900);
  expect(await view()).toEqual(before);
  expect([script.length, (await sandbox.scenario()).script]).toEqual([1, script]);

  // It is still followed after a reload.
  await page.reload();
  await expect(page.getByText("It is read again whenever it is saved.")).toBeVisible();

  await sandbox.tool("What hears it?");
  await sandbox.click([512, 64]);
  await save(versions[2]);
  await expect(page.getByRole("alert")).toContainText("will replace the changes");
  await imp().toBe(900);
  await sandbox.button("Read it again").click();
  await imp().toBe(950);
});
