// Guards a figure as its reader meets it: steps, captions, things to drag, and the slim bar.

import AxeBuilder from "@axe-core/playwright";
import { expect, lesson, test } from "./guest.js";

const withScenario = (scenario, attributes = "") =>
  `<noise-box ${attributes}><script type="application/json">${JSON.stringify(scenario).replaceAll("<", "\\u003c")}</script></noise-box>`;
const DOOR = JSON.parse(lesson("shut-door"));

/** Waits until the figure has stopped on a step, and returns its time. */
async function waitingAt(figure, step) {
  await expect
    .poll(() => figure.element.evaluate((box) => [box.currentStep, box.paused]))
    .toEqual([step, true]);
  return figure.time();
}

test("Next plays up to each step and waits there, and the map keeps its size", async ({ page, host }) => {
  const figure = await host.show('<h1>Doors</h1><noise-box lesson="shut-door" autoplay></noise-box>');
  await figure.ready();
  const caption = figure.element.locator("figcaption");
  const size = await figure.read(({ size }) => size);
  for (const [index, step] of DOOR.steps.entries()) {
    await figure.button("Next").click();
    await expect(caption).toHaveText(step.caption);
    expect(await waitingAt(figure, index + 1)).toBe(step.time);
    expect(await figure.read(({ size }) => size)).toEqual(size);
  }
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await figure.button("Previous").click();
  expect(await waitingAt(figure, 2)).toBe(DOOR.steps[1].time);

  // Play goes on to the next step, and a seek finds the step of its time.
  await figure.button("Play").click();
  await waitingAt(figure, 3);
  await figure.call("seek", 0.5);
  await waitingAt(figure, 1);
  await figure.call("showStep", 3);
  await figure.button("Again").click();
  await expect(caption).toContainText("A shot alerts every sector");
});

test("a page's prose drives the steps, and hears of each", async ({ page, host }) => {
  const steps = [
    { time: 0.2, caption: "*One*", pause: false },
    {
      time: 0.4,
      caption: "Two",
      view: {
        layers: [],
        area: [
          [0, 0],
          [128, 128],
        ],
      },
    },
    { time: 0.1, caption: "Earlier" },
  ];
  const figure = await host.show(withScenario({ ...DOOR, steps }, 'caption=""'));
  await figure.ready();
  await figure.element.evaluate((box) => {
    window.told = [];
    box.addEventListener("step", ({ detail }) => told.push(`${detail.step} ${detail.caption}`));
  });
  const view = () => figure.read(({ view, camera }) => [view.layers.value, camera.centre]);
  const whole = await view();
  await figure.call("showStep", 1);
  expect(await waitingAt(figure, 2)).toBe(0.4);
  expect(await view()).toEqual([[], [64, 64]]);
  await figure.element.evaluate((box) => box.setAttribute("step", "3"));
  expect(await waitingAt(figure, 3)).toBe(0.1);
  expect(await view()).toEqual(whole);
  expect(await page.evaluate(() => told)).toEqual(["1 One", "2 Two", "3 Earlier"]);
  await expect(figure.button("Next")).toHaveCount(0);
  await expect(figure.call("showStep", 4)).rejects.toThrow("There is no step 4. This scenario has 3.");
});

test("without controls, steps play through, and a click starts and stops the figure", async ({ host }) => {
  const steps = [0.1, 0.2].map((time) => ({ time, caption: `At ${time}` }));
  const figure = await host.show(withScenario({ ...DOOR, caption: "", steps }, 'controls="none"'));
  await figure.ready();
  await figure.click([128, 40]);
  await expect.poll(() => figure.time()).toBeGreaterThan(0.3);
  await expect(figure.element.locator("figcaption")).toHaveText("At 0.2");
  await figure.click([128, 40]);
  expect(await figure.element.evaluate((box) => box.paused)).toBe(true);
});

test("a caption takes emphasis and web links, and all else in it stays text", async ({ host }) => {
  const plain = '<img src=x onerror="alert(1)"> <b>b</b> &amp; ![i](x.png) 2 * 3 a_b_c';
  const caption = `*a* **b** \`<c>\` [web](https://example.org/) [script](javascript:alert(1)) ${plain}`;
  const figure = await host.show(withScenario({ ...DOOR, caption }));
  const shown = figure.element.locator("figcaption");
  await expect(shown).toHaveText(`a b <c> web script ${plain}`);
  const parts = await shown.evaluate((node) =>
    [...node.querySelectorAll("*")].map((part) => part.href ?? part.localName),
  );
  expect(parts).toEqual(["em", "strong", "code", "https://example.org/"]);
});

test("a reader drags only what is marked, and a step takes that back", async ({ host }) => {
  const figure = await host.show(withScenario({ ...DOOR, draggable: [0] }, 'tools="none"'));
  await figure.ready();
  const places = async () =>
    (await figure.scenario()).map.things.map(({ at }) => Math.round(at[0] / 10) * 10);
  await figure.drag([128, 128], [560, 200]);
  expect(await places()).toEqual([560, 480]);
  await figure.seek(1.5);
  await figure.shows([560, 40]).toBe("alert");
  // It stays on the floor.
  await figure.drag([560, 200], [304, 240]);
  expect((await places())[0]).not.toBe(300);

  await figure.button("Next").click();
  await waitingAt(figure, 1);
  await figure.shows([560, 40]).toBe("floor");
  await figure.drag([480, 128], [400, 128]);
  expect(await places()).toEqual([130, 480]);
  await expect(figure.button("Reset")).toHaveCount(0);
});

test("Restart and Home go to where a figure opened", async ({ page, host }) => {
  const figure = await host.show(withScenario({ ...DOOR, view: { start: 2 } }));
  await figure.button("More controls").click();
  await figure.seek(5);
  await figure.button("Restart").click();
  expect(await figure.time()).toBe(2);
  await figure.seek(5);
  await figure.element.getByRole("application").focus();
  await page.keyboard.press("Home");
  expect(await figure.time()).toBe(2);
});

test("in a 340 px column there is one bar, a long slider, and nothing over the map", async ({ host }) => {
  const figure = await host.show(
    '<div style="width: 340px"><noise-box lesson="shut-door"></noise-box></div>',
  );
  await figure.ready();
  const box = (selector) => figure.element.locator(selector).boundingBox();
  expect((await box(".bar")).height).toBeLessThan(42);
  expect((await box(".timeline")).width).toBeGreaterThan(120);
  await expect(figure.element.locator(".stage button")).toHaveCount(0);
  const map = await box(".stage");
  await figure.button("More controls").click();
  await expect.poll(() => box(".stage")).toEqual(map);
});

test("a figure's frame holds labels that lie outside the map, unless its author drew one", async ({
  host,
}) => {
  const labels = [{ at: [-300, 500], text: "A long label that lies far outside the map, and wraps" }];
  const area = () => figure.read(({ camera, size }) => camera.area(size));
  const figure = await host.show(withScenario({ ...DOOR, labels }));
  await figure.ready();
  await figure.painted();
  const [[left], [, top]] = await area();
  expect([left < -380, top > 520]).toEqual([true, true]);

  await figure.call("load", {
    ...DOOR,
    labels,
    frame: [
      [352, 0],
      [608, 256],
    ],
  });
  await figure.painted();
  expect((await area()).map(([, y]) => Math.round(y))).toEqual([0, 256].map((y) => expect.closeTo(y)));
});

test("a step's table lists each game's projectiles against the seven line types", async ({ host }) => {
  const figure = await host.show('<noise-box lesson="projectile-table" step="3"></noise-box>');
  const row = figure.element.getByRole("row", { name: /Doom 1.9 revenant missile/ });
  await expect(row.getByRole("cell", { name: "sets it off" })).toHaveCount(3);
  await expect(row.getByRole("cell", { name: "uses it up" })).toHaveCount(2);
});

test("pointing at a line in a figure lights its wiring", async ({ host }) => {
  const figure = await host.show('<noise-box lesson="plasma-lift" compare="none"></noise-box>');
  await figure.ready();
  const liftsEdge = () => figure.pixel([160, 349]);
  const plain = await liftsEdge();
  await figure.hover([100, 224]);
  await expect.poll(liftsEdge).not.toEqual(plain);
});
