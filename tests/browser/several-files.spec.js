// Guards files as people bring them: several at once, of other kinds, and under other rules than the guess.

import { existsSync, readFileSync } from "node:fs";
import { downloaded, expect, freedoom2, room, test } from "./sandbox.js";

const sample = (name) => readFileSync(`tests/files/${name}`);
const about = (sandbox, key) =>
  expect.poll(() => sandbox.read(({ playback }, key) => playback.about[key], key));
const notice = (page) => page.locator(".notices");

/** A WAD of one lump. */
function wadOf(name, text) {
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const parts = ["PWAD", words(1, 12 + text.length), text, words(12, text.length), name.padEnd(8, "\0")];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function choose(page, files) {
  const entries = Object.entries(files).map(([name, bytes]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(bytes),
  }));
  return page.locator("input[type=file]").first().setInputFiles(entries);
}

test("the map is found among files in any order, and those that are not used are named", async ({
  sandbox,
  page,
}) => {
  await choose(page, {
    "a.pk3": sample("lzma.pk3"),
    "extras.wad": wadOf("COMPLVL", "mbf21"),
    "old.wad": "",
    "read me.txt": "Hello",
  });
  await about(sandbox, "title").toBe("MAP07 of a.pk3");
  await about(sandbox, "rules").toBe("mbf21");
  await expect(notice(page)).toContainText(
    "read me.txt is not used. old.wad was not opened. The file is empty.",
  );
  await expect(page.getByText("Loaded with extras.wad.")).toBeVisible();
});

test("the maps of several files are listed together, and an earlier refusal goes", async ({
  sandbox,
  page,
}) => {
  await choose(page, { "old.wad": "" });
  await expect(notice(page)).toContainText("The file is empty");
  await choose(page, { "a.zip": sample("top-folder.zip"), "b.zip": sample("empty-member.zip") });
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("heading")).toHaveText(["Maps in 2 files", "a.zip", "b.zip"]);
  await expect(notice(page)).toHaveText("");
  await dialog.getByRole("button", { name: "MAP01" }).click();
  await about(sandbox, "title").toBe("MAP01 of b.zip");
  await expect(page.getByText("old.wad is left out: the file is empty.")).toBeVisible();
});

test("a file that is no map is called what it is", async ({ sandbox, page }) => {
  const rule = `${"=".repeat(75)}\r\n`;
  const credits = Buffer.from(
    `${rule}Title : Ch\x83teau\r\nFilename : a.wad\r\nAuthor : A\r\n${rule}`,
    "latin1",
  );
  for (const [name, bytes, kind] of [
    ["castle.txt", credits, "the text file that describes a WAD"],
    ["notes.txt", "Remember to buy more milk.\n", "It is ordinary text"],
    ["letter.rtf", "{\\rtf1\\ansi Hello}", "an RTF document"],
    ["half.zip", sample("top-folder.zip").subarray(0, 300), "a zip whose end is missing"],
    ["TEXTMAP.txt", '// Written by SLADE3\nnamespace="zdoom";', "a UDMF map's TEXTMAP"],
  ]) {
    await sandbox.drop(name, Buffer.from(bytes));
    await expect(notice(page)).toContainText(`${name} was not opened.`);
    await expect(notice(page)).toContainText(kind);
  }
});

test("Rules and Read as are one choice, which keeps the script and can be undone", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ map: room([0, 0], [256, 256], [{ kind: "imp", at: [200, 128], flags: ["ambush"] }]) });
  await sandbox.button("File").click();
  const { name, bytes } = await downloaded(page, sandbox.button("Export WAD"));
  await page.keyboard.press("Escape");
  await sandbox.drop(name, bytes);
  const [rules, readAs] = [page.getByLabel("Rules", { exact: true }), page.getByLabel("Read as")];
  await expect(readAs).toHaveValue("doom-1.9");
  await sandbox.read(({ playback }) => playback.act({ noise: { at: [64, 64] } }));
  const flags = () => expect.poll(async () => (await sandbox.scenario()).map.things[0].flags);
  const again = page.getByRole("button", { name: /^Read it again as/ });

  await rules.selectOption("strife");
  await expect(readAs).toHaveValue("strife");
  await flags().toEqual(["stands-still"]);
  expect((await sandbox.scenario()).script).toHaveLength(1);
  await sandbox.withDoc((doc) => doc.undo());
  await expect(readAs).toHaveValue("doom-1.9");
  await flags().toEqual(["ambush"]);
  await expect(again).toHaveCount(0);

  await sandbox.withDoc((doc) => doc.edit({ move: { items: { things: [0] }, by: [-16, 0] } }));
  await rules.selectOption("strife");
  await flags().toEqual(["ambush"]);
  await page.keyboard.press("Escape");
  await expect(again).toHaveText("Read it again as Strife");
});

test("the view closes in on a steered player, and keeps up with it", async ({ sandbox, page }) => {
  await sandbox.open({ map: room([0, 0], [12000, 12000], [{ kind: "player", at: [200, 6000] }]) });
  await sandbox.tool("Steer the player", "Doom");
  await page.keyboard.down("w");
  await expect.poll(() => sandbox.read(({ camera }) => camera.scale)).toBeCloseTo(0.5);
  await sandbox.read(({ playback }) => playback.playTo(playback.now + 6));
  await page.keyboard.up("w");
  await sandbox.painted();
  const { at, share } = await sandbox.read(({ camera, size, panes }) => {
    const { at } = panes[0].world.things[0];
    return { at, share: camera.toScreen(at, size)[0] / size.width };
  });
  expect(at[0]).toBeGreaterThan(1500);
  expect(share).toBeCloseTo(0.7, 1);
});

test("each pane's CSV has its own name, and its rule set", async ({ sandbox, page }) => {
  const script = [{ time: 0, do: { noise: { at: [64, 64] } } }];
  await sandbox.open({
    title: "Room",
    map: room([0, 0], [256, 256]),
    script,
    view: { compare: { rules: "boom" } },
  });
  await sandbox.seek(1);
  await sandbox.button("Events").click();
  await page.getByLabel("Kind of event").selectOption("all");
  for (const [pane, stem, rules] of [
    ["0", "room-doom-1-9", "doom-1.9"],
    ["1", "room-boom", "boom"],
  ]) {
    await page.getByLabel("Pane", { exact: true }).selectOption(pane);
    const { name, bytes } = await downloaded(page, sandbox.button("Save as CSV"));
    expect([name, bytes.toString().trimEnd().split(",").at(-1)]).toEqual([
      `${stem}-events.csv`,
      `"${rules}"`,
    ]);
  }
});

test("a large map, whose saving waits for its first frame, is there with its file after a reload", async ({
  sandbox,
  page,
}) => {
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);
  await sandbox.drop(freedoom2);
  await page.getByRole("dialog").getByRole("button", { name: "MAP12" }).click();
  await about(sandbox, "title").toBe("MAP12 of freedoom2.wad");
  await sandbox.pause();
  const countFiles = async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("noisebox"));
    const keys = await result(database.transaction("scenarios").objectStore("scenarios").getAllKeys());
    return keys.filter((key) => key[0] === "file").length;
  };
  await expect.poll(() => page.evaluate(countFiles)).toBeGreaterThan(0);
  await page.reload();
  await expect(page.getByLabel("Read as")).toHaveValue("doom-1.9");
  await about(sandbox, "title").toBe("MAP12 of freedoom2.wad");
});
