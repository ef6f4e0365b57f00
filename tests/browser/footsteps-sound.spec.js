// Guards what is heard: each call at its frame's time, the mixing of a hop, the pairs, the ear test and own WAVs.

import AxeBuilder from "@axe-core/playwright";
import { CHAIN, hall, openHops, RATE, recordSound, steadyWav, stopClock } from "./footsteps.js";
import { expect, test } from "./sandbox.js";

const STEADY = [1, 2, 3, 4].map((variant) => ({
  name: `pl_step${variant}.wav`,
  mimeType: "audio/wav",
  buffer: steadyWav(0.25, 0.1),
}));

async function turnSoundOn(sandbox) {
  const { page } = sandbox;
  await page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to) {
      window.connected ||= to === window.recordings[0]?.destination;
      return connect.call(this, to);
    };
  });
  await page.locator(".transport").getByRole("button", { name: "Audio" }).click();
  await page.waitForFunction(() => window.connected);
}

/** Plays a scenario for some milliseconds at 60 animation frames a second, with the sound on. */
async function listenTo(sandbox, scenario, milliseconds, prepare) {
  const { page } = sandbox;
  await page.clock.install();
  await recordSound(page);
  await sandbox.visit();
  await sandbox.open(scenario);
  await prepare?.();
  await turnSoundOn(sandbox);
  await stopClock(page);
  await sandbox.button("Play").click();
  await page.clock.runFor(milliseconds);
}

/** Each sound after a silence: when it begins, and its level so many milliseconds in. */
function bursts(page, offsets = []) {
  return page.evaluate(
    async ([rate, offsets]) => {
      const samples = (await window.recordings[0].startRendering()).getChannelData(0);
      const found = [];
      let last = -Infinity;
      samples.forEach((value, at) => {
        if (Math.abs(value) < 1e-4) return;
        if (at - last > rate / 20)
          found.push({ time: at / rate, levels: offsets.map((ms) => samples[at + (ms * rate) / 1000]) });
        last = at;
      });
      return found;
    },
    [RATE, offsets],
  );
}

test("a FOG 1, 2, 3 chain sounds at its frames' times, though the screen runs at 60 Hz", async ({
  sandbox,
  page,
}) => {
  await listenTo(sandbox, hall(CHAIN), 2600);
  const hops = (await sandbox.events("hop")).map(({ time }) => time);
  // The landing leads its jump by nothing, one frame and two.
  const expected = [hops[0], hops[1], hops[2] - 0.01, hops[3] - 0.02];
  const heard = await bursts(page);
  expect(heard).toHaveLength(4);
  for (const [index, { time }] of heard.entries())
    expect(time - heard[0].time).toBeCloseTo(expected[index] - expected[0], 3.5);
});

for (const [mixing, cuts, both] of [
  ["merge", false, 1.5],
  ["are cut by the jump if that is switched on", true, 1],
]) {
  test(`FOG 1 plays the jump alone, and the landings of FOG 2 and 3 ${mixing}`, async ({ sandbox, page }) => {
    // The view is far out, so that every step is panned alike.
    const view = {
      area: [
        [-16000, -8000],
        [16000, 8000],
      ],
    };
    await listenTo(sandbox, hall(CHAIN, { view }), 2600, async () => {
      const dialog = await openHops(sandbox);
      await dialog.locator("input[type=file]").setInputFiles(STEADY);
      await expect(dialog).toContainText("These samples are your own files.");
      await dialog.getByLabel("A new sound cuts the old").setChecked(cuts);
      await page.keyboard.press("Escape");
    });
    const [, ...hops] = await bursts(page, [2, 9, 12, 19, 22]);
    const jump = hops[0].levels[0];
    expect(hops.map(({ levels }) => levels.map((level) => Math.round((level / jump) * 10) / 10))).toEqual([
      [1, 1, 1, 1, 1],
      [0.5, 0.5, both, both, both],
      [0.5, 0.5, 0.5, 0.5, both],
    ]);
  });
}

test("sound follows the speed, stops at a pause, and a seek passes in silence", async ({ sandbox, page }) => {
  const slow = () => page.getByLabel("Speed", { exact: true }).selectOption("0.5");
  await listenTo(sandbox, hall({ path: [[1500, 0]] }), 1530, slow);
  await sandbox.button("Pause").click();
  await sandbox.seek(3);
  const starts = await page.evaluate(() => window.recordings[0].starts);
  expect(starts).toHaveLength(2);
  expect(starts[1] - starts[0]).toBeCloseTo(0.6, 5);
  // The second step would still be ringing then.
  const heard = await bursts(page, [120]);
  expect(heard.map(({ levels }) => Math.abs(levels[0]) > 1e-6)).toEqual([true, false]);
});

test("nothing sounds until it is turned on, and forty emitters at once are no louder than one", async ({
  sandbox,
  page,
}) => {
  const scenario = hall();
  for (let count = 0; count < 40; count++)
    scenario.map.things.push({
      kind: "emitter",
      at: [count * 32, 0],
      emits: { start: 0.1, every: 0.4, volume: 4 },
    });
  await listenTo(sandbox, scenario, 700, async () => {
    await sandbox.read(({ playback }) => playback.playTo(0.2));
    expect(await page.evaluate(() => window.recordings.length)).toBe(0);
  });
  expect(await page.evaluate(() => window.recordings[0].starts)).toHaveLength(1);
});

test("the waveforms show eight pairs in two chains, and a replay varies the gap", async ({
  sandbox,
  page,
}) => {
  const dialog = await openHops(sandbox);
  await expect(dialog).toContainText("These samples are ours, not the game's");
  const chain = (foot) =>
    dialog.getByRole("table", { name: `landing on the ${foot} foot` }).getByRole("rowheader");
  await expect(chain("right")).toHaveText(["1 + 2", "1 + 4", "3 + 2", "3 + 4"]);
  await expect(chain("left")).toHaveText(["2 + 1", "2 + 3", "4 + 1", "4 + 3"]);
  // At FOG 1 only the jump's variant matters, which leaves four shapes, beside eight each at FOG 2 and 3.
  const shapes = () =>
    dialog.locator(".waveform path").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  await expect.poll(async () => new Set((await shapes()).filter(Boolean)).size).toBe(20);

  const gaps = [];
  for (let count = 0; count < 8; count++) {
    await sandbox.button("Play 3 + 2 at FOG 2").click();
    gaps.push(
      Number((await dialog.getByRole("status").textContent()).match(/step3 and, (\S+) ms later, step2/)[1]),
    );
  }
  expect(new Set(gaps).size).toBeGreaterThan(1);
  for (const gap of gaps) expect(Math.abs(gap - 10)).toBeLessThanOrEqual(2);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("the ear test is blind, and scores a listener against chance", async ({ sandbox, page }) => {
  await recordSound(page);
  await sandbox.visit();
  const dialog = await openHops(sandbox);
  await sandbox.button("Ear test").click();
  const score = dialog.getByRole("region", { name: "Score" });
  const fogHeard = () =>
    page.evaluate(() => {
      const [landing, jump] = window.recordings[0].starts.slice(-2);
      return Math.round((jump - landing) * 100) + 1;
    });
  for (let round = 0; round < 6; round++) {
    await sandbox.button(round ? "Play another" : "Play a hop").click();
    await expect(sandbox.button("Play it again")).toBeVisible();
    await expect(dialog.locator(".waveform")).toHaveCount(0);
    const fog = await fogHeard();
    if (round) await sandbox.button(`FOG ${fog}`).click();
    else await page.keyboard.press(String((fog % 3) + 1));
    await expect(dialog.getByRole("status")).toContainText(`${round ? "Right" : "No"}, it was FOG ${fog}.`);
  }
  await sandbox.button("Waveforms").click();
  await sandbox.button("Ear test").click();
  await expect(score).toContainText("5 of 6 right");
  // 13 of the 729 ways to guess six times.
  await expect(score).toContainText(
    "Guessing gets 2 on average, and does at least this well 1.8% of the time.",
  );
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await sandbox.button("Start again").click();
  await expect(score).toContainText("0 of 0 right");
});

test("own WAVs are checked, sent nowhere, and kept until they are forgotten", async ({ sandbox, page }) => {
  let dialog = await openHops(sandbox);
  const sent = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await dialog.locator("input[type=file]").setInputFiles([
    { ...STEADY[0], name: "PL_STEP1.WAV" },
    { ...STEADY[1], buffer: Buffer.from("not a sound") },
    { ...STEADY[2], name: "<b>song.wav" },
  ]);
  await expect(dialog.getByRole("alert")).toHaveText(
    "pl_step2.wav could not be read as sound. <b>song.wav is not named as a step is, such as pl_step1.wav.",
  );
  await sandbox.visit();
  dialog = await openHops(sandbox);
  await expect(dialog).toContainText("ours stand in for pl_step2.wav, pl_step3.wav, pl_step4.wav.");
  await sandbox.button("Forget my file").click();
  await expect(dialog).toContainText("These samples are ours");
  expect(sent).toEqual([]);
});
