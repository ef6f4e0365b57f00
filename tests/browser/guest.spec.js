// Guards the element's manners in somebody else's page.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, Figure, lesson, root, test } from "./guest.js";

const FIGURE = '<noise-box lesson="shut-door" autoplay loop="0"></noise-box>';

test("of 20 figures only those in view run, on one compiled module, and their memory goes with them", async ({
  page,
  host,
}) => {
  await page.addInitScript(() => {
    const { compile, instantiate } = WebAssembly;
    Object.assign(window, { compiled: 0, memories: [] });
    WebAssembly.compile = (bytes) => ++window.compiled && compile(bytes);
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      memories.push(new WeakRef(instance.exports.memory));
      return instance;
    };
  });
  await page.setViewportSize({ width: 500, height: 400 });
  await host.show(`<div style="height: 1200px">${FIGURE}</div>`.repeat(20));
  const times = () => page.evaluate(() => [...document.querySelectorAll("noise-box")].map((box) => box.time));
  const watch = async (index, seconds) => {
    await page.evaluate((at) => document.querySelectorAll("noise-box")[at].scrollIntoView(), index);
    const before = (await times())[index];
    await expect
      .poll(async () => (await times())[index], { intervals: [30] })
      .toBeGreaterThan(before + seconds);
  };
  await watch(0, 0.2);
  expect(await page.evaluate(() => memories.length)).toBe(1);
  for (let index = 1; index < 20; index++) await watch(index, 0);

  await watch(7, 0.1);
  const before = await times();
  await watch(7, 0.5);
  expect((await times()).flatMap((time, index) => (time === before[index] ? [] : [index]))).toEqual([7]);
  expect(await page.evaluate(() => [compiled, memories.length])).toEqual([1, 20]);

  // One is moved, and plays on. The page still holds the others, which are removed.
  await page.evaluate(() => {
    window.boxes = [...document.querySelectorAll("noise-box")];
    document.body.replaceChildren(boxes[7]);
  });
  await watch(0, 0.1);
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => memories.flatMap((memory, index) => (memory.deref() ? [index] : [])));
  };
  await expect.poll(alive).toEqual([7]);
});

test("playing a scenario loads no more than the files that the build weighs", async ({ host, published }) => {
  const figure = await host.show(
    `<noise-box autoplay><script type="application/json">${lesson("opening")}</script></noise-box>`,
  );
  await figure.ready();
  await expect.poll(() => figure.time()).toBeGreaterThan(1);
  const weighed = JSON.parse(readFileSync(join(root, "target", "figure-files.json"), "utf8"));
  expect(published.requests.map((path) => path.replace("/any/sub-path/", "")).sort()).toEqual(weighed.sort());
});

test("a broken figure shows its error and leaves the others running", async ({ page, host }) => {
  const broken = {
    'src="missing.json"': "missing.json could not be fetched: the answer was 404",
    'scenario="1eNqrVsrLzyxOTcqv"': "The link is damaged: it is cut short",
    'lesson="no-such"': 'no lesson named "no-such"',
    'lesson="fog" rules="quake"': /rules="quake": unknown variant `quake`, expected one of `doom-1.2`/i,
    'lesson="fog" layers="<img src=x>"': 'The layers attribute has "<img"',
    'lesson="fog" loop="-1"': 'The loop attribute has "-1"',
    "": "It has no scenario",
  };
  const tags = Object.keys(broken).map((attributes) => `<noise-box ${attributes}></noise-box>`);
  await host.show(
    `${tags.join("")}<div style="display: grid; grid: auto / 1fr 1fr">${FIGURE}${FIGURE}</div>`,
  );
  const boxes = page.locator("noise-box");
  for (const [index, message] of Object.values(broken).entries())
    await expect(boxes.nth(index).getByRole("status")).toContainText(message);

  const [crashing, sound] = [-2, -1].map((index) => new Figure(page, boxes.nth(index)));
  await crashing.ready();
  const told = crashing.element.evaluate(
    (element) =>
      new Promise((resolve) => {
        element.addEventListener("error", ({ message }) => resolve(message));
        element[Symbol.for("noisebox.stage")].playback.simulation.advance_toward = () => {
          throw new WebAssembly.RuntimeError("unreachable");
        };
      }),
  );
  expect(await told).toContain("fault in noisebox");
  const before = await sound.time();
  await expect.poll(() => sound.time()).toBeGreaterThan(before);
  await crashing.button("Try again").click();
  await expect.poll(() => crashing.time()).toBeGreaterThan(0);
});

for (const [script, type] of [
  ["noisebox.js", "module"],
  ["noisebox.classic.js", "text/javascript"],
]) {
  test(`${script} works from another origin under a strict policy`, async ({ page, host, published }) => {
    const { origin } = new URL(published.url);
    host.headers["Content-Security-Policy"] =
      `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; require-trusted-types-for 'script'`;
    await page.addInitScript(() => {
      window.violations = [];
      addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
    });
    const figure = await host.show(
      '<noise-box lesson="opening" autoplay></noise-box>',
      `<script type="${type}" src="${published.url}${script}"></script>`,
    );
    await figure.button("More controls").click();
    await figure.button("Frames").click();
    await figure.element.locator(".frames").waitFor();
    await expect.poll(async () => (await figure.events("alert")).length).toBeGreaterThan(0);
    await expect(figure.element.locator(".root")).toHaveCSS("border-top-left-radius", "10px");
    expect(await page.evaluate(() => [violations, document.head.childElementCount])).toEqual([[], 3]);
  });
}

test("keys go to a figure only while it has the focus, and then not to the page", async ({ page, host }) => {
  const figure = await host.show(
    '<input aria-label="Search"><noise-box lesson="shut-door" tools="steer"></noise-box>',
  );
  await figure.ready();
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", ({ key }) => keys.push(key));
  });
  await page.keyboard.press(".");
  expect(await figure.time()).toBe(0);
  await figure.click([560, 40]);
  for (const key of [".", ".", "q", "Escape"]) await page.keyboard.press(key);
  expect(await figure.read(({ playback }) => playback.tic)).toBe(2);
  expect(await page.evaluate(() => keys)).toEqual([".", "Escape"]);

  // A key that is held as the focus leaves is let go.
  await page.keyboard.down("w");
  await page.getByLabel("Search").focus();
  const where = () => figure.read(({ panes }) => panes[0].world.things[0].at[1]);
  await figure.seek(6);
  await figure.painted();
  const stopped = await where();
  await figure.seek(0);
  await figure.painted();
  expect(stopped - (await where())).toBeLessThan(100);
});

test("the wheel and a finger scroll the page, and only Ctrl with the wheel zooms", async ({ page, host }) => {
  const figure = await host.show(`${FIGURE}<div style="height: 4000px"></div>`);
  await figure.ready();
  const scale = () => figure.read(({ camera }) => camera.scale);
  await figure.hover([304, 128]);
  const before = await scale();
  await page.mouse.wheel(0, 60);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await scale()).toBe(before);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -60);
  await expect.poll(scale).toBeGreaterThan(before);
  await expect(figure.element.locator(".panes > canvas")).toHaveCSS("touch-action", "pan-y");
});

test("a figure follows the page's width and colours, not the system's", async ({ page, host }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const figure = await host.show(`<style>.night { color: #ddd; background: #111 }</style>${FIGURE}`);
  const root = figure.element.locator(".root");
  await expect(root).toHaveAttribute("data-theme", "light");
  await page.evaluate(() => {
    document.documentElement.className = "night";
    document.querySelector("main").style.width = "402px";
  });
  await expect(root).toHaveAttribute("data-theme", "dark");
  await expect.poll(() => figure.read(({ size }) => size.width)).toBe(400);
});

test("a figure follows a dark class on a wrapper", async ({ page, host }) => {
  const figure = await host.show(
    `<style>.night { color: #ddd }</style><section><div>${FIGURE}</div></section>`,
  );
  await expect(figure.element.locator(".root")).toHaveAttribute("data-theme", "light");
  await page.locator("main > section").evaluate((wrapper) => wrapper.classList.add("night"));
  await expect(figure.element.locator(".root")).toHaveAttribute("data-theme", "dark");
});

test("a figure gives the keys back on Escape, and when it is scrolled away", async ({ page, host }) => {
  const figure = await host.show(
    '<noise-box lesson="shut-door"></noise-box><div style="height: 9000px"></div>',
  );
  await figure.ready();
  const hasKeys = () => figure.element.evaluate((element) => element.matches(":focus-within"));
  for (const leave of [() => page.keyboard.press("Escape"), () => page.evaluate(() => scrollTo(0, 2000))]) {
    await figure.click([560, 40]);
    expect(await hasKeys()).toBe(true);
    await leave();
    await expect.poll(hasKeys).toBe(false);
  }
  await page.keyboard.press("Space");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(2000);
});

for (const tool of ["noise", "emitter"]) {
  test(`the volume of one figure's ${tool} tool is not the next figure's`, async ({ page, host }) => {
    await host.show(`<noise-box lesson="shut-door" tools="${tool}"></noise-box>`.repeat(2));
    const figures = [0, 1].map((index) => new Figure(page, page.locator("noise-box").nth(index)));
    const volumes = [];
    for (const figure of figures) {
      await figure.ready();
      await figure.button("More controls").click();
      if (figure === figures[0]) await figure.element.getByLabel("Volume").fill("4");
      await figure.element.scrollIntoViewIfNeeded();
      await figure.click([560, 40]);
      const { script, map } = await figure.scenario();
      const made = tool === "noise" ? script[0].do.noise : map.things.at(-1).emits;
      volumes.push(made.volume === 4);
    }
    expect(volumes).toEqual([true, false]);
  });
}

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  async function swipe(page, [x, y], [right, down]) {
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    for (let part = 1; part <= 8; part++)
      await touch("touchMove", [{ x: x + (right * part) / 8, y: y + (down * part) / 8 }]);
    await touch("touchEnd", []);
  }
  const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

  for (const name of ["Time", "Frame"]) {
    test(`a swipe up from the ${name} slider scrolls the page, and only a tap pauses the figure`, async ({
      page,
      host,
    }) => {
      const figure = await host.show(
        '<noise-box lesson="fog" autoplay></noise-box><div style="height: 4000px"></div>',
      );
      await figure.button("More controls").click();
      await figure.button("Frames").click();
      const slider = figure.element.getByRole("slider", { name });
      await swipe(page, middleOf(await slider.boundingBox()), [0, -100]);
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
      expect(await figure.read(({ playback }) => playback.playing)).toBe(true);

      await page.evaluate(() => scrollTo(0, 0));
      await slider.tap();
      await expect(figure.button("Play")).toBeVisible();
    });
  }

  test("a finger drags a marked thing upward without scrolling the page", async ({ page, host }) => {
    const figure = await host.show(
      '<noise-box lesson="round-a-corner"></noise-box><div style="height: 4000px"></div>',
    );
    await figure.ready();
    await swipe(page, await figure.onScreen([400, 80]), [0, -60]);
    await expect.poll(async () => (await figure.scenario()).map.things[1].at[1]).toBeGreaterThan(150);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
});

test("a figure does not start by itself for a reader who wants less motion", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const figure = await host.show(FIGURE);
  await expect(figure.button("Play")).toBeVisible();
});
