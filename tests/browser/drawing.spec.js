// Guards the drawing and placing tools: what they make is real to every mechanic, and can be undone.

import { expect, room, test } from "./sandbox.js";

const hall = (things = []) => ({
  map: room([-384, -256], [384, 256], things),
  grid: { flat: true },
  view: { layers: ["sound", "alert"] },
});
const player = { kind: "player", at: [-192, 0] };
const impFacingPlayer = { kind: "imp", at: [192, 0], angle: 180 };

test("an emitter is placed with its volume, moved, and undone and redone", async ({ sandbox, page }) => {
  await sandbox.open(hall());
  await sandbox.tool("Emitter");
  await sandbox.option("Volume").fill("18");
  await sandbox.option("Repeats").uncheck();
  await sandbox.click([-208, 16]);
  await sandbox.seek(0.3);
  await sandbox.shows([-112, 16]).toBe("sound");

  await sandbox.tool("Select");
  await sandbox.drag([-208, 16], [144, 16]);
  await sandbox.seek(0.3);
  await sandbox.shows([-112, 16]).toBe("floor");
  await sandbox.shows([240, 16]).toBe("sound");
  expect((await sandbox.scenario()).map.things).toEqual([
    { kind: "emitter", at: [144, 16], emits: { volume: 18 } },
  ]);

  await page.keyboard.press("Control+z");
  await sandbox.shows([-112, 16]).toBe("sound");
  await sandbox.button("Redo").click();
  await sandbox.shows([240, 16]).toBe("sound");
});

test("a drawn wall stops sight, the flood, grid sound and projectiles, until it is erased", async ({
  sandbox,
}) => {
  await sandbox.open(hall([player, impFacingPlayer]));
  await sandbox.tool("Wall");
  await sandbox.drag([0, -256], [0, 256]);
  await sandbox.shows([0, 100]).toBe("dark");
  await sandbox.tool("Fire");
  await sandbox.option("Weapon").selectOption("plasma-gun");
  await sandbox.click([300, 0]);
  await sandbox.seek(0.75);

  const loudestBeyond = () =>
    sandbox.read(({ playback }) =>
      Math.max(...playback.simulation.sound_levels(0, [13, 0, 11, 16], undefined, true)),
    );
  await sandbox.shows([-48, 112]).toBe("sound");
  expect(await loudestBeyond()).toBe(0);
  await sandbox.seek(4);
  await sandbox.shows([-300, 200]).toBe("alert");
  await sandbox.shows([300, 200]).toBe("floor");
  expect(await sandbox.events("woke")).toEqual([]);
  expect((await sandbox.events("impact"))[0].at[0]).toBeLessThan(0);

  await sandbox.tool("Erase");
  await sandbox.click([4, 128]);
  await sandbox.seek(4);
  await sandbox.shows([0, 100]).toBe("alert");
  expect(await loudestBeyond()).toBeGreaterThan(0);
  expect(await sandbox.events("woke")).toHaveLength(1);
  expect((await sandbox.events("impact"))[0].at[0]).toBeGreaterThan(100);
});

test("rooms, a pillar and a door are drawn on an empty map, and the door shuts the flood out", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ view: { layers: ["alert"] } });
  await sandbox.tool("Room", "Map");
  await sandbox.drag([-448, -192], [-64, 192]);
  await sandbox.drag([-128, -64], [128, 64]);
  for (const corner of [
    [96, -192],
    [96, 192],
    [448, 0],
    [96, -192],
  ])
    await sandbox.click(corner);
  await sandbox.tool("Pillar", "Map");
  await sandbox.drag([-384, 32], [-288, 128]);
  await sandbox.shows([-336, 80]).toBe("void");
  await sandbox.tool("Door", "Map");
  await sandbox.drag([0, -96], [32, 96]);
  await expect(page.getByRole("heading", { name: /^Door, sector/ })).toBeVisible();
  await sandbox.shows([16, 88]).toBe("void");

  await sandbox.tool("Noise");
  await sandbox.click([-256, -100]);
  await sandbox.runFor(2);
  await sandbox.shows([-200, 100]).toBe("alert");
  await sandbox.shows([250, 0]).toBe("floor");
  await sandbox.button("Open it").click();
  await sandbox.runFor(2);
  await sandbox.click([-256, -100]);
  await sandbox.runFor(2);
  await sandbox.shows([250, 0]).toBe("alert");

  await sandbox.tool("Erase");
  await sandbox.click([250, 0]);
  await sandbox.shows([250, 8]).toBe("void");
});

test("one block line lets the alert through, and a second stops it", async ({ sandbox }) => {
  await sandbox.open(hall());
  await sandbox.tool("Player", "Doom");
  await sandbox.click([-304, 0]);
  await sandbox.tool("Monster", "Doom");
  await sandbox.click([0, 128]);
  await sandbox.click([256, 128]);
  await sandbox.tool("Sound block", "Doom");
  await sandbox.drag([-128, -256], [-128, 256]);
  await sandbox.drag([128, -256], [128, 256]);
  await sandbox.tool("Fire");
  await sandbox.click([-304, -200]);
  await sandbox.runFor(4);

  await sandbox.shows([-250, 200]).toBe("alert");
  await sandbox.shows([300, -200]).toBe("floor");
  await sandbox.shows([-12, 128]).toBe("awake");
  expect((await sandbox.events("woke")).map((event) => event.thing)).toEqual([1]);

  await sandbox.tool("Sound block", "Doom");
  await sandbox.click([128, -100]);
  await sandbox.seek(4);
  await sandbox.shows([244, 128]).toBe("awake");
});

test("painted dampeners make a sound fainter behind them", async ({ sandbox }) => {
  await sandbox.open(hall([{ kind: "emitter", at: [16, 16], emits: { volume: 14, start: 0.2 } }]));
  await sandbox.tool("Dampener");
  await sandbox.option("Dampening").fill("50");
  await sandbox.drag([80, -250], [80, 250]);
  await sandbox.seek(0.65);
  await sandbox.shows([144, 16]).toBe("sound");
  const [behind, clear] = [await sandbox.pixel([144, 16]), await sandbox.pixel([-112, 16])];
  expect(behind[0]).toBeGreaterThan(clear[0] + 40);
});

test("a plasma bolt lowers the lift in Doom 1.2 but not in 1.9, where a revenant's missile does", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ ...hall([player]), view: { layers: [] } });
  await sandbox.tool("Lift", "Map");
  await sandbox.drag([128, 96], [288, 224]);
  await sandbox.tool("Trigger line", "Doom");
  await sandbox.drag([0, -96], [0, 96]);
  await page.keyboard.press("Escape");
  await sandbox.shows([0, 50]).toBe("trigger");
  const liftShade = async () => (await sandbox.pixel([144, 112]))[0];
  const raised = await liftShade();

  await page.getByLabel("Rules").selectOption("doom-1.2");
  await sandbox.tool("Fire");
  await sandbox.option("Weapon").selectOption("plasma-gun");
  await sandbox.click([300, 0]);
  await sandbox.runFor(1.5);
  expect(await sandbox.events("line-fired")).toHaveLength(1);
  expect(await liftShade()).toBeGreaterThan(raised + 25);

  await page.getByLabel("Rules").selectOption("doom-1.9");
  await sandbox.seek(1.5);
  expect((await sandbox.events("line-refused"))[0].text).toContain("exclusion list");
  expect(await liftShade()).toBe(raised);

  await sandbox.option("Weapon").selectOption("missile:revenant-missile");
  await sandbox.click([300, 0]);
  await sandbox.runFor(1.5);
  expect((await sandbox.events("line-fired"))[0].text).toContain("Revenant missile");
  expect(await liftShade()).toBeGreaterThan(raised + 25);
});

test("Escape abandons a gesture, and a refused edit says why and changes nothing", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(hall());
  const before = await sandbox.scenario();
  await sandbox.tool("Wall");
  await sandbox.hover([0, 0]);
  await page.mouse.down();
  await sandbox.hover([200, 0]);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await sandbox.tool("Trigger line", "Doom");
  await sandbox.drag([-384, -96], [-384, 96]);
  await expect(page.getByRole("alert")).toContainText("not along a wall");
  expect(await sandbox.scenario()).toEqual(before);
  await expect(sandbox.button("Undo")).toBeDisabled();
});

test("several things are selected with a box, edited together, copied, pasted and deleted", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(
    hall([
      { kind: "imp", at: [-256, 128] },
      { kind: "demon", at: [-160, 128] },
    ]),
  );
  const things = async () => (await sandbox.scenario()).map.things ?? [];
  await sandbox.tool("Select");
  await page.keyboard.down("Shift");
  await sandbox.drag([-320, 64], [-96, 192]);
  await page.keyboard.up("Shift");
  await page.getByLabel("Ambush (deaf)").check();
  expect((await things()).map((thing) => thing.flags)).toEqual([["ambush"], ["ambush"]]);

  await page.keyboard.press("Control+c");
  await sandbox.hover([160, -128]);
  await page.keyboard.press("Control+v");
  await expect
    .poll(async () => (await things()).map((thing) => thing.at))
    .toEqual([
      [-256, 128],
      [-160, 128],
      [112, -128],
      [208, -128],
    ]);
  await page.keyboard.press("Delete");
  expect(await things()).toHaveLength(2);
});

test("a vertex is dragged, and two sectors are joined so that both hear", async ({ sandbox, page }) => {
  await sandbox.open(hall());
  await sandbox.tool("Select");
  await sandbox.drag([384, 256], [256, 128]);
  await sandbox.shows([350, 220]).toBe("void");

  await sandbox.tool("Wall");
  await sandbox.drag([0, -256], [0, 224]);
  await sandbox.tool("Noise");
  await sandbox.click([-200, 0]);
  await sandbox.runFor(3);
  await sandbox.shows([150, -100]).toBe("floor");
  await sandbox.tool("Select");
  await sandbox.click([-200, -100]);
  await page.keyboard.down("Shift");
  await sandbox.click([150, -100]);
  await page.keyboard.up("Shift");
  await sandbox.button("Join sectors").click();
  await sandbox.seek(3);
  await sandbox.shows([150, -100]).toBe("alert");
});
