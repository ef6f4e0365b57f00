// Guards use without a mouse, by touch, with a screen reader, and on small and dense screens.

import AxeBuilder from "@axe-core/playwright";
import { expect, room, test } from "./sandbox.js";

const hall = (things = []) => ({
  map: room([-384, -256], [384, 256], things),
  view: { layers: ["sound", "alert"] },
});
const imp = { kind: "imp", at: [256, 128] };

async function seriousFindings(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ sandbox, page }) => {
    await page.emulateMedia({ colorScheme });
    await sandbox.seek(5);
    await sandbox.tool("Probe", "Grid");
    await sandbox.click(await sandbox.read(({ panes }) => panes[0].geometry.sectors[0].middle));
    expect(await seriousFindings(page)).toEqual([]);

    await sandbox.tool("Select");
    await sandbox.click(
      await sandbox.read(({ panes }) => panes[0].world.things.find((thing) => thing.glyph === "monster").at),
    );
    await expect(sandbox.button("Kill")).toBeVisible();
    expect(await seriousFindings(page)).toEqual([]);

    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible();
    expect(await seriousFindings(page)).toEqual([]);
  });
}

test("the keyboard alone draws a wall and makes a noise, and a screen reader is told who woke", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(hall([imp]));
  const map = page.getByRole("application", { name: "Map" });
  await page.getByRole("checkbox", { name: "Alerts monsters" }).focus();
  await page.keyboard.press("Tab");
  await expect(map).toBeFocused();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await press("w", "ArrowDown", "Enter", "Shift+ArrowDown", "Enter", "Shift+Enter");
  await sandbox.shows([0, -48]).toBe("dark");
  await press("n", "Shift+ArrowLeft", "Enter");
  await expect(page.locator("[aria-live]", { hasText: "Imp 0 woke" })).toBeAttached();
});

test("the keyboard starts a new map, and its first Enter counts", async ({ sandbox, page }) => {
  await sandbox.button("File").focus();
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("application", { name: "Map" })).toBeFocused();
  const corners = [
    "Enter",
    "Shift+ArrowRight",
    "Enter",
    "Shift+ArrowUp",
    "Enter",
    "Shift+ArrowLeft",
    "Enter",
  ];
  for (const key of [...corners, "Shift+Enter"]) await page.keyboard.press(key);
  expect((await sandbox.scenario()).map.lines).toHaveLength(4);
  await expect(page.getByText("Drag to draw a room.")).toBeHidden();
});

test("a dialog that has done its job gives the focus back", async ({ sandbox, page }) => {
  await sandbox.open(hall([imp]));
  const map = page.getByRole("application", { name: "Map" });
  await map.press("Control+g");
  await page.getByRole("textbox", { name: "Number" }).fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Sector 0" })).toBeVisible();
  await expect(map).toBeFocused();
});

test("Ctrl+Z works from a list of choices, and Ctrl+S saves what is being typed", async ({
  sandbox,
  page,
}) => {
  await sandbox.open(hall());
  const rules = page.getByLabel("Rules", { exact: true });
  const before = await rules.inputValue();
  await rules.selectOption("hexen");
  await rules.press("Control+z");
  await expect(rules).toHaveValue(before);

  await page.getByText("Title and display").click();
  const title = page.getByRole("textbox", { name: "Title", exact: true });
  await title.pressSequentially("Half");
  const [download] = await Promise.all([page.waitForEvent("download"), title.press("Control+s")]);
  expect(download.suggestedFilename()).toBe("half.json");
  await expect(title).toBeFocused();
});

test("keys work on a keyboard of another alphabet", async ({ sandbox, page }) => {
  await sandbox.open(hall());
  const press = (init) => page.dispatchEvent("body", "keydown", init);
  await press({ key: "ц", code: "KeyW" });
  await expect(sandbox.button("Wall")).toHaveAttribute("aria-pressed", "true");
  await page.getByLabel("Rules", { exact: true }).selectOption("hexen");
  await press({ key: "я", code: "KeyZ", ctrlKey: true });
  await expect(sandbox.button("Redo")).toBeEnabled();
});

test("no two tools or commands share a key", async ({ sandbox, page }) => {
  await sandbox.pause();
  await page.keyboard.press("?");
  const keys = await page.getByRole("dialog").locator("dd").allTextContents();
  expect(keys.length).toBeGreaterThan(30);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("with reduced motion the app opens paused", async ({ sandbox, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  await expect(sandbox.button("Play")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true });

  test("one finger draws, two pinch without drawing, and the picture is sharp", async ({
    sandbox,
    page,
    context,
  }) => {
    await sandbox.open(hall());
    const device = await context.newCDPSession(page);
    async function touch(...stages) {
      for (const [index, places] of stages.entries()) {
        const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
        await device.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints,
        });
        await sandbox.painted();
      }
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }

    await sandbox.tool("Wall");
    await touch(
      [await sandbox.onScreen([0, -128])],
      [await sandbox.onScreen([0, 0])],
      [await sandbox.onScreen([0, 128])],
    );
    await sandbox.shows([0, 64]).toBe("dark");

    const [drawn, scale] = [await sandbox.scenario(), await sandbox.read(({ camera }) => camera.scale)];
    const [x, y] = await sandbox.onScreen([0, 0]);
    await touch(
      ...[30, 45, 60].map((apart) => [
        [x - apart, y],
        [x + apart, y],
      ]),
    );
    await expect.poll(() => sandbox.read(({ camera }) => camera.scale)).toBeCloseTo(2 * scale, 1);
    expect(await sandbox.scenario()).toEqual(drawn);
    expect(await sandbox.read(({ panes }) => panes[0].canvas.width)).toBe(360 * 3);
  });

  test("a tap on the map keeps what was being typed", async ({ sandbox, page }) => {
    await sandbox.open({ map: room([0, 0], [512, 512]), labels: [{ at: [256, 384], text: "Old" }] });
    await sandbox.tool("Select");
    const tap = async (point) => {
      await page.getByRole("application", { name: "Map" }).scrollIntoViewIfNeeded();
      await page.touchscreen.tap(...(await sandbox.onScreen(point)));
    };
    await tap([256, 384]);
    await page.getByRole("textbox", { name: "Text" }).fill("New");
    await tap([256, 192]);
    await expect(page.getByRole("heading", { name: "Sector 0" })).toBeAttached();
    expect((await sandbox.scenario()).labels[0].text).toBe("New");
  });

  test("nothing in the header is off the screen", async ({ sandbox, page }) => {
    await sandbox.pause();
    const edges = await page
      .getByRole("banner")
      .locator("button:visible, select:visible")
      .evaluateAll((all) => all.map((control) => control.getBoundingClientRect().right));
    expect(Math.max(...edges)).toBeLessThanOrEqual(360);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
