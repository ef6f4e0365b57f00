// Guards the Doom tools: steering, carriers, shooters, teleporters, actions by hand, and changing games.

import { corridor, goTo } from "./corridor.js";
import { expect, room, test } from "./sandbox.js";

const hall = (things, more = {}) => ({
  map: room([-512, -256], [512, 256], things),
  view: { layers: ["alert", "forces"] },
  ...more,
});
const player = { kind: "player", at: [-384, 0] };
const placeOf = (sandbox, id) => sandbox.read(({ panes }, thing) => panes[0].world.thing(thing).at, id);
const fact = (page, name) =>
  page.locator(".facts div", { has: page.getByText(name, { exact: true }) }).locator("dd");

test("the keyboard steers the player and fires", async ({ sandbox, page }) => {
  await sandbox.open(hall([player]));
  await sandbox.seek(0.1);
  await sandbox.tool("Steer the player", "Doom");
  await page.keyboard.down("w");
  // Not a seek, which lets go of the keys.
  await sandbox.read(({ playback }) => playback.playTo(1.1));
  await page.keyboard.up("w");
  await page.keyboard.down("f");
  await sandbox.read(({ playback }) => playback.playTo(1.2));
  await page.keyboard.up("f");
  await sandbox.shows([300, 200]).toBe("alert");
  expect((await placeOf(sandbox, 0))[0]).toBeGreaterThan(-200);

  await sandbox.button("Undo").click();
  expect((await sandbox.scenario()).script).toBeUndefined();
});

for (const [rules, kind, made, speed] of [
  ["boom", "belt", (map) => map.lines.some((line) => line.special === 253), "140 units/s"],
  ["heretic", "belt", (map) => map.sectors[0].special === 21, "117 units/s"],
  ["hexen", "belt", (map) => map.sectors[0].special === 205, "117 units/s"],
  ["strife", "current", (map) => map.sectors[0].special === 18 && map.sectors[0].tag === 106, "140 units/s"],
]) {
  test(`an arrow becomes ${rules}'s own ${kind}, which carries the player`, async ({ sandbox, page }) => {
    await sandbox.open(hall([player], { rules }));
    await sandbox.tool("Carrier", "Doom");
    await sandbox.option("Kind").selectOption(kind);
    await sandbox.drag([0, 128], [128, 128]);
    expect(made((await sandbox.scenario()).map)).toBe(true);
    await expect(fact(page, "Carries at")).toHaveText(speed);

    await sandbox.seek(2);
    const [red, , blue] = await sandbox.pixel([480, -224]);
    expect(blue).toBeGreaterThan(red);
    expect((await placeOf(sandbox, 0))[0]).toBeGreaterThan(-220);
  });
}

test("a line is aimed at a sector, but not once another scenario is open", async ({ sandbox, page }) => {
  const map = corridor([0, 256, 512, 768], { lines: { 0: { special: 88 } } });
  const tags = async () => {
    const { lines, sectors } = (await sandbox.scenario()).map;
    return [lines[0].tag, sectors[2].tag];
  };
  await sandbox.open({ map });
  await goTo(page, "lines", 0);
  await sandbox.button("Choose its target…").click();
  await sandbox.click([640, 0]);
  expect(await tags()).toEqual([1, 1]);

  await sandbox.button("Choose its target…").click();
  await sandbox.open({ map });
  await sandbox.click([640, 0]);
  expect(await tags()).toEqual([undefined, undefined]);
});

test("a teleport closet is built from nothing, and its monster arrives", async ({ sandbox, page }) => {
  await sandbox.open({ settings: { chase: true }, view: { layers: ["alert"] } });
  await sandbox.tool("Room", "Map");
  await sandbox.drag([-448, -192], [0, 192]);
  await sandbox.drag([128, -64], [448, 64]);
  await sandbox.tool("Player", "Doom");
  await sandbox.click([-384, 0]);
  await sandbox.tool("Monster", "Doom");
  await sandbox.click([384, 0]);
  await sandbox.tool("Teleporter", "Doom");
  await sandbox.drag([256, -64], [256, 64]);
  await sandbox.click([-128, 96]);
  await sandbox.tool("Select");
  await sandbox.click([-300, -128]);
  await page.keyboard.down("Shift");
  await sandbox.click([320, -40]);
  await page.keyboard.up("Shift");
  await sandbox.button("Join sectors").click();

  await sandbox.tool("Fire");
  await sandbox.click([-384, -150]);
  await sandbox.runFor(6);
  expect((await sandbox.events("teleported")).map(({ thing, at }) => [thing, at])).toEqual([[1, [-128, 96]]]);
  expect((await placeOf(sandbox, 1))[0]).toBeLessThan(0);
});

test("a closet that cannot hear is joined from its monster's answer, or from its floor", async ({
  sandbox,
}) => {
  await sandbox.open({
    map: room([-448, -192], [0, 192], [player]),
    view: {
      area: [
        [-512, -384],
        [64, 256],
      ],
    },
  });
  await sandbox.tool("Room", "Map");
  await sandbox.drag([-448, -320], [-256, -224]);
  await sandbox.tool("Monster", "Doom");
  await sandbox.click([-384, -272]);
  const sectors = async () => (await sandbox.scenario()).map.sectors.length;

  await sandbox.tool("Select");
  await sandbox.click([-384, -272]);
  await sandbox.button("Join sectors 0 and 1").click();
  expect(await sectors()).toBe(1);
  await sandbox.button("Undo").click();
  expect(await sectors()).toBe(2);
  await sandbox.click([-300, -272]);
  await sandbox.button("Join with another…").click();
  await sandbox.click([-128, 0]);
  expect(await sectors()).toBe(1);
});

test("the player walks toward a place that is held, whichever way it faces", async ({ sandbox, page }) => {
  await sandbox.open(hall([player]));
  await sandbox.tool("Steer the player", "Doom");
  await sandbox.hover([-384, 200]);
  await page.mouse.down();
  await expect.poll(async () => (await placeOf(sandbox, 0))[1]).toBeGreaterThan(64);
  await page.mouse.up();
  expect((await placeOf(sandbox, 0))[0]).toBeCloseTo(-384, -1);
  expect((await sandbox.scenario()).script.at(-1).do).toEqual({ steer: {} });
});

test("a click on an event selects what it is about", async ({ sandbox, page }) => {
  const script = [{ time: 0, do: { noise: { at: [0, 0] } } }];
  await sandbox.open(hall([{ kind: "imp", at: [256, 0] }], { script }));
  await sandbox.seek(1);
  await sandbox.button("Events").click();
  await page.getByRole("button", { name: /Imp 0 woke/ }).click();
  await sandbox.button("Inspect").click();
  await expect(page.getByRole("heading", { name: "Why did it wake?" })).toBeVisible();
});

test("a shooter fires on its timer", async ({ sandbox }) => {
  await sandbox.open(hall([]));
  await sandbox.tool("Shooter", "Doom");
  await sandbox.option("Fires").selectOption("rocket");
  await sandbox.drag([0, -192], [0, 0]);
  await sandbox.seek(4.5);
  expect(await sandbox.events("launched")).toHaveLength(3);
  expect((await sandbox.events("impact"))[0].at[1]).toBeGreaterThan(200);
});

test("a monster is killed, raised into an old alert, and put back to sleep by a key", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(hall([player, { kind: "imp", at: [256, 0] }]));
  await sandbox.seek(0.1);
  await sandbox.tool("Select");
  await sandbox.click([256, 0]);
  await sandbox.button("Kill").click();
  await sandbox.tool("Noise");
  await sandbox.click([0, 128]);
  await sandbox.runFor(2);
  await expect(fact(page, "State")).toHaveText("dead");
  await sandbox.button("Resurrect").click();
  await sandbox.runFor(3);
  await sandbox.shows([244, 0]).toBe("awake");

  await page.keyboard.press("z");
  await sandbox.shows([0, -200]).toBe("floor");
  await expect(fact(page, "State")).toHaveText("asleep");
});

test("changing the game keeps the scenario, and lists what has no meaning there", async ({
  sandbox,
  page,
}) => {
  const script = [{ time: 1, do: { fire: { weapon: "plasma-gun" } } }];
  await sandbox.open(hall([player, { kind: "revenant", at: [0, 0] }], { script }));
  const before = await sandbox.scenario();
  await page.getByLabel("Rules").selectOption("heretic");
  await expect(page.getByRole("button", { name: /revenant/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /In the script.*plasma-gun/ })).toBeVisible();
  expect(await sandbox.scenario()).toEqual({ ...before, rules: "heretic" });
});
