// Guards that wiring can be seen, dragged and asked for in words.

import { corridor, goTo } from "./corridor.js";
import { expect, room, test } from "./sandbox.js";

const hall = (more = {}) => ({
  map: room([-512, -256], [512, 256], [{ kind: "player", at: [-384, 0] }]),
  view: { layers: [] },
  ...more,
});
const notice = (page) => page.locator(".notice");

/** A line at x = 0 that works the first of two lifts. */
async function drawWiredHall(sandbox) {
  await sandbox.open(hall());
  await sandbox.tool("Lift", "Map");
  await sandbox.drag([128, 96], [288, 224]);
  await sandbox.drag([256, -224], [416, -96]);
  await sandbox.tool("Trigger line", "Doom");
  await sandbox.drag([0, -96], [0, 96]);
  await sandbox.tool("Select");
}

const circuitsOf = (sandbox) => sandbox.read(({ playback }) => playback.simulation.circuits(0));

test("pointing at a line lights its lift, and the reverse, and so does firing it", async ({
  sandbox,
  page,
}) => {
  await drawWiredHall(sandbox);
  await page.keyboard.press("Escape");
  await sandbox.tool("Fire");
  await sandbox.hover([-400, 200]);
  const looks = () =>
    Promise.all(
      [
        [284, 200],
        [412, -120],
        [4, 70],
      ].map((at) => sandbox.pixel(at)),
    );
  const [lift, other, line] = await looks();
  for (const at of [
    [0, -60],
    [150, 200],
  ]) {
    await sandbox.hover(at);
    const lit = await looks();
    expect(lit[0]).not.toEqual(lift);
    expect(lit[1]).toEqual(other);
    expect(lit[2]).not.toEqual(line);
  }

  await sandbox.click([-100, 0]);
  await page.mouse.move(0, 0);
  await sandbox.seek(3);
  const [{ time }] = await sandbox.events("line-fired");
  await sandbox.seek(time + 0.45);
  await sandbox.shows([288, 200]).toBe("trigger");
});

test("a link is dragged to another lift, as one undo step", async ({ sandbox }) => {
  await drawWiredHall(sandbox);
  const before = await circuitsOf(sandbox);
  const middle = await sandbox.withDoc(
    ({ geometry, editor }) => geometry.sectors[editor.sector_at([200, 160])].middle,
  );
  await sandbox.drag(middle, [336, -160]);
  const line = await sandbox.withDoc(({ editor }) => editor.line_near([0, 0], 1));
  const sector = await sandbox.withDoc(({ editor }) => editor.sector_at([336, -160]));
  expect((await circuitsOf(sandbox)).find(({ lines }) => lines.includes(line)).sectors).toEqual([sector]);
  await sandbox.button("Undo").click();
  expect(await circuitsOf(sandbox)).toEqual(before);
});

test("the default line says what is missing, and then opens a door for Fire", async ({ sandbox, page }) => {
  await sandbox.open(hall());
  await sandbox.tool("Trigger line", "Doom");
  await sandbox.drag([0, -96], [0, 96]);
  await expect(notice(page)).toContainText(/no door or lift.*Fire/);
  await sandbox.tool("Fire");
  await sandbox.click([100, 0]);
  await sandbox.seek(3);
  const [{ time }] = await sandbox.events("line-refused");
  // Beside the end of its loose link, where the pulse arrives.
  const looseEnd = await sandbox.read(({ camera }) => [-48.5 / camera.scale, 35 / camera.scale]);
  const atRest = await sandbox.pixel(looseEnd);
  await sandbox.seek(time + 0.42);
  expect(await sandbox.pixel(looseEnd)).not.toEqual(atRest);

  await sandbox.tool("Door", "Map");
  await sandbox.drag([256, -256], [288, 256]);
  await sandbox.seek(3);
  expect((await sandbox.events("mover-started"))[0].text).toContain("began to open");
});

test("a tool that this game lacks offers a game that has it", async ({ sandbox, page }) => {
  await sandbox.open(hall());
  await sandbox.tool("Trigger line", "Doom");
  await sandbox.option("To").selectOption("close-door");
  await expect(notice(page)).toContainText("Doom 1.9 has no line that lets a projectile close a door");
  await sandbox.tool("Carrier", "Doom");
  await expect(notice(page)).toContainText("Doom 1.9 has no carriers");
  await sandbox.button("Use Boom").click();
  await expect(sandbox.option("Kind")).toHaveValue("belt");
  await expect(notice(page)).toBeHidden();
});

test("line types are searched by what they do and whom they answer", async ({ sandbox, page }) => {
  await sandbox.open({ map: corridor([0, 256, 512]) });
  await goTo(page, "lines", 0);
  await page.getByLabel("Search line types").fill("lift projectile");
  const found = page.getByRole("list", { name: "Line types found" }).getByRole("button");
  await expect(found).toHaveText([/type 10\)/, /type 88\)/]);
  await found.last().click();
  expect((await sandbox.scenario()).map.lines[0].special).toBe(88);
});

test("a barrel placed late on a belt is seen from its start, and a dampener keeps the clock", async ({
  sandbox,
  page,
}) => {
  const now = () => sandbox.read(({ playback }) => playback.now);
  const script = [{ time: 30, do: "reset-hearing" }];
  await sandbox.open(hall({ rules: "boom", script }));
  await sandbox.tool("Carrier", "Doom");
  await sandbox.drag([0, 128], [64, 128]);
  await sandbox.seek(40);
  await sandbox.tool("Dampener");
  await sandbox.drag([0, -200], [64, -100]);
  await expect.poll(now).toBe(40);
  await sandbox.tool("Other thing", "Doom");
  await sandbox.click([-256, 128]);
  await expect(notice(page)).toContainText("The clock went back to 0, to show the explosive barrel");
  expect([await now(), (await sandbox.scenario()).script]).toEqual([0, script]);
});

test("the keys go back to the map after the mouse has worked a control", async ({ sandbox, page }) => {
  const map = page.getByRole("application", { name: "Map" });
  await sandbox.open(hall());
  await sandbox.tool("Steer the player", "Doom");
  await sandbox.option("Weapon").focus();
  await sandbox.option("Weapon").selectOption("shotgun");
  await expect(map).toBeFocused();
  await sandbox.tool("Drive", "Footsteps");
  await sandbox.option("Auto-strafe").uncheck();
  await expect(map).toBeFocused();
  await sandbox.button("Share").click();
  await sandbox.button("Close").click();
  await expect(map).toBeFocused();

  await sandbox.option("Auto-strafe").press("Space");
  await expect(sandbox.option("Auto-strafe")).toBeFocused();
});
