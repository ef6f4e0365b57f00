// Guards figures in docs sites: this project's own manual, and one built by MkDocs.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, Figure, isInstalled, lesson, root, serve, test } from "./guest.js";

test("a site built by MkDocs has a working figure, which keeps the site's shortcuts off", async ({
  page,
}, info) => {
  test.skip(!isInstalled("mkdocs"), "mkdocs is not on PATH. tools/docs-sites.txt lists it.");
  const project = info.outputPath();
  mkdirSync(join(project, "docs"), { recursive: true });
  cpSync(join(root, "dist"), join(project, "docs/noisebox"), { recursive: true });
  const files = {
    "mkdocs.yml": `site_name: Doors
theme: {name: mkdocs, highlightjs: false}
extra_javascript: [noisebox/noisebox.classic.js]`,
    "docs/index.md": "# Home",
    "docs/doors.md":
      '# Doors\n\nBefore.\n\n<noise-box src="../door.json">\nA *shut* door.\n</noise-box>\n\nAfter.',
    "docs/door.json": lesson("shut-door"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  execFileSync("mkdocs", ["build", "--quiet"], { cwd: project });

  const site = await serve({ folder: join(project, "site"), prefix: "/wiki/" });
  try {
    await page.route(
      (url) => url.hostname !== "localhost",
      (route) => route.abort(),
    );
    await page.goto(`${site.url}doors/`);
    const figure = await new Figure(page).ready();
    await figure.shows([560, 40]).toBe("floor");
    await figure.click([500, 200]);
    await figure.shows([560, 40]).toBe("alert");
    // In this theme, P turns to the previous page.
    await page.keyboard.press("p");
    await expect(page.getByRole("link", { name: "Open in the sandbox" })).toHaveAttribute(
      "href",
      /wiki\/noisebox\/#s=/,
    );
    await page.getByText("Before.").click();
    await page.keyboard.press("p");
    await expect(page).toHaveURL(site.url);
  } finally {
    site.close();
  }
});

test("the app's Help menu leads to the manual, whose links all lead somewhere and whose figures load", async ({
  page,
  context,
  published,
}) => {
  await page.goto(published.url);
  await page.getByRole("button", { name: "Help" }).click();
  const [manual] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  await page.close();
  await expect(manual.getByRole("navigation").getByRole("link", { name: "Embedding" })).toBeVisible();

  const [targets, links] = [new Set([published.url]), new Set()];
  for (const name of readdirSync(join(root, "dist/docs")).filter((file) => file.endsWith(".html"))) {
    await manual.goto(`${published.url}docs/${name}`);
    const ids = await manual.locator("main [id]").evaluateAll((all) => all.map(({ id }) => `#${id}`));
    for (const id of ["", ...ids]) targets.add(manual.url() + id);
    for (const href of await manual.evaluate(() => [...document.links].map((link) => link.href)))
      links.add(href);
    for (const element of await manual.locator("noise-box").all()) await new Figure(manual, element).ready();
  }
  const inManual = (href) => href.startsWith(`${published.url}docs/`) && href.includes(".html");
  expect([...links].filter((href) => inManual(href) && !targets.has(href))).toEqual([]);

  await manual.setViewportSize({ width: 360, height: 700 });
  await manual.getByRole("button", { name: "Contents" }).click();
  await manual.getByRole("navigation").getByRole("link", { name: "Embedding" }).click();
  await new Figure(manual).ready();
  expect(await manual.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const { violations } = await new AxeBuilder({ page: manual }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});

test("the manual's search finds a section, and Contents closes on a phone", async ({ page, published }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(`${published.url}docs/grid.html`);
  const search = page.getByRole("searchbox", { name: "Search the manual" });
  await search.fill("<img> zzzzqq");
  await expect(page.getByRole("search")).toContainText("Nothing in the manual matches “<img> zzzzqq”.");
  await search.fill("mediawiki admin");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/embedding\.html#live-figures-in-mediawiki$/);

  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("navigation").getByRole("link", { name: "Hosting" }).click();
  await expect(page.getByRole("navigation")).toBeHidden();
});

test("the figure in the format's manual is the example beside it", async () => {
  const { simulate } = await import("../../dist/headless.js");
  const text = readFileSync(join(root, "docs/scenario-format.md"), "utf8");
  const [figure, example] = [/scenario="(.*?)"/, /```json(.*?)```/s].map((part) =>
    simulate(text.match(part)[1]),
  );
  expect((await figure).save()).toBe((await example).save());
});
