// Guards that the figures' module, which is linked apart from the editor's, plays exactly as that does.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "@playwright/test";

async function simulationOf(module) {
  const { instantiate } = await import(`../../pkg/${module}/factory.js`);
  const { Simulation } = await instantiate(
    await WebAssembly.compile(readFileSync(`pkg/${module}/noisebox_bg.wasm`)),
  );
  return new Simulation();
}

function played(simulation, text) {
  simulation.open(text);
  while (!simulation.advance_toward(8));
  return { digest: simulation.digest(0), events: simulation.events(0, 0, simulation.event_count(0)) };
}

test("every lesson and saved link has the same events and digest in both modules", async () => {
  const [player, editor] = [await simulationOf("player"), await simulationOf("editor")];
  const sizeOf = (module) => statSync(`pkg/${module}/noisebox_bg.wasm`).size;
  expect(sizeOf("player"), "they must be two modules").toBeLessThan(sizeOf("editor"));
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
