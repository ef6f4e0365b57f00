// What the footstep tests share: a hall with a runner, a clock that they turn, and a recorder for the page's sound.

import { room } from "./sandbox.js";

export const CHAIN = { path: [[1500, 0]], technique: "bunny-hop", fog: [1, 2, 3] };
export const RATE = 48_000;

export function hall(runs, more = {}) {
  const things = runs ? [{ kind: "runner", at: [0, 0], runs }] : [];
  return { grid: { flat: true, echo: false }, map: room([-128, -320], [1600, 320], things), ...more };
}

/** From here on the page's time, its animation frames and its events' timestamps move only by `clock.runFor`. */
export async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

/**
 * Makes every audio context an offline one that keeps the page's time, so that what the app schedules on it
 * can be rendered afterwards.
 */
export function recordSound(page) {
  return page.addInitScript((rate) => {
    window.recordings = [];
    window.AudioContext = class extends OfflineAudioContext {
      starts = [];
      #zero;
      constructor() {
        super(1, 12 * rate, rate);
        window.recordings.push(this);
      }
      get currentTime() {
        this.#zero ??= performance.now();
        return (performance.now() - this.#zero) / 1000;
      }
      async close() {}
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      this.context.starts?.push(when);
      start.call(this, when);
    };
  }, RATE);
}

/** A WAV that holds one level for a time, so that a mix of such files can be read sample by sample. */
export function steadyWav(level, seconds) {
  const count = seconds * RATE;
  const bytes = Buffer.alloc(44 + 2 * count);
  bytes.write("RIFF____WAVEfmt ");
  bytes.write("data", 36);
  const words = {
    4: 36 + 2 * count,
    16: 16,
    20: 0x10001,
    24: RATE,
    28: 2 * RATE,
    32: 0x100002,
    40: 2 * count,
  };
  for (const [at, value] of Object.entries(words)) bytes.writeUInt32LE(value, Number(at));
  for (let at = 0; at < count; at++) bytes.writeInt16LE(level * 32768, 44 + 2 * at);
  return bytes;
}

export async function openHops(sandbox) {
  await sandbox.button("Help").click();
  await sandbox.button("The footstep ear test").click();
  return sandbox.page.getByRole("dialog");
}
