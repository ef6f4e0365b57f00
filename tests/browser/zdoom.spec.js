// Guards that ZDoom's specials can be chosen and exported, and that what is not simulated is marked.

import { readFileSync } from "node:fs";
import { downloaded, expect, test } from "./sandbox.js";

const doorMap = () => JSON.parse(readFileSync("tests/faults/zdoom-door.json"));

test("on a ZDoom map, Does offers ZDoom's specials with their arguments, and they are exported", async ({
  sandbox,
  page,
}) => {
  await sandbox.drop("tests/faults/zdoom-door.wad");
  await expect(page.getByLabel("Rules", { exact: true })).toHaveValue("zdoom");
  await sandbox.tool("Select");
  await sandbox.click([256, 60]);
  await page
    .getByLabel("Does", { exact: true })
    .selectOption({ label: "Floor, rises (23 Floor_RaiseByValue)" });
  await page.getByLabel("Height", { exact: true }).fill("40");
  await page.keyboard.press("Enter");
  await page.getByLabel("Monster crosses").check();
  const wanted = { special: 23, args: [0, 8, 40, 0, 0], activation: "use", flags: ["monster-cross"] };
  expect(await sandbox.withDoc(({ editor }) => editor.line(2))).toMatchObject(wanted);

  await sandbox.button("File").click();
  const { bytes } = await downloaded(page, sandbox.button("Export WAD"));
  await page.keyboard.press("Escape");
  await sandbox.open({});
  await sandbox.drop("map.wad", bytes);
  await expect.poll(() => sandbox.withDoc(({ editor }) => editor.line(2))).toMatchObject(wanted);
});

test("a script, a 3D floor and a polyobject are marked where they are", async ({ sandbox, page }) => {
  const scenario = doorMap();
  const { lines, sectors, things } = scenario.map;
  Object.assign(lines[1], { special: 80, activation: "use" });
  Object.assign(lines[3], { special: 160, activation: "other", args: [5, 1, 0, 0, 0] });
  sectors[2].tag = 5;
  things.push({ kind: 9301, at: [160, 64] });
  await sandbox.open(scenario);
  const marks = await sandbox.read(({ panes }) =>
    panes[0].geometry.omitted.map(({ label, at }) => `${label} ${at}`),
  );
  expect(marks).toEqual(["3D floor 400,128", "ACS script 128,256", "3D floor 128,0", "polyobject 160,64"]);
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("not simulated");
});
