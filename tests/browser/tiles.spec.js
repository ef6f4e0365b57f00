// Guards a game developer's whole job: bringing a level, tuning it, importing it again and exporting it.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { downloaded, expect, test } from "./sandbox.js";

const MANOR = "tests/tiles/manor.txt";
const tile = (column, row) => [column * 64 + 32, -row * 64 - 32];
const field = (page, label) => page.getByLabel(label, { exact: true });
const margins = (page, guard) =>
  page
    .getByRole("row")
    .filter({ has: page.getByRole("button", { name: guard, exact: true }) })
    .locator("td button");

async function enter(page, label, value) {
  await field(page, label).fill(String(value));
  await field(page, label).press("Tab");
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function expectAccessible(page) {
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
  ).toEqual([]);
}

test("a level is tuned, imported again and exported with its tuning", async ({ sandbox, page }) => {
  await sandbox.drop(MANOR);
  await expect(page.getByText("Check the 3 guesses")).toBeVisible();
  await field(page, "“,”: step volume").selectOption("3");
  await expect(page.getByText("Check the 2 guesses")).toBeVisible();
  await expectAccessible(page);

  await sandbox.button("Tune its sounds").click();
  await expect(margins(page, "Guard 7")).toHaveText(["·", "−2.4", "+2.2"]);
  await enter(page, "coin: reach", 60);
  await enter(page, "Guard 7: hears from level", 2);
  await expect(margins(page, "Guard 7")).toHaveText(["·", "+1.6", "+3.2"]);
  await margins(page, "Guard 7").last().click();
  await expect(page.getByText("less 9.3 for the wooden door")).toBeVisible();
  await expectAccessible(page);
  await sandbox.drag(tile(19, 22), tile(19, 15));
  await expect(page.getByText("From the player, at tile 19, 15")).toBeVisible();

  await sandbox.drop(MANOR, Buffer.from(readFileSync(MANOR, "utf8").replace("#....g.....+", "#...g.#....+")));
  await expect(page.getByText("its tuning kept")).toBeVisible();
  const { name, bytes } = await downloaded(page, sandbox.button("Export for a game"));
  const { guards, sounds, tiles, rows, player } = JSON.parse(bytes);
  expect([name, guards[0].at, guards[6].hearing, sounds[1].reach, player]).toEqual([
    "manor.grid.json",
    [4, 3],
    2,
    60,
    [19, 15],
  ]);
  expect([rows[3][6], tiles.find(({ symbol }) => symbol === rows[17][12]).step_volume]).toEqual(["#", 3]);
});

test("a guard gets a name and a patrol, and goes to look where a coin lands", async ({ sandbox, page }) => {
  await paste(page, "##########\n#@.......#\n#........#\n#......g.#\n##########\n");
  await expect(page.getByText("10 × 5 tiles")).toBeVisible();
  await sandbox.seek(0);
  await sandbox.click(tile(7, 3));
  await enter(page, "Name", "Old Tom");
  await sandbox.button("Draw a patrol…").click();
  await sandbox.click(tile(8, 1));
  await sandbox.seek(0);
  await sandbox.tool("Throw", "Stealth");
  await sandbox.click(tile(4, 3));
  await sandbox.seek(12);
  const his = (await sandbox.events()).filter(({ details }) => details.name === "Old Tom");
  expect(his.map(({ kind }) => kind)).toEqual(["noticed", "went-to-look", "arrived", "calmed"]);
  expect((await sandbox.scenario()).map.things[1].guard.patrol).toEqual([tile(8, 1)]);
});

test("a Tiled map opens alone, and takes in its tileset afterwards", async ({ sandbox, page }) => {
  await sandbox.drop("tests/tiles/keep-zstd.tmx");
  await expect(page.getByRole("region", { name: "Level" }).getByText("read without keep.tsx")).toBeVisible();
  await sandbox.drop("tests/tiles/keep.tsx");
  await expect(field(page, "tile keep 2 “Door”: material")).toHaveValue("metal");
  await sandbox.drop(
    "hex.tmx",
    Buffer.from(readFileSync("tests/tiles/keep-csv.tmx", "utf8").replace("orthogonal", "hexagonal")),
  );
  await expect(page.getByRole("alert")).toContainText("hexagonal");
  expect((await sandbox.scenario()).map.things[1].guard.name).toBe("Old Tom");
});

test("a text that is also the grid's notation can be read either way", async ({ sandbox, page }) => {
  await sandbox.drop("room.txt", Buffer.from("#####\n#.g.#\n#####\n"));
  await sandbox.button("Read its letters as volumes").click();
  await expect(page.getByText("“g” became an emitter of volume 16")).toBeVisible();
});

test("the stealth example is served with the site, and plays", async ({ page }) => {
  await page.goto("examples/stealth/index.html");
  await expect(page.getByRole("status")).toHaveText("Coins: 3");
  await page.locator("canvas").click({ position: { x: 200, y: 100 } });
  await expect(page.getByRole("status")).toHaveText("Coins: 2");
  await expectAccessible(page);
});
