// A row of rooms for the workbench's tests.

/** Rooms between these x coordinates, from y = -128 to 128. Line n parts room n from room n + 1. */
export function corridor(edges, { lines = {}, sectors = {}, things = [] } = {}) {
  const last = edges.length - 1;
  const rooms = edges.slice(1).map((_, room) => room);
  return {
    vertices: edges.flatMap((x) => [
      [x, 128],
      [x, -128],
    ]),
    lines: [
      ...rooms.slice(1).map((n) => ({ from: 2 * n, to: 2 * n + 1, front: n - 1, back: n, ...lines[n - 1] })),
      { from: 1, to: 0 },
      { from: 2 * last, to: 2 * last + 1, front: last - 1 },
      ...rooms.flatMap((n) => [
        { from: 2 * n, to: 2 * n + 2, front: n },
        { from: 2 * n + 3, to: 2 * n + 1, front: n },
      ]),
    ],
    sectors: rooms.map((room) => sectors[room] ?? {}),
    things,
  };
}

/** Three rooms, a shut door (sector 3), and a last room with an imp that faces away. */
export const withDoor = corridor([0, 256, 512, 768, 832, 1088], {
  lines: { 2: { special: 1 } },
  sectors: { 3: { ceiling: 0 } },
  things: [{ kind: "imp", at: [1000, 0] }],
});

export const marks = (sandbox) =>
  sandbox.read(({ floodPreview }) => floodPreview.value && [...floodPreview.value]);

export async function goTo(page, kind, number) {
  await page.getByRole("button", { name: "Go to a sector, line or thing" }).click();
  await page.getByRole("dialog").getByLabel("Kind").selectOption(kind);
  await page.getByRole("dialog").getByLabel("Number").fill(String(number));
  await page.keyboard.press("Enter");
}
