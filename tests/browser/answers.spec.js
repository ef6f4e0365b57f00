// Guards the mapper's answers as they are reached with the mouse: hearing, why, sealing, the check, the log and
// comparisons.

import { corridor, goTo, marks, withDoor } from "./corridor.js";
import { downloaded, expect, test } from "./sandbox.js";

const why = (page) => page.getByRole("region", { name: "Why" });
const noise = (time) => ({ time, do: { noise: { at: [128, 0] } } });
const open = corridor([0, 256, 512, 768, 1024], { things: [{ kind: "imp", at: [900, 0] }] });
const lift = {
  map: corridor([0, 256, 512, 768], {
    lines: { 0: { special: 88, tag: 1 } },
    sectors: { 2: { floor: 64, tag: 1 } },
  }),
  script: [{ time: 0.2, do: { launch: { missile: "plasma", from: [70, 0] } } }],
};

test("hovering shows the flood, and clicks pin it, block a line and open a door", async ({ sandbox }) => {
  await sandbox.open({ map: withDoor });
  await sandbox.tool("What hears it?");
  await sandbox.hover([128, 64]);
  await expect.poll(() => marks(sandbox)).toEqual([1, 1, 1, 3, 3]);
  await sandbox.shows([640, 64]).toBe("alert");
  await sandbox.hover([900, 64]);
  await sandbox.shows([900, -64]).toBe("alert");
  await expect.poll(() => marks(sandbox)).toEqual([3, 3, 3, 3, 1]);

  await sandbox.click([128, 64]);
  await sandbox.click([256, 64]);
  await expect.poll(() => marks(sandbox)).toEqual([1, 2, 2, 3, 3]);
  await sandbox.click([800, 64]);
  await expect.poll(() => marks(sandbox)).toEqual([1, 2, 2, 2, 2]);
  await sandbox.click([512, 64]);
  await expect.poll(() => marks(sandbox)).toEqual([1, 2, 0, 0, 0]);
  expect(await sandbox.events("alert")).toEqual([]);

  await sandbox.tool("Select");
  await expect.poll(() => marks(sandbox)).toBeUndefined();
});

test("each hearing region has a colour of its own", async ({ sandbox }) => {
  await sandbox.open({ map: withDoor });
  await sandbox.tool("What hears it?");
  await sandbox.option("Colour all regions").check();
  const [first, second, beyond] = [
    await sandbox.pixel([128, 64]),
    await sandbox.pixel([384, 64]),
    await sandbox.pixel([900, 64]),
  ];
  expect(second).toEqual(first);
  expect(beyond).not.toEqual(first);
});

test("a pinned shot's way to a monster is drawn as far as the door that stops it", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ map: withDoor, view: { layers: [] } });
  await sandbox.tool("What hears it?");
  await sandbox.click([128, 0]);
  await sandbox.click([1000, 0]);
  await expect(why(page)).toContainText("only if doors open");
  await expect(why(page)).toContainText("The door in sector 3 is shut, and stops the sound at line 2.");
  await sandbox.shows([768, 64]).toBe("awake");
});

test("a woken monster says why, and sealing it is previewed and then one undo step", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ map: open, script: [noise(0.5)] });
  await sandbox.seek(3);
  await sandbox.tool("Select");
  await sandbox.click([900, 0]);
  await expect(why(page)).toContainText("from sector 0 through sectors 1 and 2 to sector 3");
  await expect(why(page).getByRole("listitem")).toHaveText([/Sound of volume/, /noise alert/, /Imp 0 woke/]);
  await sandbox.shows([400, 0]).toBe("dark");

  const blocked = async () =>
    (await sandbox.scenario()).map.lines.flatMap(({ flags }, line) => (flags ? [line] : []));
  await sandbox.button("Seal it").click();
  await expect(why(page)).toContainText("It takes 2 lines, and no fewer: 1, 2.");
  expect(await blocked()).toEqual([]);
  await sandbox.button("Mark 2 lines").click();
  await expect(why(page)).toContainText("Line 2 is the second block line on the way, after line 1");
  expect(await sandbox.events("woke")).toEqual([]);
  await sandbox.button("Undo").click();
  expect(await blocked()).toEqual([]);
});

test("a line and its lift say why they did not fire, and under Doom 1.2 why they did", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(lift);
  await sandbox.seek(1);
  await goTo(page, "Line", 0);
  await expect(why(page)).toContainText("on Doom 1.9's exclusion list");
  await page.getByLabel("Rules", { exact: true }).selectOption("doom-1.2");
  await goTo(page, "Sector", 2);
  await expect(why(page).getByRole("listitem")).toHaveText([
    /was launched/,
    /set off line 0/,
    /began to lower/,
  ]);
  await goTo(page, "Thing", 50);
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("The map has no thing 50.");
});

test("a finding of the check zooms to its place, and goes when it is mended", async ({ sandbox, page }) => {
  const things = [
    { kind: "player", at: [64, 0] },
    { kind: "imp", at: [4200, 0] },
  ];
  await sandbox.open({ map: corridor([0, 4000, 4064, 4320], { sectors: { 1: { ceiling: 0 } }, things }) });
  await sandbox.button("Check").click();
  await page.getByRole("button", { name: "Imp 1 in sector 2 can never hear a shot" }).click();
  expect(await sandbox.read(({ camera }) => camera.centre[0])).toBeCloseTo(4192, -1);
  await sandbox.withDoc((doc) => doc.edit([{ special: { lines: [0], special: 1 } }]));
  await expect(page.getByRole("heading", { name: "Nothing found" })).toBeVisible();
});

test("the log is filtered, shows causes, and is saved as CSV that holds no formula", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ title: '=1+1,"x"', map: open, script: [noise(0.5), noise(1.5)] });
  await sandbox.seek(2);
  await sandbox.button("Events").click();
  const rows = page.getByRole("list", { name: "Events" }).locator("> li");
  await expect(rows).toHaveCount(3);
  await page.getByLabel("Search the events").fill("IMP 0");
  await expect(rows).toHaveText([/Imp 0 woke/]);
  await sandbox.button("Why?").click();
  await expect(page.getByRole("list", { name: "Chain of causes" }).getByRole("listitem")).toHaveCount(3);

  await page.getByLabel("Search the events").fill("");
  await page.getByLabel("Kind of event").selectOption("alert");
  const { bytes } = await downloaded(page, sandbox.button("Save as CSV"));
  const [header, first, ...rest] = bytes.toString().trimEnd().split("\r\n");
  expect([header, rest.length]).toEqual([
    "\uFEFFid,time,tic,kind,text,cause,thing,line,sector,x,y,scenario,rules",
    1,
  ]);
  expect(first).toBe(
    `1,0.5,17,"alert","A noise alert from sector 0 reached 4 sectors.",0,,,0,128,0,"'=1+1,""x""","doom-1.9"`,
  );

  await goTo(page, "Sector", 3);
  await sandbox.button("Events").click();
  await page.getByLabel("Only the selection").check();
  await expect(rows).toHaveText([/Imp 0 woke/]);
});

test("a comparison calls out the first differing event, and a click goes to it", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(lift);
  await sandbox.button("Compare").click();
  await sandbox.button("With Doom 1.2").click();
  const bar = page.getByRole("region", { name: "First difference" });
  await expect(bar).toContainText("The same has happened in both up to");
  await sandbox.seek(3);
  await expect(bar).toContainText(/Doom 1.9:.*Line 0 .* exclusion list.*Doom 1.2:.* set off line 0/);
  await bar.getByRole("button", { name: "They first differ" }).click();
  const [fired] = await sandbox.events("line-fired", 1);
  expect(await sandbox.read(({ playback }) => playback.now)).toBeCloseTo(fired.time, 3);
  await bar.getByRole("button", { name: "Stop comparing" }).click();
  await expect(page.locator(".panes > canvas")).toHaveCount(1);
});

test("the flood can be compared with the grid", async ({ sandbox, page }) => {
  await sandbox.open({ map: open, script: [noise(0.5)] });
  await sandbox.button("Compare").click();
  await sandbox.button("With waking by the grid").click();
  await sandbox.seek(3);
  await expect(page.getByRole("region", { name: "First difference" })).toContainText(
    /flood:.*Imp 0 woke.*grid:.*This does not happen/,
  );
});

test("a monster that woke through a door that has since shut is sealed for when it opens", async ({
  sandbox,
  page,
}) => {
  const script = [{ time: 0, do: { open: 3 } }, noise(2), { time: 3, do: { shut: 3 } }];
  await sandbox.open({ map: withDoor, script });
  await sandbox.seek(7);
  await goTo(page, "Thing", 0);
  await sandbox.button("Seal it").click();
  await expect(why(page)).toContainText("has shut since");
  await sandbox.button("Mark 2 lines").click();
  await expect(why(page)).toContainText("Why has it not woken?");
});

test("a voodoo doll says what holds it, and its switch is set off by hand", async ({ sandbox, page }) => {
  const map = corridor([0, 256, 288, 512, 768, 1024], {
    lines: { 2: { special: 2, tag: 4 } },
    sectors: {
      0: { tag: 8 },
      1: { ceiling: 0, tag: 1 },
      2: { tag: 8 },
      3: { tag: 8 },
      4: { ceiling: 0, tag: 4 },
    },
    things: [
      { kind: "player", at: [240, 0] },
      { kind: "player", at: [700, 90] },
    ],
  });
  Object.assign(map.lines[4], { special: 103, tag: 1 });
  Object.assign(map.lines[6], { special: 252, tag: 8 });
  await sandbox.open({ map, rules: "boom" });
  await sandbox.seek(1);
  await goTo(page, "Thing", 0);
  await expect(why(page)).toContainText("the door in sector 1 holds it");
  await expect(why(page).getByRole("list", { name: "If line 4 is set off" })).toContainText(
    "Line 2, for sector 4",
  );
  await sandbox.button("Set off line 4").click();
  await sandbox.seek(8);
  expect((await sandbox.events("line-fired")).map(({ line }) => line)).toEqual([4, 2]);

  await sandbox.seek(0);
  await goTo(page, "Line", 2);
  await sandbox.button("Set it off").click();
  await expect(why(page)).toContainText("Why did it fire?");
});

test("an unknown thing is not called deaf, in the inspector or in the check", async ({ sandbox, page }) => {
  await sandbox.drop("tests/faults/unknown-thing.wad");
  await expect(page.getByLabel("Read as")).toBeVisible();
  await goTo(page, "Thing", 1);
  await expect(why(page).getByRole("note")).toContainText("not known whether this one listens");
  await sandbox.button("Check").click();
  await expect(page.getByRole("note")).toContainText("Thing 1 (type 20000) was not checked");
});
