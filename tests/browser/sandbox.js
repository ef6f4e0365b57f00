// Drives the app as a person does, in map coordinates, and reads what it drew.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test as base, expect } from "@playwright/test";

export { expect };

export const freedoom2 = join(process.env.DOOMWADDIR ?? "/usr/share/games/doom", "freedoom2.wad");

/** Runs the native command line, which the Rust tests have built, and returns what it printed. */
export function noisebox(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync(join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "noisebox"), args, options);
}

/** The bytes and the name of the file that a click downloads. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const parts = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), bytes: Buffer.concat(parts) };
}

/** What a colour means on the map. */
export function meaningOf([red, green, blue]) {
  if (red + green + blue < 240 && Math.abs(red - green) < 30) return "dark";
  if (red > 180 && green < 90 && blue < 100) return "awake";
  if (green > red + 12 && green > blue) return "sound";
  if (red > 235 && red > blue + 35 && green > blue + 15) return "alert";
  if (blue > 180 && blue > green + 60 && red > green) return "trigger";
  if (red > 225 && red >= blue && red - blue < 14) return "floor";
  if (red > 215 && blue > red && blue - red < 9) return "void";
  return `rgb(${red} ${green} ${blue})`;
}

export class Sandbox {
  constructor(page) {
    this.page = page;
    this.element = page.locator("noise-box").first();
  }

  async visit(address = "") {
    await this.page.goto(address);
    await this.page.locator(".panes > canvas").first().waitFor();
  }

  /** Opens a scenario as a dropped file, paused at its start. */
  async open(scenario) {
    await this.pause();
    const revision = await this.read(({ playback }) => playback.revision);
    await this.drop("scenario.json", Buffer.from(JSON.stringify({ noisebox: 1, ...scenario })));
    await expect.poll(() => this.read(({ playback }) => playback.revision)).not.toBe(revision);
    await this.seek(0);
  }

  /** Drops a file on the page: one from disk, or these bytes. */
  async drop(path, bytes = readFileSync(path)) {
    await this.page.route("**/dropped-file", (route) => route.fulfill({ body: bytes }), { times: 1 });
    const dataTransfer = await this.page.evaluateHandle(async (name) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([await (await fetch("dropped-file")).blob()], name));
      return transfer;
    }, basename(path));
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Calls a function in the page with the element's stage. */
  async read(look, argument) {
    const stage = await this.element.evaluateHandle((element) => element[Symbol.for("noisebox.stage")]);
    return stage.evaluate(look, argument);
  }

  /** Calls a function in the page with the editor's document store. */
  async withDoc(look, argument) {
    const doc = await this.element.evaluateHandle((element) => element[Symbol.for("noisebox.doc")]);
    return doc.evaluate(look, argument);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Takes a tool by its name, opening its group first if it has one. */
  async tool(name, group) {
    const opener = this.button(`${group} tools`);
    if (group && (await this.button("More tools").isVisible())) await this.button("More tools").click();
    else if (group && (await opener.getAttribute("aria-expanded")) === "false") await opener.click();
    await this.page
      .getByRole("navigation", { name: "Tools" })
      .getByRole("button", { name, exact: true })
      .click();
  }

  option(label) {
    return this.page.getByRole("region", { name: "Tool options" }).getByLabel(label, { exact: true });
  }

  async pause() {
    if (await this.read(({ playback }) => playback.playing)) await this.button("Pause").click();
  }

  /** Pauses, and goes to a time. */
  async seek(seconds) {
    await this.pause();
    await this.read(({ playback }, time) => playback.seek(time), seconds);
    await expect.poll(() => this.read(({ playback }) => playback.now)).toBeCloseTo(seconds, 3);
  }

  /** Pauses, and moves on by so many seconds. */
  async runFor(seconds) {
    await this.pause();
    await this.seek((await this.read(({ playback }) => playback.now)) + seconds);
  }

  async onScreen(point) {
    await this.painted();
    return this.read(({ camera, size, panes }, at) => {
      const { left, top } = panes[0].canvas.getBoundingClientRect();
      const [x, y] = camera.toScreen(at, size);
      return [left + x, top + y];
    }, point);
  }

  async hover(point) {
    await this.page.mouse.move(...(await this.onScreen(point)), { steps: 2 });
  }

  async click(point) {
    await this.page.mouse.click(...(await this.onScreen(point)));
  }

  async drag(from, to) {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to);
    await this.page.mouse.up();
  }

  painted() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** Red, green and blue of the canvas at a place on the map. */
  async pixel(point, pane = 0) {
    await this.painted();
    return this.read(
      ({ camera, size, panes }, [at, index]) => {
        const [x, y] = camera.toScreen(at, size).map((along) => along * devicePixelRatio);
        return [...panes[index].canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
      },
      [point, pane],
    );
  }

  /** For `await sandbox.shows(point).toBe("sound")`. */
  shows(point, pane) {
    return expect.poll(async () => meaningOf(await this.pixel(point, pane)), `what is drawn at ${point}`);
  }

  /** The events so far, of one kind or of all. */
  async events(kind, pane = 0) {
    const all = await this.read(
      ({ playback: { simulation } }, index) => simulation.events(index, 0, simulation.event_count(index)),
      pane,
    );
    return all.filter((event) => !kind || event.kind === kind);
  }

  digest() {
    return this.read(({ playback }) => playback.simulation.digest(0));
  }

  async scenario() {
    return JSON.parse(await this.read(({ playback }) => playback.simulation.save(undefined)));
  }
}

/** A map of one rectangular room. */
export function room([left, bottom], [right, top], things = []) {
  return {
    vertices: [
      [left, bottom],
      [left, top],
      [right, top],
      [right, bottom],
    ],
    lines: [0, 1, 2, 3].map((from) => ({ from, to: (from + 1) % 4 })),
    sectors: [{}],
    things,
  };
}

/** Gives each test the app on the lesson that has every mechanic, and fails it on any error in the page. */
export const test = base.extend({
  address: "#lesson=opening",
  sandbox: async ({ page, address }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    const sandbox = new Sandbox(page);
    await sandbox.visit(address);
    await use(sandbox);
    expect(errors).toEqual([]);
  },
});
