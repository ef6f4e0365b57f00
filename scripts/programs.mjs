// Starts other programs. Never through a shell, which on Windows drops empty arguments and splits paths at spaces.

import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Stops the script with a message and no stack trace. */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Says what is being done, and how long the script has run. */
export function progress(message) {
  const seconds = Math.round(process.uptime());
  console.error(`\n[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}] ${message}`);
}

const running = new Set();
// A compiler that outlived a failed script would keep Cargo's lock.
process.on("exit", () => {
  for (const child of running) child.kill();
});

/** The exit status, and what was printed if `stdio` pipes it. The status is undefined if it could not start. */
export async function attempt(program, args, { input, ...options } = {}) {
  const child = spawn(program, args, { cwd: root, stdio: ["pipe", "pipe", "ignore"], ...options });
  running.add(child);
  // A program that stops reading early reports that in its status.
  child.stdin?.on("error", () => {}).end(input);
  const ended = new Promise((resolve) => child.on("close", resolve).on("error", () => resolve(undefined)));
  const [status, output] = await Promise.all([ended, child.stdout ? text(child.stdout) : ""]);
  running.delete(child);
  return { status, output };
}

/** Runs a program in the project's root, and stops the script if it fails. Returns what `stdio` pipes. */
export async function run(program, args, options = {}) {
  const { status, output } = await attempt(program, args, { stdio: "inherit", ...options });
  if (status === undefined) fail(`Could not start ${program}. Is it installed, and on PATH?`);
  if (status !== 0) fail(`This failed: ${[program, ...args].join(" ")}`);
  return output;
}

export function runNode(script, args = [], options = {}) {
  return run(process.execPath, [script, ...args], options);
}

/** Runs an npm package's command from its script, since the files in node_modules/.bin need a shell on Windows. */
export function runPackage(name, command, args, options) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return runNode(join(folder, bin[command]), args, options);
}

/** The script of the npm that started this one. The `npm` command itself needs a shell on Windows. */
export function npmScript() {
  return (
    process.env.npm_execpath ?? fail("Start this through npm, as in `npm start`, or run `npm ci` first.")
  );
}

/** Installs the npm packages, unless that was done after the lock file last changed. */
export async function ensurePackages() {
  const installed = join(root, "node_modules", ".package-lock.json");
  const lock = join(root, "package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs) return;
  progress("Installing the npm packages.");
  await runNode(npmScript(), ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
