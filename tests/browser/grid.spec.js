// Guards the grid's views and tools: z-levels, coverage, the probe, materials, ears and the text notation.

import { readFileSync } from "node:fs";
import { expect, room, test } from "./sandbox.js";

const emitter = (at, emits) => ({ kind: "emitter", at, emits: { volume: 12, start: 0.2, ...emits } });
const hall = (things, grid = {}) => ({
  map: room([-384, -256], [384, 256], things),
  grid,
  view: { layers: ["sound"] },
});

test("the z-level slider shows one slice of the cube, and So far shows where sound has been", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(hall([emitter([16, 16])], { echo: false }));
  await sandbox.seek(0.45);
  await sandbox.button("Squares").click();
  const slider = page.getByRole("slider", { name: "Z-level" });
  await slider.fill("0");
  // Near the squares' corners, clear of their numbers.
  await sandbox.shows([70, 6]).toBe("sound");
  await sandbox.shows([38, 38]).toBe("floor");
  await slider.fill("2");
  await sandbox.shows([38, 38]).toBe("sound");
  await slider.fill("3");
  await sandbox.shows([70, 6]).toBe("floor");

  await sandbox.seek(3);
  await sandbox.shows([230, 6]).toBe("floor");
  await sandbox.button("So far").click();
  await sandbox.shows([230, 6]).toBe("sound");
});

test("the probe plots a square's past and lists its direct and echoed sounds", async ({ sandbox, page }) => {
  await sandbox.open(hall([emitter([272, 16])], { flat: true, material: "rock" }));
  await sandbox.seek(0.45);
  await sandbox.tool("Probe", "Grid");
  await sandbox.click([336, 16]);
  const probe = page.getByRole("region", { name: "Probe" });
  await expect(probe.getByRole("heading")).toHaveText("Probe: level 10");
  await expect(probe.getByRole("listitem")).toHaveText(["10.0direct, emitter at 0.20 s"]);
  await sandbox.seek(0.75);
  await expect(probe.getByRole("listitem")).toHaveText(["7.01 echo, emitter at 0.20 s"]);

  await sandbox.seek(3);
  await expect(probe.getByRole("listitem")).toHaveText(["Silence"]);
  await expect(probe.getByRole("img", { name: "The level over time, peaking at 10" })).toBeVisible();
  await expect(probe.getByRole("img", { name: "A side cut through the probe" })).toBeVisible();
});

test("sound passes a wooden wall, and padding makes the room sound-proof", async ({ sandbox, page }) => {
  await sandbox.open({
    ...hall([emitter([-80, 16], { volume: 18 })], { material: "wood" }),
    view: { layers: ["sound"], coverage: true },
  });
  await sandbox.tool("Wall");
  await sandbox.drag([0, -256], [0, 256]);
  await sandbox.seek(3);
  await sandbox.shows([48, 16]).toBe("sound");

  await sandbox.tool("Select");
  await sandbox.click([-250, 150]);
  await page.getByLabel("All surfaces").selectOption("padding");
  await sandbox.seek(3);
  await sandbox.shows([48, 16]).toBe("floor");
  await sandbox.shows([-144, 16]).toBe("sound");
});

test("an amplifier bursts a creature's eardrums, unless they are protected", async ({ sandbox, page }) => {
  await sandbox.open(hall([emitter([-112, 16], { every: 0.5 })], { echo: false }));
  await sandbox.tool("Creature", "Grid");
  await sandbox.click([16, 16]);
  await sandbox.seek(30);
  const ears = page.locator(".facts div", { has: page.getByText("Ears", { exact: true }) }).locator("dd");
  await expect(ears).toContainText("unharmed");

  await sandbox.tool("Amplifier", "Grid");
  await sandbox.option("Amplification").fill("200");
  await sandbox.drag([-16, -100], [-16, 100]);
  await sandbox.seek(30);
  await expect(ears).toHaveText("eardrums burst");
  await page.getByLabel("Ear protection").selectOption("padding");
  await sandbox.seek(30);
  await expect(ears).toContainText("unharmed");
});

test("a material of one's own is added and painted as solid squares", async ({ sandbox, page }) => {
  await sandbox.open({
    ...hall([emitter([-80, 16], { volume: 18 })]),
    view: { layers: ["sound"], coverage: true },
  });
  await page.getByText("Materials", { exact: true }).click();
  await page.getByLabel("Add one named").fill("Cork");
  await page.getByLabel("Add one named").blur();
  await sandbox.tool("Solid squares", "Grid");
  await sandbox.option("Material").selectOption("cork");
  await sandbox.drag([16, -250], [16, 250]);
  await sandbox.seek(3);
  await sandbox.shows([48, 16]).toBe("sound");

  await page.getByLabel("cork: Passes").fill("0");
  await page.getByLabel("cork: Passes").blur();
  await sandbox.seek(3);
  await sandbox.shows([48, 16]).toBe("floor");
});

test("a pasted text grid runs, and its frames copy out as the reference has them", async ({
  sandbox,
  page,
}) => {
  const frames = readFileSync("tests/reference/grid/proposal-echo-room.txt", "utf8").split(">\n");
  const openDialog = async () => {
    await sandbox.button("File").click();
    await sandbox.button("The grid as text…").click();
  };
  await openDialog();
  await page.getByLabel("A grid to open").fill("000\n0?0");
  await sandbox.button("Open").click();
  await expect(page.getByRole("alert")).toContainText(/line 2, column 2/i);
  await page.getByLabel("A grid to open").fill(frames[0]);
  await sandbox.button("Open").click();
  await sandbox.pause();
  await sandbox.seek(1.2);
  await openDialog();
  await expect(page.getByLabel("The current frame")).toHaveValue(frames[2]);
});

test("a booth's far faces are pointed out, and wood right through lets sound in", async ({
  sandbox,
  page,
}) => {
  const script = [{ time: 0, do: { noise: { at: [-48, 16], volume: 20, alerts: false } } }];
  const view = { layers: ["sound"], coverage: true };
  await sandbox.open({ map: room([-256, -256], [256, 256]), script, view });
  await sandbox.tool("Wall");
  for (const corner of [
    [0, -64],
    [128, -64],
    [128, 64],
    [0, 64],
    [0, -64],
  ])
    await sandbox.click(corner);
  await sandbox.tool("Select");
  await sandbox.click([64, 0]);
  await page.getByLabel("All surfaces").selectOption("wood");
  await sandbox.seek(2);
  await sandbox.shows([48, 16]).not.toBe("sound");
  await sandbox.button("Use wood right through").click();
  await sandbox.button("Deselect").click();
  await sandbox.seek(2);
  await sandbox.shows([48, 16]).toBe("sound");
});
