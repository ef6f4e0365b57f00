// Guards that the figures' module, which is shrunk by other means than the editor's, plays exactly as that does.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

async function coreOf(module) {
  const { instantiate } = await import(`../../pkg/${module}/factory.js`);
  const { Core } = await instantiate(
    await WebAssembly.compile(readFileSync(`pkg/${module}/noisebox_bg.wasm`)),
  );
  return new Core();
}

function played(core, text) {
  core.open(text);
  while (!core.seek(8));
  return { digest: core.digest(0), events: core.events(0, 0, core.event_count(0)) };
}

test("every lesson and saved link has the same events and digest in both modules", async () => {
  const [player, editor] = [await coreOf("player"), await coreOf("editor")];
  const paths = ["web/lessons", "tests/saved/1"].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /\.(json|link)$/.test(name))
      .map((name) => `${folder}/${name}`),
  );
  expect(paths.length).toBeGreaterThan(50);
  for (const path of paths) {
    const text = readFileSync(path, "utf8");
    expect(played(player, text), path).toEqual(played(editor, text));
  }
});
