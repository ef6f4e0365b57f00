// Guards what a first visit shows: a running scene, the transport, the camera and the layers.

import { expect, room, test } from "./sandbox.js";

const emitter = { kind: "emitter", at: [16, 16], emits: { volume: 12, start: 0.2 } };
const oneSound = {
  map: room([-384, -256], [384, 256], [emitter]),
  grid: { flat: true },
  view: { layers: ["sound", "alert"] },
};

test("the app opens on a scene that is already running", async ({ sandbox }) => {
  await expect(sandbox.button("Pause")).toBeVisible();
  await expect.poll(() => sandbox.read(({ playback }) => playback.now)).toBeGreaterThan(0.3);
  expect(await sandbox.events()).not.toEqual([]);
});

test("pause, step, speed and restart move the clock", async ({ sandbox, page }) => {
  await sandbox.open({ ...oneSound, map: { ...oneSound.map, name: "MAP01" } });
  const clock = page.getByRole("timer");
  for (let step = 0; step < 3; step++) await sandbox.button("Step one tic").click();
  await expect(clock).toHaveText("0.09 stic 3");
  await sandbox.button("Back one tic").click();
  await expect(clock).toHaveText("0.06 stic 2");

  await page.getByLabel("Speed").selectOption("4");
  const advanced = await sandbox.read(({ playback }) => {
    const before = playback.now;
    playback.setPlaying(true);
    playback.advance(0.001);
    playback.setPlaying(false);
    return playback.now - before;
  });
  expect(advanced).toBeCloseTo(0.004, 3);

  await sandbox.button("Restart").click();
  await expect(clock).toHaveText("0.00 stic 0");
});

test("a sound is a green ring that grows, and the Map button hides it", async ({ sandbox }) => {
  await sandbox.open(oneSound);
  await sandbox.seek(0.55);
  await sandbox.shows([112, 16]).toBe("sound");
  await sandbox.shows([80, 16]).toBe("floor");
  await sandbox.shows([144, 16]).toBe("floor");
  const louder = await sandbox.pixel([112, 16]);

  await sandbox.seek(0.95);
  await sandbox.shows([240, 16]).toBe("sound");
  expect((await sandbox.pixel([240, 16]))[0]).toBeGreaterThan(louder[0]);
  await sandbox.button("Map").click();
  await sandbox.shows([240, 16]).toBe("floor");
  await sandbox.button("Sound").click();
  await sandbox.shows([240, 16]).toBe("sound");
});

test("dragging pans, and the wheel zooms about the pointer", async ({ sandbox, page }) => {
  await sandbox.open(oneSound);
  const [x, y] = await sandbox.onScreen([200, 100]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 120, y + 50, { steps: 3 });
  await page.mouse.up();
  const scale = await sandbox.read(({ camera }) => camera.scale);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => sandbox.read(({ camera }) => camera.scale)).toBeGreaterThan(scale);

  const [newX, newY] = await sandbox.onScreen([200, 100]);
  expect(Math.hypot(newX - (x - 120), newY - (y + 50))).toBeLessThan(1.5);
  expect((await sandbox.scenario()).script).toBeUndefined();
});

test("dragging the timeline seeks both ways", async ({ sandbox, page }) => {
  await sandbox.open(oneSound);
  const { x, y, width, height } = await page.getByRole("slider", { name: "Time" }).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  expect(await sandbox.read(({ playback }) => playback.now)).toBeCloseTo(5, 0);
  await page.mouse.move(x, y + height / 2);
  await page.mouse.up();
  expect(await sandbox.read(({ playback }) => playback.now)).toBe(0);
});

test("what happens at time 0 is announced when play begins, and once", async ({ sandbox }) => {
  await sandbox.open({
    map: room([0, 0], [256, 256]),
    script: [{ time: 0, do: { noise: { at: [64, 64] } } }],
  });
  const told = await sandbox.read(({ playback }) => {
    const kinds = [];
    playback.on("happened", (events) => kinds.push(...events.map(({ kind }) => kind)));
    playback.step(1);
    playback.step(1);
    return kinds.sort();
  });
  expect(told).toEqual(["alert", "sound"]);
});
