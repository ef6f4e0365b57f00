// Guards how the build starts programs and fetches its tools, which must hold on Windows and in a path with spaces.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { attempt, root, runNode } from "../../scripts/programs.mjs";
import { downloadTools, isOlder, lockedVersion, withOnPath } from "../../scripts/toolchain.mjs";
import { serve } from "../browser/guest.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "noise box & co "));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

test("arguments arrive as they were given, whatever a shell would make of them", async ({ folder }) => {
  const script = join(folder, "print arguments.mjs");
  writeFileSync(script, "console.log(JSON.stringify(process.argv.slice(2)))");
  const given = [
    "",
    "two words",
    'a "quote"',
    "C:\\Program Files\\",
    "%PATH%",
    "$HOME",
    "a&b|c^d",
    "*",
    "ünï",
  ];
  const output = await runNode(script, given, { stdio: ["ignore", "pipe", "inherit"] });
  expect(JSON.parse(output)).toEqual(given);
});

test("no script asks for a shell", () => {
  const scripts = readdirSync(join(root, "scripts"), { recursive: true }).filter((name) =>
    name.endsWith(".mjs"),
  );
  expect(scripts.length).toBeGreaterThan(10);
  for (const name of scripts)
    expect(readFileSync(join(root, "scripts", name), "utf8"), name).not.toMatch(
      /\bshell:|\bexecSync\b|\bnpx\b/,
    );
});

test("a missing program is told apart from one that fails", async () => {
  expect((await attempt("noisebox-no-such-program", [])).status).toBeUndefined();
  expect((await attempt(process.execPath, ["-e", "process.exit(3)"])).status).toBe(3);
});

test("a folder goes first on PATH, however Windows spells that", () => {
  expect(withOnPath("a b", { Path: "c" })).toEqual({ Path: `a b${delimiter}c` });
});

test("versions are compared by number", () => {
  expect([isOlder("20.9.0", "20.19"), isOlder("1.100.0", "1.94"), isOlder("20.19.0", "20.19")]).toEqual([
    true,
    false,
    false,
  ]);
});

test("every npm package has an exact version, and the wasm-bindgen command matches its library", () => {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  expect(Object.keys(devDependencies)).toContain("vite");
  for (const [name, version] of Object.entries(devDependencies))
    expect(version, name).toMatch(/^\d+\.\d+\.\d+$/);
  for (const crate of ["noisebox-tools", "wasm-bindgen-cli-support"])
    expect(lockedVersion("tools/Cargo.lock", crate)).toBe(lockedVersion("Cargo.lock", "wasm-bindgen"));
});

test.describe("prebuilt tools", () => {
  test.skip(process.platform === "win32", "The stand-ins for the two programs are shell scripts.");

  /** A server with releases laid out as the makers' are, whose programs print `version` or the one asked for. */
  async function releases(folder, version) {
    const site = await serve();
    site.files.get = (path) => {
      const [, name, asked, archive] = path.match(/^(.+)\/releases\/download\/v?(.+)\/(.+)\.tar\.gz$/);
      mkdirSync(join(folder, archive));
      writeFileSync(join(folder, archive, name), `#!/bin/sh\necho ${name} ${version ?? asked}`, {
        mode: 0o755,
      });
      return execFileSync("tar", ["-czf", "-", archive], { cwd: folder });
    };
    return site;
  }

  test("are fetched at the locked versions", async ({ folder }) => {
    const site = await releases(folder);
    await downloadTools(join(folder, "the tools"), site.url.slice(0, -1)).finally(site.close);
    expect(readdirSync(join(folder, "the tools")).sort()).toEqual(["wasm-bindgen", "wasm-pack"]);
    expect(site.requests[0]).toContain(`/v${lockedVersion("tools/Cargo.lock", "wasm-pack")}/`);
  });

  test("are refused if they are another version, or missing", async ({ folder }) => {
    const [other, empty] = [await releases(folder, "9.9.9"), await serve()];
    const from = (site) =>
      downloadTools(join(folder, "the tools"), site.url.slice(0, -1)).finally(site.close);
    await expect(from(other)).rejects.toThrow("the download is not wasm-pack");
    await expect(from(empty)).rejects.toThrow("answered 404");
  });
});
