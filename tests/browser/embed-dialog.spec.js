// Guards the Embed dialog: its snippets work where they are pasted, and its pictures show the scenario.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { marked } from "marked";
import { expect, Figure, lesson, test } from "./guest.js";
import { downloaded, meaningOf, Sandbox } from "./sandbox.js";

async function openDialog(page, published, scenario) {
  const { simulate } = await import("../../dist/headless.js");
  const sandbox = new Sandbox(page);
  await sandbox.visit(`${published.url}#s=${(await simulate(scenario)).payload()}`);
  await sandbox.pause();
  await sandbox.button("Embed").click();
  const dialog = page.getByRole("dialog", { name: "Embed" });
  const snippet = async (form) => {
    await dialog.getByRole("button", { name: form, exact: true }).click();
    return dialog.getByLabel(`${form} snippet`).inputValue();
  };
  const type = async (label, text) => {
    await dialog.getByLabel(label).fill(text);
    await page.keyboard.press("Tab");
  };
  const save = async (format) => {
    const button = dialog.getByRole("button", { name: `Save the ${format}` });
    const [file] = await Promise.all([page.waitForEvent("download", { timeout: 90_000 }), button.click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  };
  return { dialog, snippet, type, save };
}

test("the preview follows the options, and both live snippets work in another page", async ({
  page,
  host,
  published,
}) => {
  const { dialog, snippet } = await openDialog(page, published, lesson("plasma-lift"));
  await expect(dialog.locator(".panes > canvas")).toHaveCount(2);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await dialog.getByLabel("Controls", { exact: true }).selectOption("minimal");
  await dialog.getByLabel("Theme").selectOption("dark");
  await dialog.getByLabel("Show the caption").uncheck();
  await expect(dialog.locator("noise-box .root")).toHaveAttribute("data-theme", "dark");

  await host.show(`${await snippet("HTML")}${await snippet("iframe")}`, "");
  for (const scope of [page, page.frameLocator("iframe")]) {
    const figure = await new Figure(page, scope.locator("noise-box")).ready();
    await expect.poll(async () => (await figure.events("line-fired")).length).toBe(1);
    await expect(scope.locator(".root")).toHaveAttribute("data-theme", "dark");
    await expect(scope.locator("figcaption, .timeline")).toHaveCount(0);
  }
});

test("snippets warn about localhost until a public address is given, which is remembered", async ({
  page,
  published,
}) => {
  const { dialog, snippet, type } = await openDialog(page, published, lesson("shut-door"));
  await expect(dialog).toContainText("This points at localhost");
  await type("Public address", "javascript:alert(1)");
  await expect(dialog.getByRole("alert")).toContainText("not a site's address");
  await type("Public address", "https://example.org/a(b)/index.html?x#y");
  await expect(dialog.locator(".warning")).toHaveCount(0);
  expect(await snippet("Markdown")).toMatch(
    /^\[!\[A shut door\]\(a-shut-door\.gif\)\]\(https:\/\/example\.org\/a%28b%29\/#s=1[\w-]+\)$/,
  );
  await page.reload();
  await page.getByRole("button", { name: "Embed" }).click();
  expect(await snippet("HTML")).toContain('src="https://example.org/a%28b%29/noisebox.classic.js"');
});

test("a title full of markup stays text in every snippet", async ({ page, published }) => {
  const title = `"></noise-box><img src=x> ]] | {{a}} [b](c) *d* \`e\` ~~~~ &amp; \\ 'f'`;
  const { snippet } = await openDialog(page, published, {
    ...JSON.parse(lesson("shut-door")),
    title: `${title}\n\n`,
  });
  const elementsOf = (html) =>
    page.evaluate((text) => {
      const { content } = Object.assign(document.createElement("template"), { innerHTML: text });
      return [...content.querySelectorAll("*")].map((node) => [
        node.localName,
        node.title || node.alt || node.textContent.trim(),
      ]);
    }, html);
  const fallback = `${title} (this figure has not loaded)`;
  const html = await snippet("HTML");
  const asHtml = [
    ["script", ""],
    ["div", fallback],
    ["noise-box", fallback],
  ];
  expect(await elementsOf(html)).toEqual(asHtml);
  expect(await elementsOf(marked.parse(html))).toEqual(asHtml);
  expect(await elementsOf(await snippet("iframe"))).toEqual([["iframe", title]]);
  expect(await elementsOf(marked.parse(await snippet("Markdown")))).toEqual([
    ["p", ""],
    ["a", ""],
    ["img", title],
  ]);

  const wikitext =
    /^\[\[File:[\w-]+\.gif\|frame\|center\|([^[\]{}|<>'~]*) \(\[http\S+ play with it in noisebox\]\)\]\]$/;
  expect(await elementsOf(`<p>${(await snippet("MediaWiki")).match(wikitext)[1]}</p>`)).toEqual([
    ["p", title],
  ]);
});

/** The picture's size and frames, and the colour of the first and last frames at some shares of its size. */
function decode(page, type, bytes, places) {
  return page.evaluate(
    async ([type, base64, places]) => {
      const decoder = new ImageDecoder({
        type,
        data: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
      const result = { frameCount, loops: repetitionCount === Infinity, colours: [] };
      for (const frameIndex of [0, frameCount - 1]) {
        const { image } = await decoder.decode({ frameIndex });
        const [width, height] = [image.displayWidth, image.displayHeight];
        const ctx = new OffscreenCanvas(width, height).getContext("2d");
        ctx.drawImage(image, 0, 0);
        result.width = width;
        result.colours.push(places.map(([x, y]) => [...ctx.getImageData(x * width, y * height, 1, 1).data]));
      }
      return result;
    },
    [type, bytes.toString("base64"), places],
  );
}

test("a GIF loops, shows what happens, and is the same each time", async ({ page, published }) => {
  const { dialog, snippet, type, save } = await openDialog(page, published, lesson("shut-door"));
  await snippet("Markdown");
  await dialog.getByLabel("The steps, with their captions").uncheck();
  for (const [label, value] of Object.entries({ Start: "4", Length: "2", Width: "320" }))
    await type(label, value);
  const { name, bytes } = await save("GIF");
  expect(await snippet("MediaWiki")).toContain(`[[File:${name}|`);
  const { colours, ...rest } = await decode(page, "image/gif", bytes, [[0.9, 0.8]]);
  expect(rest).toEqual({ frameCount: 40, loops: true, width: 320 });
  expect(colours.flat().map(meaningOf)).toEqual(["floor", "alert"]);
  expect((await save("GIF")).bytes.equals(bytes)).toBe(true);
});

test("a PNG shows both panes of a comparison at the chosen moment", async ({ page, published }) => {
  const view = { layers: ["alert"], compare: { rules: "strife" } };
  const script = [{ time: 1, do: { noise: { at: [500, 128] } } }];
  const { dialog, snippet, type, save } = await openDialog(page, published, {
    ...JSON.parse(lesson("shut-door")),
    view,
    script,
    steps: [],
  });
  await snippet("Markdown");
  await dialog.getByLabel("Picture", { exact: true }).selectOption("png");
  await type("Moment", "3");
  await expect(dialog.getByAltText("Preview")).toBeVisible();
  const { name, bytes } = await save("PNG");
  expect(await snippet("Markdown")).toContain(`](${name})]`);
  const places = [0.4, 0.9].flatMap((y) => [0.1, 0.9].map((x) => [x, y]));
  const { width, colours } = await decode(page, "image/png", bytes, places);
  expect([name, width]).toEqual(["a-shut-door.png", 640]);
  expect(colours[0].map(meaningOf)).toEqual(["floor", "alert", "floor", "alert"]);
});

test("a picture's options stay through a visit to another tab", async ({ page, published }) => {
  const { dialog, snippet, type } = await openDialog(page, published, lesson("plasma-lift"));
  await snippet("Markdown");
  await type("Width", "480");
  await snippet("HTML");
  await snippet("MediaWiki");
  await expect(dialog.getByLabel("Width")).toHaveValue("480");
});

test("a GIF of the steps writes each caption, and holds it", async ({ page, published }) => {
  const steps = [
    { time: 0.2, caption: "A" },
    {
      time: 0.4,
      caption: "A much **longer** caption, which takes more time to read than the first one does.",
    },
  ];
  const { snippet, save } = await openDialog(page, published, { ...JSON.parse(lesson("shut-door")), steps });
  await snippet("Markdown");
  const { bytes } = await save("GIF");
  const frames = await page.evaluate(async (base64) => {
    const decoder = new ImageDecoder({ type: "image/gif", data: Uint8Array.fromBase64(base64) });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const frames = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const ctx = new OffscreenCanvas(640, 40).getContext("2d");
      ctx.drawImage(image, 0, 40 - image.displayHeight);
      const ink = ctx.getImageData(0, 0, 640, 40).data.filter((value) => value < 128).length;
      frames.push({ seconds: image.duration / 1e6, ink });
    }
    return frames;
  }, bytes.toString("base64"));
  const held = frames.filter(({ seconds }) => seconds > 1);
  expect([frames.length, held.length]).toEqual([10, 2]);
  expect(held[0].ink).toBeGreaterThan(0);
  expect(held[1].ink).toBeGreaterThan(20 * held[0].ink);
  expect(held[1].seconds).toBeGreaterThan(3);
});

for (const [name, tic] of [
  ["plasma-lift", 34],
  ["block-lines", 30],
]) {
  test(`a PNG of ${name} is the paused screen, pixel for pixel`, async ({ page, published }) => {
    await page.emulateMedia({ colorScheme: "dark" });
    const sandbox = new Sandbox(page);
    await sandbox.visit(`${published.url}#lesson=${name}`);
    await sandbox.seek(0);
    for (let step = 0; step < tic; step++) {
      await page.keyboard.press(".");
      await sandbox.painted();
    }
    await sandbox.button("Embed").click();
    await sandbox.button("Markdown").click();
    await page.getByLabel("Picture", { exact: true }).selectOption("png");
    await page.getByLabel("Title and clock").uncheck();
    await page.getByLabel("Caption", { exact: true }).last().uncheck();
    // Still being typed when the button is pressed.
    await page.getByLabel("Width").fill("802");
    const { bytes } = await downloaded(page, sandbox.button("Save the PNG"));

    const picture = await page.evaluateHandle(
      (base64) => createImageBitmap(new Blob([Uint8Array.fromBase64(base64)])),
      bytes.toString("base64"),
    );
    expect(await picture.evaluate(({ width }) => width)).toBe(802);
    const differing = () =>
      sandbox.read((stage, picture) => {
        // The screen's own first pane, drawn at the picture's size.
        const [pane] = stage.panes;
        const size = { width: stage.panes.length > 1 ? 400 : 802, height: picture.height };
        stage.size = size;
        stage.isEmbedded = true;
        stage.resetView();
        pane.draw(stage.camera, size, 1, { theme: stage.theme.value, isAnimated: true, again() {} });
        const [screen, saved] = [pane.canvas, picture].map((image) => {
          const ctx = new OffscreenCanvas(size.width, size.height).getContext("2d");
          ctx.drawImage(image, 0, 0);
          return ctx.getImageData(0, 0, size.width, size.height).data;
        });
        return screen.filter((value, at) => value !== saved[at]).length;
      }, picture);
    await expect.poll(differing).toBe(0);
  });
}

test("a lesson is embedded by its name until it is changed", async ({ page, published }) => {
  const sandbox = new Sandbox(page);
  await sandbox.visit(`${published.url}#lesson=shut-door`);
  async function tag() {
    await sandbox.button("Embed").click();
    const snippet = await page.getByLabel("HTML snippet").inputValue();
    await page.keyboard.press("Escape");
    return snippet.match(/<noise-box.*?>/)[0];
  }
  await sandbox.button("Sound").click();
  expect(await tag()).toBe('<noise-box lesson="shut-door" layers="alert names sound" autoplay>');
  await sandbox.tool("Noise");
  await sandbox.click([560, 40]);
  expect(await tag()).toMatch(
    /^<noise-box autoplay aspect="[\d.]+" caption-length="\d+" scenario="1[\w-]+">$/,
  );
});
