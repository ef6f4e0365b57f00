// Guards that the Embed dialog's snippets work, unchanged, in real docs sites and in any layout.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { evaluate } from "@mdx-js/mdx";
import { parse } from "acorn";
import { createElement } from "react";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, Figure, isInstalled, lesson, root, serve, test } from "./guest.js";
import { Sandbox } from "./sandbox.js";

const TITLE = "A *door* {a} <b> & `c`";

/** What the dialog writes for a lesson, and for a scenario of the author's own. */
async function snippetsOf(page, published) {
  const { simulate } = await import("../../dist/headless.js");
  const own = (await simulate({ ...JSON.parse(lesson("shut-door")), title: TITLE })).payload();
  const sandbox = new Sandbox(page);
  async function written(hash, ...forms) {
    await page.goto("about:blank");
    await sandbox.visit(published.url + hash);
    await sandbox.button("Embed").click();
    const snippets = [];
    for (const form of forms) {
      await sandbox.button(form).click();
      snippets.push(await page.getByLabel(`${form} snippet`).inputValue());
    }
    return snippets;
  }
  return [...(await written("#lesson=shut-door", "HTML")), ...(await written(`#s=${own}`, "HTML", "iframe"))];
}

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Each builds a site with one page of Markdown, and returns the folder to serve. */
const SITES = {
  mkdocs(folder, markdown) {
    write(folder, {
      "mkdocs.yml": "site_name: Doors\ntheme: {name: mkdocs, highlightjs: false}",
      "docs/index.md": markdown,
    });
    execFileSync("mkdocs", ["build", "--quiet"], { cwd: folder });
    return join(folder, "site");
  },
  mdbook(folder, markdown) {
    write(folder, {
      "book.toml": "[book]",
      "src/SUMMARY.md": "- [Doors](doors.md)",
      "src/doors.md": markdown,
    });
    execFileSync("mdbook", ["build"], { cwd: folder, stdio: "pipe" });
    return join(folder, "book");
  },
  async MDX(folder, markdown) {
    const { default: Page } = await evaluate(markdown, runtime);
    write(folder, { "index.html": `<!doctype html>${renderToStaticMarkup(createElement(Page))}` });
    return folder;
  },
};

for (const [name, build] of Object.entries(SITES)) {
  test(`the snippets work in a site built by ${name}`, async ({ page, published }, info) => {
    test.skip(name !== "MDX" && !isInstalled(name), `${name} is not on PATH. tools/docs-sites.txt lists it.`);
    const snippets = await snippetsOf(page, published);
    const markdown = ["# Doors", "Before.", ...snippets, "After."].join("\n\n");
    const site = await serve({ folder: await build(info.outputPath(), markdown), prefix: "/wiki/" });
    try {
      await page.route(
        (url) => url.hostname !== "localhost",
        (route) => route.abort(),
      );
      await page.goto(site.url);
      await expect(page.locator("noise-box")).toHaveCount(2);
      await page.locator("iframe[title]").scrollIntoViewIfNeeded();
      const framed = page.frameLocator("iframe[title]").locator("noise-box");
      for (const element of [framed, ...(await page.locator("noise-box").all())]) {
        const figure = await new Figure(page, element).ready();
        await expect.poll(async () => (await figure.events("alert")).length).toBeGreaterThan(0);
        expect((await element.boundingBox()).width).toBeGreaterThan(500);
      }
      expect(await page.locator("noise-box").last().textContent()).toBe(
        `${TITLE} (this figure has not loaded)`,
      );
      expect(await page.locator("body").innerText()).toMatch(/Before\.\s+After\./);
    } finally {
      site.close();
    }
  });
}

test("the snippets have a natural size in a cell, a float, a flex row and a grid", async ({
  page,
  host,
  published,
}) => {
  const [ofLesson, own] = await snippetsOf(page, published);
  expect(ofLesson).toContain('<noise-box lesson="shut-door" autoplay>');
  const places = (snippet) => [
    `<table><tr><td>${snippet}</td><td>Beside</td></tr></table>`,
    `<div style="display: flow-root"><div style="float: right">${snippet}</div>Beside</div>`,
    `<div style="display: flex">${snippet}<p>Beside</p></div>`,
    `<div style="display: grid; place-items: center">${snippet}</div>`,
    `<div style="width: fit-content">${snippet}</div>`,
  ];
  await host.show([...places(ofLesson), ...places(own)].join(""), "");
  const sizes = () =>
    page.locator("noise-box").evaluateAll((all) => all.map((box) => [box.offsetWidth, box.offsetHeight]));
  const before = await sizes();
  expect(before).toEqual(Array(10).fill([640, before[0][1]]));
  expect(before[0][1]).toBeGreaterThan(350);
  for (const element of await page.locator("noise-box").all()) await new Figure(page, element).ready();
  expect(await sizes()).toEqual(before);

  await page.setViewportSize({ width: 360, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(Math.min(...(await sizes()).flat())).toBeGreaterThan(230);
});

test("ten figures load without shifting the page", async ({ page, host, published }) => {
  const names = "sound spread bodies shut-door plasma-lift belts fog opening projectile-table ambush".split(
    " ",
  );
  await page.addInitScript(() => {
    window.shifts = [];
    new PerformanceObserver((list) => shifts.push(...list.getEntries())).observe({ type: "layout-shift" });
  });
  const figures = names.map(
    (name) => `<div><noise-box lesson="${name}" autoplay></noise-box></div><p>Prose.</p>`,
  );
  await host.show(figures.join(""), `<script src="${published.url}noisebox.classic.js"></script>`);
  for (const element of await page.locator("noise-box").all())
    await (await new Figure(page, element).ready()).painted();
  expect(
    await page.evaluate(() => shifts.map(({ sources }) => sources.map(({ node }) => node?.className))),
  ).toEqual([]);
});

test("the manual's MediaWiki recipe is ES5, and makes a figure", async ({ page, host, published }) => {
  const [recipe] = readFileSync(join(root, "docs/embedding.md"), "utf8").match(/^mw\.hook.*?(?=```)/ms);
  parse(recipe, { ecmaVersion: 5 });
  // The two parts of MediaWiki and the one of jQuery that it uses.
  const wiki = `const content = { find: (selector) => ({ each: (visit) => document.querySelectorAll(selector).forEach((node) => visit.call(node)) }) };
    const mw = { hook: () => ({ add: (run) => run(content) }), loader: { load: () => import("${published.url}noisebox.js") } };`;
  await host.show(
    `<div class="noisebox" data-lesson="ambush" data-step="2">Fallback</div><script>${wiki}${recipe}</script>`,
    "",
  );
  await expect(page.locator("figcaption")).toContainText("The ambusher keeps still");
});
