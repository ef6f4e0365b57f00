// Guards people's work against reloads, other scenarios, other tabs, failing storage and crashes.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { launchOptions } from "../../scripts/chromium.mjs";
import { downloaded, expect, freedoom2, Sandbox, test } from "./sandbox.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const hashOf = (page) => page.evaluate(() => location.hash);
const go = (page, hash) => page.evaluate((to) => location.assign(to), hash);

async function retitle(page, title) {
  const field = page.getByRole("textbox", { name: "Title", exact: true });
  if (!(await field.isVisible())) await page.getByText("Title and display").click();
  await field.fill(title);
  await field.press("Enter");
  await expect(heading(page, title)).toBeVisible();
}

async function openRecent(page) {
  await page.getByRole("button", { name: "File", exact: true }).click();
  await page.getByRole("button", { name: "Recent work…" }).click();
  return page.getByRole("dialog", { name: "Recent work" });
}

/** Waits until the list, which waits for the database, has exactly these titles. */
async function expectRecent(page, titles) {
  const dialog = await openRecent(page);
  if (titles.length) await expect(dialog.locator("li b")).toHaveText(titles);
  else await expect(dialog).toContainText("Nothing yet");
  await dialog.getByRole("button", { name: "Close" }).click();
}

const saved = async (page, button) => JSON.parse((await downloaded(page, button)).bytes);

test("back and forward pass through lessons, links and work, and the address never misleads", async ({
  sandbox,
  page,
}) => {
  await go(page, "#lesson=ambush");
  await expect(heading(page, "Ambush is not deaf")).toBeVisible();
  const link = `#s=${await sandbox.read(({ playback }) => playback.simulation.link(undefined))}`;
  await expectRecent(page, []);
  await retitle(page, "Mine");
  expect(await hashOf(page)).toBe("");
  await go(page, link);
  await expect(heading(page, "Ambush is not deaf")).toBeVisible();

  for (const [hash, cause] of [
    [link.slice(0, 200), "cut short"],
    ["#lesson=ambsuh", 'no lesson named "ambsuh"'],
  ]) {
    await go(page, hash);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(heading(page, "Ambush is not deaf")).toBeVisible();
    expect(await hashOf(page)).toBe(link);
  }

  await page.evaluate(() => history.go(-3));
  await expect(heading(page, "Mine")).toBeVisible();
  await page.goBack();
  await expect(heading(page, "See what the monsters hear")).toBeVisible();
  await page.goForward();
  await expect(heading(page, "Mine")).toBeVisible();
  await expectRecent(page, ["Mine"]);
});

test("work survives a reload and a new map, until it is deleted", async ({ sandbox, page }) => {
  await retitle(page, "<b>First</b>");
  await sandbox.click([-300, 200]);
  const { script } = await sandbox.scenario();
  await page.reload();
  await expect(heading(page, "<b>First</b>")).toBeVisible();
  expect((await sandbox.scenario()).script).toEqual(script);

  await retitle(page, "Second");
  await sandbox.button("File").click();
  await sandbox.button("New empty map").click();
  await expect(heading(page, "Untitled")).toBeVisible();
  await expectRecent(page, ["Second"]);
  await (await openRecent(page)).getByRole("button", { name: /^Second/ }).click();
  await expect(heading(page, "Second")).toBeVisible();

  const dialog = await openRecent(page);
  await dialog.getByRole("button", { name: "Delete Second" }).click();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await dialog.getByRole("button", { name: "Delete for good" }).click();
  await expect(dialog).toContainText("Nothing yet");
});

test("an imported map and a change to it survive a reload", async ({ sandbox, page }) => {
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);
  await sandbox.drop(freedoom2);
  await page.getByRole("dialog").getByRole("button", { name: "MAP12" }).click();
  await expect(heading(page, "MAP12 of freedoom2.wad")).toBeVisible();
  await sandbox.pause();
  await retitle(page, "Big");
  const map = async () => JSON.stringify((await sandbox.scenario()).map);
  const before = await map();
  await expectRecent(page, ["Big"]);
  await page.reload();
  await expect(heading(page, "Big")).toBeVisible();
  expect((await map()) === before).toBe(true);
});

for (const [way, leave] of Object.entries({
  "a reload": (_, page) => page.reload(),
  "a dropped file": (sandbox) => sandbox.drop("next.json", Buffer.from('{"noisebox": 1}')),
  "a link": (_, page) => go(page, "#lesson=fog"),
})) {
  test(`what is half typed survives ${way}`, async ({ sandbox, page }) => {
    await page.getByText("Title and display").click();
    await page.getByRole("textbox", { name: "Title", exact: true }).fill("Half");
    await leave(sandbox, page);
    await expect(heading(page, "See what the monsters hear")).toHaveCount(0);
    await expectRecent(page, ["Half"]);
  });
}

test("an editor that is taken out of the page keeps its work, and lets go of the address", async ({
  sandbox,
  page,
}) => {
  await retitle(page, "Removed");
  await sandbox.element.evaluate((element) => element.remove());
  // An editor would say that this names no scenario, and take it out of the address.
  await go(page, "#elsewhere");
  await sandbox.painted();
  expect(await hashOf(page)).toBe("#elsewhere");
  await sandbox.visit();
  await expectRecent(page, ["Removed"]);
});

test("two tabs that change the same work both keep their own", async ({ sandbox, page, context }) => {
  await retitle(page, "Shared");
  await expectRecent(page, ["Shared"]);
  const other = await context.newPage();
  await new Sandbox(other).visit();
  await (await openRecent(other)).getByRole("button", { name: /^Shared/ }).click();
  await expect(heading(other, "Shared")).toBeVisible();

  await retitle(other, "Theirs");
  await expectRecent(other, ["Theirs"]);
  await retitle(sandbox.page, "Ours");
  await expectRecent(page, ["Ours", "Theirs"]);
  const rows = (await openRecent(page)).getByRole("listitem");
  await expect(rows).toContainText(["Version 2 of 2", "Version 1 of 2"]);
  for (const [tab, title] of [
    [page, "Ours"],
    [other, "Theirs"],
  ]) {
    await tab.reload();
    await expect(heading(tab, title)).toBeVisible();
  }
});

/** Each gives a page whose storage fails, as the browser itself makes it. */
const FAILURES = {
  // The setting "Don't allow sites to save data".
  async blocked({ playwright, baseURL, viewport }, use, testInfo) {
    const folder = testInfo.outputPath("profile", "Default");
    mkdirSync(folder, { recursive: true });
    const preferences = { profile: { default_content_setting_values: { cookies: 2 } } };
    writeFileSync(join(folder, "Preferences"), JSON.stringify(preferences));
    const options = { ...launchOptions, baseURL, viewport, reducedMotion: "reduce" };
    const context = await playwright.chromium.launchPersistentContext(dirname(folder), options);
    await use(context.pages()[0]);
    await context.close();
  },
  async full({ context, baseURL }, use) {
    const page = await context.newPage();
    const device = await context.newCDPSession(page);
    await device.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL).origin, quotaSize: 1 });
    await use(page);
  },
};

for (const [word, page] of Object.entries(FAILURES)) {
  test.extend({ page })(
    `${word} storage is reported once, and the work stays within reach`,
    async ({ sandbox, page }) => {
      await retitle(page, "Early");
      const alert = page.getByRole("alert");
      await expect(alert).toBeVisible();
      // Working on does not take the warning away.
      await retitle(page, "Precious");
      await expect(alert).toContainText(`storage is ${word}`);
      expect((await saved(page, alert.getByRole("button", { name: "Save as a file" }))).title).toBe(
        "Precious",
      );
      await sandbox.button("Dismiss").click();

      await retitle(page, "More precious");
      await expectRecent(page, ["More precious"]);
      await expect(alert).toHaveCount(0);
      await go(page, "#lesson=fog");
      await expect(heading(page, "FOG 1, 2 and 3")).toBeVisible();
      await page.goBack();
      await expect(heading(page, "More precious")).toBeVisible();

      const asked = page.waitForEvent("dialog");
      await page.close({ runBeforeUnload: true });
      expect((await asked).type()).toBe("beforeunload");
      await (await asked).accept();
    },
  );
}

test("after a crash the page offers the scenario, and restarts with it", async ({ sandbox, page }) => {
  await retitle(page, "Fragile");
  await expectRecent(page, ["Fragile"]);
  // As after a panic, when every call traps.
  await sandbox.read(({ playback }) => {
    for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(playback.simulation))) {
      playback.simulation[name] = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    }
  });
  await sandbox.button("Play").press("Enter");
  await expect(heading(page, "noisebox has stopped")).toBeVisible();
  expect((await saved(page, sandbox.button("Download the scenario"))).title).toBe("Fragile");

  await sandbox.button("Restart").click();
  await expect(heading(page, "Fragile")).toBeVisible();
  await sandbox.runFor(4);
  expect(await sandbox.events("line-fired")).toHaveLength(1);
  await expectRecent(page, ["Fragile"]);
});
