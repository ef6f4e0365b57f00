// Somebody else's site: pages on one local origin, which load the built noisebox from another.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { Sandbox } from "./sandbox.js";

export { expect };

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const lesson = (name) => readFileSync(join(root, "web/lessons", `${name}.json`), "utf8");
export const isInstalled = (command) => spawnSync(command, ["--version"]).status === 0;

// No type for wasm, as on many static hosts.
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A static server on a free port: `files` by path, and then `folder`, both under `prefix`. */
export async function serve({ folder, prefix = "/", headers = {} } = {}) {
  const site = { files: new Map(), headers, requests: [] };
  const server = createServer((request, response) => {
    site.requests.push(request.url);
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(prefix.length).replace(/(^|\/)$/, "$1index.html");
    const path = folder && pathname.startsWith(prefix) && join(folder, name);
    const body =
      site.files.get(name) ?? (path && existsSync(path) && statSync(path).isFile() && readFileSync(path));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...site.headers }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://localhost:${server.address().port}${prefix}`;
  site.close = () => server.close().closeAllConnections();
  return site;
}

/** One figure of a page, driven as the app is. */
export class Figure extends Sandbox {
  constructor(page, element = page.locator("noise-box").first()) {
    super(page);
    this.element = element;
  }

  async ready() {
    await this.element.scrollIntoViewIfNeeded();
    await this.element.locator(".panes > canvas").first().waitFor();
    return this;
  }

  button(name) {
    return this.element.getByRole("button", { name, exact: true });
  }

  /** Calls one of the element's methods. */
  call(method, argument) {
    return this.element.evaluate((element, [name, value]) => element[name](value), [method, argument]);
  }

  time() {
    return this.element.evaluate((element) => element.time);
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  published: async ({}, use) => {
    const headers = { "Access-Control-Allow-Origin": "*" };
    const site = await serve({ folder: join(root, "dist"), prefix: "/any/sub-path/", headers });
    await use(site);
    site.close();
  },

  /** `host.show(body)` opens a page that has loaded the element. Any error in it fails the test. */
  host: async ({ page, published }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    const site = await serve();
    site.show = async (body, head = `<script type="module" src="${published.url}noisebox.js"></script>`) => {
      const start = '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">';
      site.files.set("index.html", `${start}<title>Host</title>${head}<main>${body}</main>`);
      await page.goto(site.url);
      return new Figure(page);
    };
    await use(site);
    site.close();
    expect(errors).toEqual([]);
  },
});
