// Guards the small pure functions of the page.

import { expect, test } from "@playwright/test";
import { eventsAsCsv } from "../../web/editor/features/analysis/csv.ts";
import { countOf, includes, plus, toggled } from "../../web/editor/state/selection.ts";
import { Camera } from "../../web/render/camera.ts";
import { TimeWindow } from "../../web/ui/frames/time-window.ts";

test("selections add, toggle and count across their parts", () => {
  const both = plus({ things: [1], lines: [4] }, { things: [1, 2] });
  expect([both.things, countOf(both), includes(both, { lines: [4] })]).toEqual([[1, 2], 3, true]);
  expect(toggled(both, { things: [2] }).things).toEqual([1]);
  expect(toggled(both, { things: [2, 3] }).things).toEqual([1, 2, 3]);
});

test("zooming keeps the place under the pointer where it is on screen", () => {
  const [camera, size, place] = [new Camera(), { width: 800, height: 600 }, [120, -40]];
  const before = camera.toScreen(place, size);
  camera.zoom(4, place);
  expect([camera.scale, camera.toScreen(place, size)]).toEqual([4, before]);
  expect(camera.toMap(before, size)).toEqual(place);
});

test("the frame timeline's window follows the clock, and stays where it is put while that is still", () => {
  const view = new TimeWindow();
  view.follow(10, true);
  expect(view.start).toBeCloseTo(6.6);
  view.pan(-5);
  view.follow(10, false);
  expect(view.start).toBeCloseTo(1.6);
});

test("a spreadsheet takes no text in the CSV for a formula", () => {
  const [, row] = eventsAsCsv([{ id: 0, time: 0.0285, kind: "woke", text: 'a "b"' }], "=1+1", "boom").split(
    "\r\n",
  );
  expect(row).toBe(`0,0.0285,0,"woke","a ""b""",,,,,,,"'=1+1","boom"`);
});
