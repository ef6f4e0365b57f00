// Guards driving a runner live: input lands in the frame of its timestamp, and keys can be rebound.

import { CHAIN, hall, stopClock } from "./footsteps.js";
import { expect, test } from "./sandbox.js";

const drives = async (sandbox) =>
  ((await sandbox.scenario()).script ?? []).map((cue) => ({ time: cue.time, ...cue.do.drive }));

async function takeTheWheel(sandbox, scenario = hall({})) {
  await sandbox.open(scenario);
  await sandbox.tool("Drive", "Footsteps");
}

test("keys land at their own times, between animation frames", async ({ sandbox, page }) => {
  await page.clock.install();
  await sandbox.visit();
  await takeTheWheel(sandbox);
  await stopClock(page);
  await sandbox.button("Play").click();
  await page.clock.runFor(100);

  const waits = [3, 4, 11, 2, 23, 7];
  for (const [index, wait] of waits.entries()) {
    await page.clock.runFor(wait);
    await page.keyboard[index % 2 ? "up" : "down"]("w");
  }
  await page.clock.runFor(400);
  const script = await drives(sandbox);
  expect(script.map(({ forward = 0 }) => forward)).toEqual([1, 0, 1, 0, 1, 0]);
  expect(script.slice(1).map(({ time }, index) => Math.round((time - script[index].time) * 1000))).toEqual(
    waits.slice(1),
  );

  // What was seen live is what the script replays, and all of it is one undo step.
  const [live, now] = [await sandbox.digest(), await sandbox.read(({ playback }) => playback.now)];
  await sandbox.seek(0);
  await sandbox.seek(now);
  expect(await sandbox.digest()).toBe(live);
  await page.keyboard.press("Control+z");
  expect(await drives(sandbox)).toEqual([]);
});

test("with the mouse locked, well-timed wheel notches hop at FOG 1, 2 and 3, and the mouse turns", async ({
  sandbox,
  page,
}) => {
  await page.clock.install();
  await sandbox.visit();
  // How long each flight lasts does not depend on who steers.
  await sandbox.open(hall(CHAIN));
  await sandbox.seek(2.5);
  const hops = (await sandbox.events("hop")).map(({ time }) => Math.round(time * 1000));

  await takeTheWheel(sandbox);
  await sandbox.button("Lock the mouse").click();
  const readout = page.getByRole("region", { name: "Driving" });
  await expect(readout).toContainText("Space, Wheel Down");
  await stopClock(page);
  await page.evaluate(
    () =>
      addEventListener("wheel", () => window.notches++, { capture: true }) ??
      Object.assign(window, { notches: 0 }),
  );
  let notches = 0;
  const notch = async (way) => {
    await page.mouse.wheel(0, 100 * way);
    notches++;
    await expect.poll(() => page.evaluate(() => window.notches)).toBe(notches);
  };

  await page.clock.runFor(100);
  await page.keyboard.down("w");
  await page.clock.runFor(500);
  for (const [index, time] of hops.entries()) {
    await page.clock.runFor(time - (hops[index - 1] ?? time));
    await notch(1);
  }
  await page.clock.runFor(200);
  await expect(readout).toContainText("3FOG, after 1 2");
  const overflow = await readout.evaluate((card) => {
    // A copy, with the longest list that it may hold.
    const copy = card.parentNode.appendChild(card.cloneNode(true));
    copy.querySelector("[data-figure=fog] + small").textContent = "FOG, after 12 10 11 13 14";
    const pixels = copy.scrollWidth - copy.clientWidth;
    copy.remove();
    return pixels;
  });
  expect(overflow).toBe(0);
  expect(Number(await readout.locator("[data-figure=speed]").textContent())).toBeGreaterThan(150);
  const { centre, at } = await sandbox.read(({ camera, panes }) => ({
    centre: camera.centre,
    at: panes[0].world.things[0].at,
  }));
  expect(at[0]).toBeGreaterThan(500);
  expect(Math.hypot(centre[0] - at[0], centre[1] - at[1])).toBeLessThan(32);

  await page.clock.runFor(600);
  await notch(-1);
  await page.clock.runFor(100);
  expect((await sandbox.events("hop")).at(-1).text).toContain("double-ducked");

  // A thousand reports a second make one action a frame. Automation has no relative mouse, so they are sent by hand.
  const before = (await drives(sandbox)).length;
  for (let count = 0; count < 30; count++) {
    await page.evaluate(() => document.dispatchEvent(new PointerEvent("pointermove", { movementX: -10 })));
    await page.clock.runFor(1);
  }
  await page.clock.runFor(50);
  const turns = (await drives(sandbox)).slice(before);
  expect(turns.length).toBeLessThanOrEqual(6);
  expect(turns.at(-1).yaw).toBeCloseTo(300 * 0.022 * 6, 1);

  await page.evaluate(() => document.exitPointerLock());
  await expect(sandbox.button("Lock the mouse")).toBeVisible();
  expect((await drives(sandbox)).at(-1).forward).toBeUndefined();
});

test("without a runner a click places one, which then runs toward a held pointer", async ({
  sandbox,
  page,
}) => {
  await takeTheWheel(sandbox, hall());
  await sandbox.click([704, 0]);
  await sandbox.hover([704, 250]);
  await page.mouse.down();
  await expect.poll(() => sandbox.read(({ panes }) => panes[0].world.things[0].at[1])).toBeGreaterThan(100);
  await page.mouse.up();
  await expect(page.locator("[data-figure=speed]")).toHaveText("0");
});

test("a rebound key drives, and is remembered", async ({ sandbox, page }) => {
  await takeTheWheel(sandbox);
  await sandbox.button("Rebind").click();
  await expect(page.getByRole("dialog")).not.toContainText("Ctrl");
  await sandbox.button("Jump, first: Space").click();
  await page.keyboard.press("e");
  await sandbox.button("Duck, first: C").click();
  await page.keyboard.press("Control");
  await expect(page.getByRole("alert")).toContainText("closes the tab");

  await sandbox.visit();
  await takeTheWheel(sandbox);
  await page.keyboard.press("e");
  await expect.poll(async () => (await sandbox.events("hop")).length).toBe(1);
  await expect(sandbox.button("Drive")).toHaveAttribute("aria-pressed", "true");
});

test("keys can be rebound where storage is blocked", async ({ sandbox, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  await sandbox.visit();
  await takeTheWheel(sandbox);
  await sandbox.button("Rebind").click();
  await sandbox.button("Jump, first: Space").click();
  await page.keyboard.press("w");
  await expect(sandbox.button("Jump, first: W")).toBeVisible();
  await expect(sandbox.button("Forward, first: none")).toBeVisible();
});
