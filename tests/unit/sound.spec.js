// Guards how the grid's numbers become a picture, a meter and audio.

import { expect, test } from "@playwright/test";
import { Arrivals } from "../../web/audio/arrivals.ts";
import { meterText } from "../../web/render/layers/meters.ts";
import { Afterglow } from "../../web/render/waves/afterglow.ts";
import { visibleCorners } from "../../web/render/waves/sight.ts";

test("a pixel sees no square centre through a wall", () => {
  const wall = [
    [1, -5],
    [1, 5],
  ];
  // The second row of pixels of two squares, at four pixels to a square. Bits 1 and 4 are the western centres.
  expect([...visibleCorners([wall], 2, 1, 4).slice(8, 16)]).toEqual([15, 15, 5, 5, 10, 10, 15, 15]);
});

test("a step fades in, and the one before leaves a tail", () => {
  const [glow, step] = [new Afterglow(), (front) => ({ squares: [0, 0, 2, 1], front, echo: [0, 0] })];
  glow.add(step([100, 0]), 1, 0.085);
  glow.add(step([0, 90]), 1, 0.085);
  expect([0, 0.5, 1].map((share) => [...glow.at(share).front])).toEqual([
    [100, 0],
    [75, 45],
    [50, 90],
  ]);
});

test("a meter never shows a level that was not heard as enough", () => {
  expect(meterText({ peak: 3.2, needs: 4, heard: false }, 7)).toBe("7 → 3, needs 4");
  expect(meterText({ peak: 3.7, needs: 4, heard: false }, 3)).toBe("3, needs 4");
  expect(meterText({ peak: 12, heard: false })).toBe("12, deaf");
});

test("a front plays once, duller for what it lost to more than air, and deaf ears get nothing", () => {
  const event = { id: 3, time: 0, grid_volume: 15, audible: { sample: "noise", variant: 0, volume: 1 } };
  const conditions = { time: 0.5, lossPerSecond: 10, ears: "normal" };
  const arriving = (level, echoes = 0) => ({ parts: [{ event, echoes, level }] });
  const [[clear], [muffled]] = [10, 4].map((level) => new Arrivals().of(arriving(level), conditions));
  expect([clear.time, clear.cutoff]).toEqual([0.5, 16_000]);
  expect([muffled.volume < clear.volume / 2, muffled.cutoff < 2000]).toEqual([true, true]);

  const arrivals = new Arrivals();
  expect(
    [arriving(10), arriving(9), arriving(3, 1)].map((step) => arrivals.of(step, conditions).length),
  ).toEqual([1, 0, 1]);
  expect(new Arrivals().of(arriving(10), { ...conditions, ears: "deaf" })).toEqual([]);
});
