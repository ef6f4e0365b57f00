// Guards the element's public interface: its attributes, methods and events, its link, and embed.html.

import AxeBuilder from "@axe-core/playwright";
import { expect, Figure, lesson, test } from "./guest.js";
import { Sandbox } from "./sandbox.js";

const FAR_ROOM = [560, 40];

test("a scenario comes from a file, a lesson, a payload or a child", async ({ page, host }) => {
  const { simulate } = await import("../../dist/headless.js");
  const simulation = await simulate(lesson("shut-door"));
  simulation.seek(5);
  host.files.set("door.json", lesson("shut-door"));
  await host.show(`<noise-box src="door.json">Fallback</noise-box><noise-box lesson="shut-door"></noise-box>
    <noise-box scenario="${simulation.payload()}"></noise-box>
    <noise-box><script type="application/json">${lesson("shut-door")}</script></noise-box>`);
  for (const element of await page.locator("noise-box").all()) {
    const figure = await new Figure(page, element).ready();
    await figure.shows(FAR_ROOM).toBe("floor");
    await figure.call("seek", 5);
    await figure.shows(FAR_ROOM).toBe("alert");
    expect(await figure.digest()).toBe(simulation.digest());
    await expect(element.locator("figcaption")).toContainText("A shot alerts every sector");
  }
  expect(await page.locator("main").innerText()).not.toContain("Fallback");
});

test.describe(() => {
  test.use({ javaScriptEnabled: false });
  test("without scripts the fallback shows", async ({ page, host }) => {
    await host.show('<noise-box lesson="fog"><p>A picture would go here</p></noise-box>');
    await expect(page.getByText("A picture would go here")).toBeVisible();
  });
});

test("attributes change the rules, the comparison, the layers, the loop and the controls", async ({
  host,
}) => {
  const figure =
    await host.show(`<noise-box lesson="plasma-lift" rules="Doom-1.9" compare="doom-1.2" layers="none"
    loop="9" controls="minimal" caption="<b>Mine</b>"></noise-box>`);
  await figure.ready();
  await figure.call("seek", 3);
  expect([
    (await figure.events("line-fired", 0)).length,
    (await figure.events("line-fired", 1)).length,
  ]).toEqual([0, 1]);
  expect(await figure.read(({ playback, view }) => [playback.loop, view.layers.value])).toEqual([9, []]);
  await expect(figure.element.locator("figcaption")).toHaveText("<b>Mine</b>");
  await expect(figure.element.getByRole("button")).toHaveCount(2);

  await figure.element.evaluate((element) => element.setAttribute("layers", "alert"));
  await figure.shows([40, 40]).toBe("alert");
  expect(await figure.time()).toBe(3);
  await figure.element.evaluate((element) => element.setAttribute("compare", "none"));
  await expect(figure.element.locator(".panes > canvas")).toHaveCount(1);
});

test("a page drives the figure, and hears what happens", async ({ page, host }) => {
  const figure = await host.show(
    '<div style="height: 3000px"></div><noise-box lesson="shut-door"></noise-box>',
  );
  await figure.element.evaluate((element) => {
    window.heard = [];
    for (const type of ["load", "play", "pause", "woke", "line-fired"])
      element.addEventListener(type, ({ detail }) => heard.push(detail ? `${type} ${detail.thing}` : type));
  });
  // It has not been in view yet.
  await figure.call("seek", 4);
  await figure.ready();
  await figure.call("fire");
  await expect.poll(() => page.evaluate(() => heard)).toContain("woke 1");
  await expect(figure.element.locator("p[aria-live]")).toContainText(/imp/i);
  await figure.call("pause");
  expect((await page.evaluate(() => heard)).slice(0, 3)).toEqual(["load", "play", "woke 1"]);
  expect((await page.evaluate(() => heard)).at(-1)).toBe("pause");

  await expect(figure.call("fire", { wepon: "fist" })).rejects.toThrow("unknown field `wepon`");
  await figure.call("load", JSON.parse(lesson("plasma-lift")));
  await figure.call("play");
  await expect.poll(async () => (await page.evaluate(() => heard)).join()).toContain("line-fired");
});

test("the link to the sandbox carries the attributes and what the reader did", async ({
  page,
  host,
  context,
}) => {
  const figure = await host.show('<noise-box lesson="shut-door" rules="boom"></noise-box>');
  await figure.ready();
  for (const time of [1.5, 1]) {
    await figure.seek(time);
    await figure.click(FAR_ROOM);
    await figure.seek(3);
  }
  await figure.click([200, 200]);
  await figure.seek(20);
  const link = page.getByRole("link", { name: "Open in the sandbox" });
  await expect(link).toHaveAttribute("aria-busy", "false");
  const [tab] = await Promise.all([context.waitForEvent("page"), link.click()]);
  const sandbox = new Sandbox(tab);
  await tab.locator(".panes > canvas").waitFor();
  await sandbox.seek(20);
  const { rules, script } = await sandbox.scenario();
  const noises = script.filter((cue) => cue.do.noise).map(({ time }) => time);
  expect([rules, noises]).toEqual(["boom", [1, 1.5, 3]]);
  expect(script).toHaveLength(JSON.parse(lesson("shut-door")).script.length + 3);
  expect(await sandbox.digest()).toBe(await figure.digest());
});

test("a tool that edits brings the editor's module, and the others do not", async ({
  page,
  host,
  published,
}) => {
  const figure = await host.show('<noise-box lesson="shut-door" tools="noise fire steer"></noise-box>');
  await figure.ready();
  const modules = () => published.requests.filter((path) => path.endsWith(".wasm")).length;
  expect(modules()).toBe(1);
  await figure.element.evaluate((element) => element.setAttribute("tools", "wall noise"));
  await figure.button("Undo").waitFor();
  await figure.drag([416, 0], [416, 256]);
  await figure.seek(5);
  await figure.shows([384, 40]).toBe("alert");
  await figure.shows(FAR_ROOM).toBe("floor");
  await page.keyboard.press("Control+z");
  await figure.seek(5);
  await figure.shows(FAR_ROOM).toBe("alert");
  await page.keyboard.press("Control+Shift+z");
  await figure.seek(5);
  await figure.shows(FAR_ROOM).toBe("floor");
  expect(modules()).toBe(2);
});

test("a figure with a runner shows its frames, and is accessible at 360 px", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  const figure = await host.show('<h1>FOG</h1><noise-box lesson="fog"></noise-box>');
  await figure.button("More controls").click();
  await figure.button("Frames").click();
  await expect(figure.element.getByRole("region", { name: "Frame timeline" })).toContainText("Step timer");
  const overflow = (node) => node.scrollWidth - node.clientWidth;
  expect([
    await page.locator("html").evaluate(overflow),
    await page.locator(".root").evaluate(overflow),
  ]).toEqual([0, 0]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("embed.html takes a lesson or a payload, and the options, in an iframe", async ({
  page,
  host,
  published,
}) => {
  const address = `${published.url}embed.html#lesson=plasma-lift&theme=dark&autoplay&caption=a%20%26%20b&sandbox=https://example.org/`;
  await host.show(`<iframe title="Figure" width="700" height="500" src="${address}"></iframe>`, "");
  const frame = page.frameLocator("iframe");
  const figure = await new Figure(page, frame.locator("noise-box")).ready();
  await expect.poll(() => figure.time()).toBeGreaterThan(0);
  await expect(frame.locator(".root")).toHaveAttribute("data-theme", "dark");
  await expect(frame.locator("figcaption")).toHaveText("a & b");
  expect((await figure.element.boundingBox()).height).toBe(500);

  const link = await frame.getByRole("link").getAttribute("href");
  expect(link).toContain(`${published.url}#s=`);
  await page.goto(`${link.replace("#", "embed.html#")}&controls=none`);
  await expect(page.locator(".panes > canvas")).toHaveCount(2);
  await expect(page.getByRole("button")).toHaveCount(0);
});
