// `npm start`: builds the quick wasm modules, and serves the app as soon as the editor's is ready.

import { progress, root } from "./programs.mjs";
import { buildModule, folderOf } from "./wasm.mjs";

const built = {
  editor: buildModule("editor", { quick: true }),
  files: buildModule("files", { quick: true }),
  grid: buildModule("grid", { quick: true }),
};
await built.editor;

const { createServer, normalizePath } = await import("vite");

/** Serves the quick modules in place of the optimised ones. Figures play on the editor's, which can do all they need. */
const quickModules = {
  name: "noisebox-quick-modules",
  enforce: "pre",
  resolveId(source, _, { scan }) {
    const [, name, file] = source.match(/^[./]+\/pkg\/(editor|player|files|grid)\/(.+)/) ?? [];
    if (!name) return null;
    // Vite's search for npm dependencies skips a virtual module, and would fail on one that is not built yet.
    if (scan) return `\0${source}`;
    const folder = normalizePath(folderOf(name === "player" ? "editor" : name, true));
    return `${folder}/${file}`;
  },
  // A map that is dropped before its reader is built waits for it.
  async load(id) {
    await built[id.match(/\/pkg\/quick\/(\w+)\//)?.[1]];
    return null;
  },
};

const server = await createServer({ root, plugins: [quickModules], clearScreen: false });
await server.listen();
progress(`noisebox is running at ${server.resolvedUrls.local[0]}`);
await Promise.all(Object.values(built));
progress(`Everything is built. Open ${server.resolvedUrls.local[0]} and press Ctrl+C to stop.`);
