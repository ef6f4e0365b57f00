// Guards the first minute: the app plays a map file, and a browser that is too old is told so.
// `npm run check-start` runs these against `npm start`.

import { existsSync } from "node:fs";
import { downloaded, expect, freedoom2, room, test } from "./sandbox.js";

async function expectToPlay(sandbox, page, heading) {
  await expect(page.getByRole("heading", { name: heading })).toBeVisible();
  await sandbox.seek(0.5);
  await sandbox.read(({ playback }) => playback.act({ fire: {} }));
  await sandbox.seek(2);
  expect(await sandbox.events("alert")).not.toEqual([]);
}

test("a dropped Freedoom map plays", async ({ sandbox, page }) => {
  test.skip(!existsSync(freedoom2), `Freedoom is not installed: there is no ${freedoom2}`);
  await sandbox.drop(freedoom2);
  await page.getByRole("dialog").getByRole("button", { name: "MAP01" }).click();
  await expectToPlay(sandbox, page, "MAP01 of freedoom2.wad");
});

test("a WAD that was exported plays when it is dropped", async ({ sandbox, page }) => {
  await sandbox.open({ map: room([0, 0], [256, 256], [{ kind: "player", at: [64, 64] }]) });
  await sandbox.button("File").click();
  const { bytes } = await downloaded(page, sandbox.button("Export WAD"));
  await sandbox.drop("room.wad", bytes);
  await expectToPlay(sandbox, page, "MAP01 of room.wad");
});

const LACKS = {
  "URL.canParse": [() => delete URL.canParse, "too old for noisebox, which needs Chrome or Edge 120"],
  popovers: [() => delete HTMLElement.prototype.popover, "Firefox 125 or Safari 17"],
  "adopted style sheets and popovers": [
    () => delete ShadowRoot.prototype.adoptedStyleSheets && delete HTMLElement.prototype.popover,
    "too old",
  ],
  WebAssembly: [() => delete globalThis.WebAssembly, "needs WebAssembly, which is turned off"],
};
for (const [feature, [remove, message]] of Object.entries(LACKS))
  test(`a browser without ${feature} is told so in words`, async ({ page }) => {
    await page.addInitScript(remove);
    await page.goto("");
    await expect(page.getByRole("status")).toContainText(message);
    await expect(page.getByRole("button")).toHaveCount(0);
  });
