// Guards that a heavy scenario slows down and says so, while the page goes on drawing and taking input.

import { expect, room, test } from "./sandbox.js";

/** Thousands of sounds at once on a vast, fine grid: one step of it is many seconds of work. */
const HEAVY = {
  noisebox: 1,
  title: "Heavy",
  map: { ...room([0, 0], [30_000, 30_000]), sectors: [{ floor: -32_000, ceiling: 32_000 }] },
  grid: { square: 4, loss: 0.05, steps_per_second: 100 },
  script: Array.from({ length: 4096 }, (_, index) => ({
    time: 0,
    do: { noise: { at: [200 + (index % 64) * 400, 200 + (index >> 6) * 400], z: 9000, alerts: false } },
  })),
};

test("the page works in the middle of a heavy moment", async ({ sandbox, page }) => {
  await sandbox.drop("heavy.json", Buffer.from(JSON.stringify(HEAVY)));
  await expect(page.getByRole("status").filter({ hasText: "This scenario is heavy" })).toBeVisible({
    timeout: 30_000,
  });
  // A frame is drawn while the moment is still unfinished.
  await expect.poll(() => sandbox.read(({ playback }) => playback.hasArrived)).toBe(false);
  await sandbox.painted();

  await sandbox.open({ title: "Light", map: room([0, 0], [256, 256]) });
  await expect(page.getByText("This scenario is heavy")).toBeHidden();
  expect(await sandbox.read(({ playback }) => playback.hasArrived)).toBe(true);
});

test("a seek that would take very long says where it is going, and can be stopped", async ({
  sandbox,
  page,
}) => {
  await sandbox.open({ ...HEAVY, script: HEAVY.script.map((cue) => ({ ...cue, time: 1 })) });
  await sandbox.read(({ playback }) => playback.seek(9));
  await sandbox.button("Stop going to 9.0 s").click();
  await expect(page.getByText("Stop going to")).toBeHidden();
  expect(await sandbox.read(({ playback }) => playback.now)).toBeLessThan(2);
});
