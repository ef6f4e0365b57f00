// A tic of Doom: natively beside dsda-doom on the same demos, then with 10,000 monsters in the built site.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../chromium.mjs";
import { root, run, runNode } from "../programs.mjs";

const iwad = join(process.env.DOOMWADDIR ?? "/usr/share/games/doom", "freedoom2.wad");
const dsdaDoom = "/usr/games/dsda-doom";
const recordings = join(root, "tests", "reference", "demos");
/** A recording's commands are repeated to this length, since its own time would be lost in the noise of starting. */
const TICS = 20_000;
const ROUNDS = 5;
/** By a demo's first byte: the lengths of its header and of a command. */
const LAYOUTS = { 109: [13, 4], 202: [109, 4], 203: [109, 4], 221: [90, 5] };
const USE = 2;

/** The repeats leave out the use key, which would start the map again after a death. */
function stretched(demo, tics) {
  const [header, size] = LAYOUTS[demo[0]];
  const recorded = Math.floor((demo.length - header - 1) / size);
  const commands = Array.from({ length: tics }, (_, tic) => {
    const command = Buffer.from(demo.subarray(header + (tic % recorded) * size).subarray(0, size));
    if (tic >= recorded - 35) command[size - 1] &= ~USE;
    return command;
  });
  return Buffer.concat([demo.subarray(0, header), ...commands, Buffer.of(0x80)]);
}

function dsdaSeconds(folder, demo, complevel) {
  const options = ["-iwad", iwad, "-complevel", `${complevel}`, "-nosound", "-nodraw", "-fastdemo", demo];
  const env = { ...process.env, HOME: folder, SDL_VIDEODRIVER: "dummy" };
  const round = () => {
    const start = performance.now();
    execFileSync(dsdaDoom, options, { cwd: folder, env, stdio: "ignore" });
    return (performance.now() - start) / 1000;
  };
  return Math.min(...Array.from({ length: ROUNDS }, round));
}

async function compareWithDsdaDoom() {
  await run("cargo", ["build", "--quiet", "--release", "--bin", "bench-demo"]);
  const cases = JSON.parse(readFileSync(join(recordings, "cases.json"), "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "noisebox-"));
  const [long, short] = [join(folder, "long.lmp"), join(folder, "short.lmp")];
  console.log(`\n${"A tic, in microseconds".padEnd(36)} noisebox dsda-doom  ratio`);
  try {
    for (const { name, demo, complevel } of cases.filter(({ group, pwad }) => group === "bot" && !pwad)) {
      const bytes = readFileSync(join(recordings, demo));
      writeFileSync(long, stretched(bytes, TICS));
      writeFileSync(short, stretched(bytes, 1));
      const options = ["run", "--quiet", "--release", "--bin", "bench-demo", iwad, long];
      const [tics, seconds] = execFileSync("cargo", options, { cwd: root, encoding: "utf8" }).split(" ");
      const ours = (1e6 * seconds) / tics;
      const theirs =
        (1e6 * (dsdaSeconds(folder, long, complevel) - dsdaSeconds(folder, short, complevel))) / TICS;
      const columns = [
        ours.toFixed(1).padStart(9),
        theirs.toFixed(1).padStart(10),
        (ours / theirs).toFixed(2).padStart(7),
      ];
      console.log(name.padEnd(36) + columns.join(""));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** 100 by 100 imps in one room, all woken by a shot. */
function horde() {
  const place = (index) => [200 + 72 * (index % 100), 200 + 72 * Math.floor(index / 100)];
  const imps = Array.from({ length: 10_000 }, (_, index) => ({ kind: "imp", at: place(index) }));
  const map = {
    vertices: [0, 1, 2, 3].map((corner) => [corner < 2 ? 0 : 7600, corner % 3 ? 7600 : 0]),
    lines: [0, 1, 2, 3].map((from) => ({ from, to: (from + 1) % 4 })),
    sectors: [{}],
    things: [{ kind: "player", at: [64, 64] }, ...imps],
  };
  return JSON.stringify({
    noisebox: 1,
    settings: { chase: true },
    script: [{ time: 0, do: { fire: {} } }],
    map,
  });
}

async function playHorde({ playback }, scenario) {
  playback.open(scenario);
  playback.setPlaying(false);
  const { simulation } = playback;
  while (!simulation.advance_toward(2));
  let start = performance.now();
  while (!simulation.advance_toward(7));
  const tic = (performance.now() - start) / (5 * 35);
  playback.seek(7);
  playback.setPlaying(true);
  start = performance.now();
  await new Promise((done) => setTimeout(done, 5000));
  return { tic, pace: (playback.now - 7) / ((performance.now() - start) / 1000) };
}

if (existsSync(iwad) && existsSync(dsdaDoom)) await compareWithDsdaDoom();
else console.log(`\nThe demos are skipped: they need ${iwad} and ${dsdaDoom}.`);

// NOISEBOX_URL names a running site to measure instead.
if (!process.env.NOISEBOX_URL) await runNode("scripts/build.mjs");
const server = process.env.NOISEBOX_URL ? undefined : await preview({ root, logLevel: "silent" });
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(process.env.NOISEBOX_URL ?? server.resolvedUrls.local[0]);
  await page.locator(".panes > canvas").waitFor();
  const stage = await page
    .locator("noise-box")
    .evaluateHandle((element) => element[Symbol.for("noisebox.stage")]);
  const { tic, pace } = await stage.evaluate(playHorde, horde());
  console.log(`\n10,000 chasing imps in Chromium: ${tic.toFixed(1)} ms a tic, of the 28.6 that one lasts.`);
  console.log(`Drawn as well, they play at ${pace.toFixed(2)} times real time.`);
} finally {
  await browser.close();
  await server?.close();
}
