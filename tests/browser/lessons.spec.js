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

test("the gallery draws its thumbnails as they come into view, and leads from lesson to lesson", async ({
  sandbox,
  page,
}) => {
  await sandbox.pause();
  await sandbox.button("Lessons").click();
  const gallery = page.getByRole("dialog", { name: "Lessons" });
  await expect(gallery.getByRole("link")).toHaveCount(lessons.length);
  const count = (name, isWanted) =>
    gallery
      .getByRole("link", { name })
      .locator("canvas")
      .evaluate((canvas) => [
        ...canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1).data,
      ])
      .then((row) => row.filter((_, at) => at % 4 === 0 && isWanted(row.slice(at, at + 4))).length);
  const isAmber = ([red, , blue]) => red > 235 && red > blue + 35;
  const isGreen = ([red, green, blue]) => green > red + 12 && green > blue + 12;
  await expect.poll(() => count("A shut door", isAmber)).toBeGreaterThan(50);
  expect(await count("Run and walk", ([, , , alpha]) => alpha > 0)).toBe(0);
  // Axe takes a link to a fragment for a skip link.
  expect((await new AxeBuilder({ page }).disableRules("skip-link").analyze()).violations).toEqual([]);

  const corridor = gallery.getByRole("link", { name: "Echoes in a corridor" });
  await corridor.scrollIntoViewIfNeeded();
  await expect.poll(() => count("Echoes in a corridor", isGreen)).toBeGreaterThan(50);
  await corridor.click();
  await expect(page.getByRole("heading", { name: "Echoes in a corridor" })).toBeVisible();
  await expect(page).toHaveURL(/#lesson=echo-corridor$/);
  await expect(sandbox.button("Pause")).toBeVisible();

  await sandbox.button("Next lesson: Round a corner").click();
  await expect(page).toHaveURL(/#lesson=round-a-corner$/);
  await sandbox.button("Previous lesson: Echoes in a corridor").click();
  await expect(page).toHaveURL(/#lesson=echo-corridor$/);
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
