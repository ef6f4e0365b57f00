// Guards the editor's panels and selection on scenarios near the limits. Nothing here measures time.

import { expect, room, test } from "./sandbox.js";

const many = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Square rooms that do not touch, so many to a side. */
function rooms(side) {
  const corner = (index) => [(index % side) * 128 - 16384, Math.floor(index / side) * 128 - 16384];
  const each = many(side * side, corner).map(([x, y]) => room([x, y], [x + 64, y + 64]));
  return {
    vertices: each.flatMap(({ vertices }) => vertices),
    lines: each.flatMap(({ lines }, front) =>
      lines.map(({ from, to }) => ({ from: from + 4 * front, to: to + 4 * front, front })),
    ),
    sectors: each.map(() => ({})),
  };
}

test("more lines than a call takes arguments are changed at once", async ({ sandbox, page }) => {
  test.slow();
  await sandbox.open({ map: rooms(200), grid: { square: 256 } });
  await page.keyboard.press("Control+a");
  await sandbox.button("Only the 160000 lines").click();
  await page.getByLabel("Blocks sound").check();
  const flags = () => sandbox.withDoc(({ editor }) => editor.line(159_999).flags);
  await expect.poll(flags).toEqual(["block-sound"]);
});

test("a list of findings is cut short, and says so", async ({ sandbox, page }) => {
  const things = many(300, (index) => ({ kind: 20_000 + index, at: [index + 64, 64] }));
  await sandbox.open({ map: room([0, 0], [512, 512], things) });
  await expect(page.locator(".findings li")).toHaveCount(200);
  await expect(page.getByText("These are the first 200.")).toBeVisible();
});

test("with the script full, each way to act says why it cannot", async ({ sandbox, page }) => {
  const script = many(200_000, () => ({ time: 100, do: "reset-hearing" }));
  await sandbox.open({ map: room([0, 0], [512, 512], [{ kind: "imp", at: [64, 64] }]), script });
  for (const act of [
    () => sandbox.click([256, 256]),
    () => page.keyboard.press("z"),
    () => sandbox.button("Reset hearing").click(),
  ]) {
    await act();
    await expect(page.getByRole("alert")).toContainText(/200,?000/);
    await sandbox.button("Dismiss").click();
  }
});
