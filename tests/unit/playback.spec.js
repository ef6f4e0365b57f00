// Guards the clock's logic in the page, against a stand-in for the simulation whose pieces of work take a set time.

import { test as base, expect } from "@playwright/test";
import { effect } from "@preact/signals";
import { Playback, TIC } from "../../web/sim/playback.ts";

/** One piece of work is a tic, which takes `cost` milliseconds and makes one event. */
class TicSimulation {
  tics = 0;
  cost = 0;
  clock = 0;
  acted = [];
  about = () => ({ view: { start: 0, repeat: 0 } });
  open() {
    this.tics = 0;
  }
  advance_toward(seconds) {
    const wanted = Math.floor(seconds / TIC + 1e-6);
    if (wanted < this.tics) this.tics = 0;
    if (wanted > this.tics) [this.tics, this.clock] = [this.tics + 1, this.clock + this.cost];
    return this.tics === wanted;
  }
  is_step_complete = () => true;
  now = () => this.tics * TIC;
  event_count = () => this.tics;
  events = (_, from, to) => Array.from({ length: to - from }, (_, index) => from + index);
  act = (...all) => this.acted.push(all);
  take_replaced() {}
}

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  simulation: async ({}, use) => {
    const simulation = new TicSimulation();
    performance.now = () => simulation.clock;
    await use(simulation);
    delete performance.now;
  },
  playback: ({ simulation }, use) => use(new Playback(simulation)),
});

function collect(playback, type) {
  const details = [];
  playback.on(type, (detail) => details.push(detail));
  return details;
}

function playFrames(playback, count) {
  playback.setPlaying(true);
  for (let frame = 0; frame < count; frame++) playback.advance(TIC);
}

test("playing announces each event once, and a seek announces none", ({ playback }) => {
  const happened = collect(playback, "happened");
  playFrames(playback, 3);
  playback.seek(10 * TIC);
  playFrames(playback, 2);
  expect(happened.flat()).toEqual([0, 1, 2, 10, 11]);
});

test("a stall is not made up, and the speed scales the clock", ({ playback }) => {
  playback.setPlaying(true);
  playback.advance(30);
  expect(playback.tic).toBe(3);
  playback.setSpeed(4);
  playback.advance(0.1);
  expect(playback.tic).toBe(17);
});

test("a loop starts again, until an action stops it and says so", ({ playback, simulation }) => {
  const stopped = collect(playback, "loopStopped");
  playback.setLoop(1);
  playFrames(playback, 40);
  expect(playback.tic).toBe(4);
  playback.act("reset-hearing");
  playFrames(playback, 40);
  expect([playback.tic, stopped, simulation.acted]).toEqual([44, [1], [["reset-hearing", undefined, 1]]]);
});

test("a scenario opens at its start, and loops from there", ({ playback, simulation }) => {
  simulation.about = () => ({ view: { start: 20, repeat: 21 } });
  playback.open("");
  expect(playback.tic).toBe(700);
  playFrames(playback, 40);
  expect(playback.tic).toBe(704);
});

test("a long seek goes on over frames, and an action meanwhile is put at its end", ({
  playback,
  simulation,
}) => {
  simulation.cost = 1;
  playback.seek(20);
  expect([playback.goingTo, playback.hasArrived]).toEqual([20, false]);
  playback.act("reset-hearing");
  expect(simulation.acted[0][1]).toBe(20);
  while (playback.busy) playback.advance(TIC);
  expect([playback.tic, playback.goingTo]).toEqual([700, undefined]);
});

for (const [cost, tic, restarts] of [
  [1, 3150, []],
  [2, 0, [90]],
])
  test(`after a rebuild at ${cost} ms a tic, the clock ends at tic ${tic}`, ({ playback, simulation }) => {
    const restarted = collect(playback, "restarted");
    playback.seek(90);
    Object.assign(simulation, { cost, tics: 0 });
    playback.rebuilt();
    while (playback.busy) playback.advance(TIC);
    expect([playback.tic, restarted]).toEqual([tic, restarts]);
  });

test("a scenario that cannot keep up is said to be slowed, but not for one slow frame", ({
  playback,
  simulation,
}) => {
  simulation.cost = 31;
  playback.setPlaying(true);
  playback.advance(0.1);
  expect(playback.slowed).toBe(false);
  for (let frame = 0; frame < 40; frame++) playback.advance(0.1);
  expect(playback.slowed).toBe(true);
});

test("a long frame has room for the tics that are due in it", ({ playback, simulation }) => {
  simulation.cost = 14;
  playback.setPlaying(true);
  for (let frame = 0; frame < 30; frame++) playback.advance(1 / 15);
  expect(playback.slowed).toBe(false);
  expect(playback.tic).toBeGreaterThanOrEqual(60);
});

test("an opened scenario is seen by effects once, whole", ({ playback, simulation }) => {
  const seen = [];
  const stop = effect(() => void seen.push([playback.revision, playback.loop]));
  simulation.about = () => ({ view: { start: 0, repeat: 8 } });
  playback.open("");
  stop();
  expect(seen).toEqual([
    [0, 0],
    [1, 8],
  ]);
});

test("a panic in a listener stops playing, and is reported", ({ playback }) => {
  const crashes = collect(playback, "crashed");
  const panic = new WebAssembly.RuntimeError("unreachable");
  playback.on("happened", () => {
    throw panic;
  });
  playFrames(playback, 1);
  expect([playback.playing, crashes]).toEqual([false, [panic]]);
});
