// Guards the lessons in the app: their links, the gallery, and the published schema that they follow.

import { readdirSync, readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import Ajv from "ajv";
import { expect, test } from "./sandbox.js";

const lessons = readdirSync("web/lessons")
  .filter((file) => file.endsWith(".json"))
  .map((file) => ({ name: file.slice(0, -5), scenario: JSON.parse(readFileSync(`web/lessons/${file}`)) }));

/** Types a fragment into the address bar, and waits for what it opens. */
async function go(sandbox, hash) {
  await sandbox.read(
    ({ playback }, to) =>
      new Promise((opened) => {
        playback.on("opened", opened);
        location.hash = to;
      }),
    hash,
  );
}

/** Of each pane, early in the loop and at its end. */
function digestsOf(sandbox) {
  return sandbox.read(({ playback: { simulation, about, loop } }) =>
    [1.5, loop].flatMap((time) => {
      while (!simulation.advance_toward(time));
      return about.panes.map((_, pane) => simulation.digest(pane));
    }),
  );
}

test("every lesson opens, is shared in a short link, and reopens with the same digest", async ({
  sandbox,
  page,
}) => {
  test.slow();
  await sandbox.pause();
  const seen = new Set();
  for (const { name, scenario } of lessons) {
    await go(sandbox, `#lesson=${name}`);
    await expect(page).toHaveTitle(`${scenario.title} – noisebox`);
    await sandbox.button("Share").press("Enter");
    const { hash } = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue());
    await page.keyboard.press("Escape");
    expect(60 + hash.length, name).toBeLessThanOrEqual(2000);
    const digests = await digestsOf(sandbox);
    seen.add(digests[0]);

    await go(sandbox, hash);
    expect(await digestsOf(sandbox), name).toEqual(digests);
  }
  expect(seen.size).toBe(lessons.length);
});

test("the gallery has a thumbnail for every lesson, and leads from lesson to lesson", async ({
  sandbox,
  page,
}) => {
  await sandbox.pause();
  await sandbox.button("Lessons").click();
  const gallery = page.getByRole("dialog", { name: "Lessons" });
  await expect(gallery.getByRole("link")).toHaveCount(lessons.length);
  const widths = () => gallery.locator("img").evaluateAll((all) => all.map((image) => image.naturalWidth));
  await expect.poll(widths).toEqual(lessons.map(() => 384));
  await expect(gallery.getByRole("heading", { level: 3 }).first()).toHaveText("The sound grid");
  // Axe takes a link to a fragment for a skip link.
  expect((await new AxeBuilder({ page }).disableRules("skip-link").analyze()).violations).toEqual([]);

  const corridor = gallery.getByRole("link", { name: "Echoes in a corridor" });
  await corridor.scrollIntoViewIfNeeded();
  await corridor.click();
  await expect(page.getByRole("heading", { name: "Echoes in a corridor" })).toBeVisible();
  await expect(page).toHaveURL(/#lesson=echo-corridor$/);
  await expect(sandbox.button("Pause")).toBeVisible();

  await sandbox.button("Next lesson: The angle of an echo").click();
  await expect(page).toHaveURL(/#lesson=echo-angle$/);
  await sandbox.button("Previous lesson: Echoes in a corridor").click();
  await expect(page).toHaveURL(/#lesson=echo-corridor$/);
});

test("every lesson has a size for its figure", () => {
  const sizes = JSON.parse(readFileSync("web/lessons/gallery/sizes.json"));
  expect(Object.keys(sizes).sort(), "run node scripts/gallery.mjs").toEqual(
    lessons.map(({ name }) => name).sort(),
  );
});

test("sound is drawn in the first squares of the grid, and deep water is drawn", async ({ sandbox }) => {
  await sandbox.pause();
  await go(sandbox, "#lesson=amplifier");
  await sandbox.seek(3);
  for (const x of [24, 56, 88]) await sandbox.shows([x, 20]).toBe("sound");

  await go(sandbox, "#lesson=deep-water");
  await sandbox.button("Forces").click();
  await sandbox.shows([320, 380]).toBe("floor");
  const [red, , blue] = await sandbox.pixel([320, 170]);
  expect(blue).toBeGreaterThan(red + 20);
});

test("the site's schema accepts every lesson, and refuses a misspelt field", async ({ request }) => {
  const schema = await (await request.get("scenario.schema.json")).json();
  const validate = new Ajv({ strictTypes: false }).compile(schema);
  for (const { name, scenario } of lessons) expect(validate(scenario) || validate.errors, name).toBe(true);

  const imp = { kind: "imp", at: [0, 0] };
  for (const [scenario, keyword] of [
    [{ noisebox: 1, titel: "" }, "additionalProperties"],
    [{ noisebox: 1, map: { things: [{ ...imp, angel: 90 }] } }, "additionalProperties"],
    [{ noisebox: 1, rules: "doom-2" }, "enum"],
    [{ noisebox: 2 }, "const"],
    [{}, "required"],
  ]) {
    expect(validate(scenario)).toBe(false);
    expect(validate.errors.map((error) => error.keyword)).toContain(keyword);
  }
});
