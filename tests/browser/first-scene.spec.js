// Guards a newcomer's first minutes: seeing, handling and asking about sound, on the scene that the app opens with.

import AxeBuilder from "@axe-core/playwright";
import { recordSound } from "./footsteps.js";
import { test as base, expect, meaningOf, room, Sandbox } from "./sandbox.js";

const [EMITTER, NEAR, BEHIND_DAMPENER, BEHIND_GATE] = [
  [200, 392],
  [712, 280],
  [712, 472],
  [616, 88],
];
const DOORWAY = [
  [424, 320],
  [424, 464],
];

const test = base.extend({ address: "" });
const metersOf = (sandbox, pane = 0) =>
  sandbox.read(({ playback }, index) => playback.simulation.listeners(index), pane);
const whoHears = async (sandbox) =>
  (await metersOf(sandbox)).filter(({ heard }) => heard).map(({ thing }) => thing);

/** Every text that the map's next frame writes. */
function writtenOnMap(sandbox) {
  return sandbox.read(async ({ panes, redraw }) => {
    const [ctx, texts] = [panes[0].canvas.getContext("2d"), []];
    ctx.fillText = (text, ...place) =>
      texts.push(text) && CanvasRenderingContext2D.prototype.fillText.call(ctx, text, ...place);
    redraw();
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    delete ctx.fillText;
    return texts;
  });
}

test("it opens on sound, in no game's jargon", async ({ sandbox, page }) => {
  await expect(page.getByRole("heading", { name: "What does a wall do to a sound?" })).toBeVisible();
  await sandbox.seek(6);
  expect(await whoHears(sandbox)).toEqual([1]);
  const jargon = /\b(Boom|tics?|ultra-violence|FOG)\b/;
  const shown = () =>
    page
      .locator(".side, .middle, .tool-options, .rail")
      .allInnerTexts()
      .then((texts) => texts.join(" "));
  expect(await shown()).not.toMatch(jargon);
  for (const thing of [EMITTER, NEAR, BEHIND_GATE]) {
    await sandbox.click(thing);
    await expect(sandbox.button("Deselect")).toBeVisible();
    expect(await shown()).not.toMatch(jargon);
  }
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a wall across the doorway shows on the meter, with the level from before", async ({ sandbox }) => {
  await sandbox.seek(6);
  const before = Math.round((await metersOf(sandbox))[0].peak);
  expect(await writtenOnMap(sandbox)).toContain(`${before}, needs 4`);
  await sandbox.tool("Wall");
  await sandbox.drag(...DOORWAY);
  expect(await writtenOnMap(sandbox)).toContain(`${before} → 0, needs 4`);
});

test("the field follows a drag before it is let go, and Escape puts everything back", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(30);
  const [scenario, digest] = [await sandbox.scenario(), await sandbox.digest()];
  await sandbox.hover(EMITTER);
  await page.mouse.down();
  await sandbox.hover([760, 88]);
  await expect.poll(() => whoHears(sandbox)).toEqual([3]);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await sandbox.seek(30);
  expect([await sandbox.scenario(), await sandbox.digest()]).toEqual([scenario, digest]);

  await sandbox.drag([584, 480], [584, 256]);
  await expect.poll(() => whoHears(sandbox)).toEqual([2]);
  await sandbox.button("Undo").click();
  await expect(sandbox.button("Undo")).toBeDisabled();
  expect(await sandbox.scenario()).toEqual(scenario);
});

test("a free-standing wall is dragged whole, and a slider previews its value", async ({ sandbox, page }) => {
  await sandbox.seek(6);
  await sandbox.tool("Wall");
  await sandbox.drag([96, 448], [96, 528]);
  await sandbox.tool("Noise");
  const xs = async () => (await sandbox.scenario()).map.vertices.slice(-4).map(([x]) => x);
  const before = await xs();
  await sandbox.drag([100, 490], [164, 490]);
  expect(await xs()).toEqual(before.map((x) => x + 64));

  await sandbox.click(EMITTER);
  await page.locator(".side").getByRole("slider", { name: "Volume" }).fill("6");
  await expect.poll(() => whoHears(sandbox)).toEqual([]);
});

test("holding Noise keeps sounding, and follows the pointer", async ({ sandbox, page }) => {
  const places = async () => ((await sandbox.scenario()).script ?? []).map((cue) => cue.do.noise.at[0]);
  await sandbox.hover([100, 500]);
  await page.mouse.down();
  await expect.poll(async () => (await places()).length).toBeGreaterThan(1);
  await sandbox.hover([300, 500]);
  await expect.poll(async () => (await places()).at(-1)).toBeGreaterThan(290);
  await page.mouse.up();
  const count = (await places()).length;
  await sandbox.runFor(2);
  expect(await places()).toHaveLength(count);
});

test("waves reach the walls, stop there, and stay green on the alert, in both themes", async ({
  sandbox,
}) => {
  const things = [{ kind: "imp", at: [480, 200] }];
  const script = [{ time: 0, do: { noise: { at: [120, 120], volume: 20 } } }];
  await sandbox.open({
    map: room([4, 4], [508, 252], things),
    script,
    grid: { flat: true, echo: false },
    view: { coverage: true },
  });
  await sandbox.withDoc((doc) =>
    doc.edit({
      wall: [
        [256, 0],
        [256, 256],
      ],
    }),
  );
  await sandbox.seek(2);
  for (const theme of ["light", "dark"]) {
    await sandbox.element.evaluate((element, name) => element.setAttribute("theme", name), theme);
    for (const place of [
      [7, 100],
      [249, 100],
    ])
      expect(meaningOf(await sandbox.pixel(place))).toBe("sound");
    expect(await sandbox.pixel([263, 100])).toEqual(await sandbox.pixel([400, 100]));
  }
  expect(Math.max(...(await sandbox.pixel([400, 100])))).toBeLessThan(90);
});

test("pointing gives a square's level and contents, and its number is one click away", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(6);
  await sandbox.hover([584, 480]);
  await expect(page.locator(".square-readout")).toContainText(/Sound level \d+ .*dampener/);
  const numbers = async () => (await writtenOnMap(sandbox)).filter((text) => /^\d+$/.test(text));
  expect(await numbers()).toEqual([]);
  await sandbox.button("Squares").click();
  expect((await numbers()).length).toBeGreaterThan(50);
});

test("each material is in the legend", async ({ sandbox, page }) => {
  const map = room([0, 0], [256, 256]);
  map.lines[0].material = "glass";
  await sandbox.open({
    map,
    grid: { material: "wood", paint: [{ from: [0, 0], to: [64, 64], solid: "brick" }] },
  });
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("stops only soundbrickglasswood");
});

test("What hears it? previews the grid and says why, and a listener gives the inverse", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(6);
  await sandbox.tool("What hears it?");
  await sandbox.hover([760, 40]);
  const previewed = () =>
    sandbox.read(({ fieldPreviews }) =>
      fieldPreviews.value[0]?.listeners.filter(({ hears }) => hears).map(({ thing }) => thing),
    );
  await expect.poll(previewed).toEqual([3]);
  await sandbox.shows([500, 140]).toBe("sound");
  await sandbox.click([300, 400]);
  await sandbox.click(BEHIND_DAMPENER);
  await expect(page.getByRole("region", { name: "Why" })).toContainText(/15, less .*dampener.*needs 4/);

  await sandbox.tool("Select");
  await sandbox.click(BEHIND_GATE);
  await sandbox.button("From where can it hear?").click();
  await sandbox.shows([800, 160]).toBe("sound");
  await sandbox.shows([160, 344]).toBe("floor");
});

test("Keep this as A shows both maps and names who no longer hears, also after a reload", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(6);
  await sandbox.button("Compare").click();
  await sandbox.button("Keep this as A, then edit").click();
  await sandbox.tool("Wall");
  await sandbox.drag(...DOORWAY);
  const changed = page.getByRole("region", { name: "What changed" });
  await expect(changed).toContainText(/creature 1 no longer hears: \d+ → 0, needs 4/);
  await page.reload();
  await page.locator(".panes > canvas").nth(1).waitFor();
  await sandbox.seek(6);
  await expect(changed).toContainText("creature 1 no longer hears");
  await sandbox.tool("Select");
  await sandbox.click(NEAR);
  await sandbox.button("From where can it hear?").click();
  await sandbox.seek(7);
  await expect(changed).toContainText("creature 1 no longer hears");
});

test("Listen from here plays what arrives, and nothing behind a shut gate", async ({ page }) => {
  await recordSound(page);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } }),
  );
  const sandbox = new Sandbox(page);
  await sandbox.visit();
  const played = () => page.evaluate(() => window.recordings[0]?.starts.length ?? 0);
  await sandbox.click(BEHIND_GATE);
  await sandbox.button("Listen from here").click();
  expect(await page.evaluate(() => navigator.audioSession.type)).toBe("playback");
  await expect.poll(() => sandbox.read(({ playback }) => playback.now)).toBeGreaterThan(4);
  expect(await played()).toBe(0);
  await sandbox.click(NEAR);
  await sandbox.button("Listen from here").click();
  await expect.poll(played).toBeGreaterThan(0);
});

test("a sound on several z-levels has a 3D view", async ({ sandbox, page }) => {
  await expect(sandbox.button("3D")).toHaveCount(0);
  await sandbox.open({
    map: room([0, 0], [512, 512]),
    script: [{ time: 0, do: { noise: { at: [256, 256] } } }],
  });
  await sandbox.seek(0.25);
  await sandbox.button("3D").click();
  const canvas = page.getByRole("img", { name: "The latest sound in three dimensions" });
  const middle = () =>
    canvas.evaluate((element) => [
      ...element.getContext("2d").getImageData(element.width / 2, element.height / 2, 1, 1).data,
    ]);
  await expect.poll(async () => meaningOf(await middle())).toBe("sound");
});

test("a wall shows its effect while it is drawn, and the listener stays selected", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(6);
  await sandbox.click(NEAR);
  await sandbox.tool("Wall");
  await sandbox.hover(DOORWAY[0]);
  await page.mouse.down();
  await sandbox.hover(DOORWAY[1]);
  await expect.poll(() => whoHears(sandbox)).toEqual([]);
  await page.mouse.up();
  await sandbox.tool("Dampener");
  await sandbox.drag([100, 500], [160, 540]);
  await expect(page.getByRole("heading", { name: "Creature 1" })).toBeVisible();
});

test("what is done while paused says so, and a new emitter is seen with its fields", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(6);
  await sandbox.tool("Fire");
  await sandbox.click([350, 96]);
  await expect(page.locator(".notice")).toContainText("The clock is paused");
  await page.locator(".notice").getByRole("button", { name: "Play" }).click();
  await expect.poll(() => whoHears(sandbox)).toContain(3);

  await sandbox.button("Events").click();
  await sandbox.button("Sound").click();
  await sandbox.tool("Emitter");
  await sandbox.click([100, 500]);
  await expect(sandbox.button("Sound")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".side").getByRole("slider", { name: "Volume" })).toBeVisible();
});

test("the whole map stays in view when the probe opens after an edit", async ({ sandbox }) => {
  await sandbox.drag(EMITTER, [200, 300]);
  await sandbox.tool("Probe", "Grid");
  await sandbox.click([100, 500]);
  const shown = () => sandbox.read(({ camera, size }) => camera.area(size).map(([, y]) => y));
  await sandbox.painted();
  const [bottom, top] = await shown();
  expect(bottom).toBeLessThan(0);
  expect(top).toBeGreaterThan(576);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("things have names, hints say tap, and nothing scrolls sideways", async ({ sandbox, page }) => {
    expect(await writtenOnMap(sandbox)).toEqual(
      expect.arrayContaining(["emitter", "creature 1", "dampener"]),
    );
    await sandbox.open({
      map: room([0, 0], [512, 512]),
      script: [{ time: 0, do: { noise: { at: [9, 9] } } }],
    });
    for (const tool of [["Emitter"], ["Trigger line", "Doom"], ["Probe", "Grid"]]) {
      await sandbox.tool(...tool);
      await expect(page.locator(".tool-options p")).not.toContainText(/click/i);
      const cut = await page
        .locator(".over *, .rail *, .tool-options div *")
        .evaluateAll((all) =>
          all.filter((part) => part.getBoundingClientRect().right > 390).map((part) => part.outerHTML),
        );
      expect(cut).toEqual([]);
    }
  });
});

test("the inverse replaces a pinned preview, and an unpinned click asks about the real sound", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(6);
  await sandbox.tool("What hears it?");
  await sandbox.click(BEHIND_DAMPENER);
  await expect(page.getByRole("region", { name: "Why" })).toContainText(
    "It did not hear the sound that emitter 0",
  );
  await sandbox.click([60, 500]);
  await sandbox.shows([100, 500]).toBe("sound");
  await sandbox.button("From where can it hear?").click();
  await sandbox.hover([60, 200]);
  await sandbox.shows([100, 500]).toBe("floor");
});

test("a new map's defaults carry a sound across a large room, and a dampener only weakens it", async ({
  sandbox,
}) => {
  await sandbox.button("File").click();
  await sandbox.button("New empty map").click();
  await sandbox.drag([-400, -200], [400, 200]);
  for (const [tool, x] of [
    ["Emitter", -256],
    ["Creature", 256],
  ]) {
    await sandbox.tool(tool);
    await sandbox.click([x, 0]);
  }
  await sandbox.runFor(4);
  const [{ peak, heard }] = await metersOf(sandbox);
  expect(heard).toBe(true);
  await sandbox.tool("Dampener");
  await sandbox.drag([4, -210], [28, 210]);
  await expect.poll(async () => (await metersOf(sandbox))[0].peak).toBeLessThan(peak - 1);
  expect((await metersOf(sandbox))[0].peak).toBeGreaterThan(0);
});

test("an edit can be compared afterwards, and has no level from before until a sound has arrived", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(0.2);
  await sandbox.drag([584, 480], [584, 256]);
  await sandbox.seek(6);
  expect((await writtenOnMap(sandbox)).filter((text) => text.includes("needs"))).toEqual([
    "3, needs 4",
    "6, needs 4",
    "0, needs 4",
  ]);
  await sandbox.button("Compare").click();
  await sandbox.button("With how it was before your edits").click();
  await expect(page.getByRole("region", { name: "What changed" })).toContainText("creature 2 now hears");
  await sandbox.tool("Fire");
  await sandbox.click(NEAR);
  await expect(page.getByRole("heading", { name: "Creature 1" })).toBeVisible();
  expect((await sandbox.scenario()).script).toBeUndefined();
});

test("a lesson that says to select something opens with Select in hand", async ({ sandbox, page }) => {
  await page.goto("#lesson=block-lines");
  await expect(sandbox.button("Select")).toHaveAttribute("aria-pressed", "true");
});

test("the emitter is dragged with Dampener in hand, and Events gives a repeat once", async ({
  sandbox,
  page,
}) => {
  await sandbox.seek(8);
  await sandbox.button("Events").click();
  const noticing = page.getByRole("list", { name: "Events" }).getByText("Creature 1 noticed");
  expect((await sandbox.events("noticed")).length).toBeGreaterThan(3);
  // Once before it woke, and once since.
  await expect(noticing).toHaveCount(2);
  await sandbox.tool("Dampener");
  await sandbox.drag(EMITTER, [EMITTER[0] + 64, EMITTER[1]]);
  const { map, grid } = await sandbox.scenario();
  expect([map.things[0].at[0] > EMITTER[0], grid.paint.length]).toEqual([true, 1]);
});

test("the steps of an edited scene say that they may be untrue, and offer to undo the edits", async ({
  sandbox,
  page,
}) => {
  const { map } = await sandbox.scenario();
  await sandbox.tool("Wall");
  await sandbox.drag(...DOORWAY);
  expect((await sandbox.scenario()).map).not.toEqual(map);
  await sandbox.button("Show me, step by step").click();
  await expect(page.getByText("the steps may no longer be true")).toBeVisible();
  await sandbox.button("Undo my edits").click();
  expect((await sandbox.scenario()).map).toEqual(map);
  await expect(page.getByText("the steps may no longer be true")).toBeHidden();
  expect(await sandbox.read(({ story }) => story.number)).toBe(1);
});
