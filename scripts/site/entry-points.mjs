// The site's stable addresses. Other people's pages name these files, so none is ever renamed.
// Everything else is in parts/, under a name that changes with its content.

import { join } from "node:path";
import { build, normalizePath } from "vite";
import { root } from "../programs.mjs";

const ELEMENT = "web/element/noise-box.ts";
const MOUNT = "web/element/mount.tsx";
const MODULES = {
  noisebox: ELEMENT,
  headless: "web/headless/index.ts",
  grid: "web/headless/grid.ts",
  "docs/manual": "web/manual/manual.ts",
};
const CLASSIC = "noisebox.classic.js";

/** The element as a classic script. It finds the module `mount` from its own address. */
async function classicScript(mount) {
  const parts = `const script = document.currentScript.src;
export const loadMount = () => import(/* @vite-ignore */ new URL(${JSON.stringify(mount)}, script).href);`;
  const [{ output }] = await build({
    configFile: false,
    root,
    logLevel: "warn",
    plugins: [
      { name: "parts", enforce: "pre", load: (id) => (id.endsWith("element/parts.ts") ? parts : null) },
    ],
    build: {
      write: false,
      target: "es2023",
      lib: { entry: join(root, "web/element/classic.ts"), formats: ["iife"], name: "noisebox" },
    },
  });
  return output[0].code;
}

/**
 * Left alone, the bundler cuts a figure's code into a file for each set of importers, and small files
 * compress badly. So all that only a figure or the editor needs from the start goes into one.
 */
function groupOf(id, context) {
  const reached = (...paths) => {
    const ids = new Set(paths.map((path) => normalizePath(join(root, path))));
    for (const known of ids)
      for (const next of context.getModuleInfo(known)?.importedIds ?? []) ids.add(next);
    return ids.has(id);
  };
  if (reached(ELEMENT)) return "element";
  return reached(MOUNT) && !reached(MODULES.headless) ? "figure" : null;
}

export function entryPoints() {
  let mount;
  return {
    name: "noisebox-entry-points",

    config: () => ({
      build: {
        assetsDir: "parts",
        // A strict policy allows no data: addresses.
        assetsInlineLimit: 0,
        // Preloading writes into the host page's head.
        modulePreload: false,
        rolldownOptions: {
          input: { index: "index.html", embed: "embed.html" },
          preserveEntrySignatures: "allow-extension",
          output: {
            codeSplitting: {
              groups: [{ name: groupOf, debugName: "figure", includeDependenciesRecursively: false }],
            },
          },
        },
      },
    }),

    buildStart() {
      if (this.environment.mode !== "build") return;
      for (const [name, path] of Object.entries(MODULES))
        this.emitFile({
          type: "chunk",
          id: join(root, path),
          fileName: `${name}.js`,
          preserveSignature: "strict",
        });
      const id = join(root, MOUNT);
      mount = this.emitFile({ type: "chunk", id, name: "mount" });
    },

    async generateBundle() {
      this.emitFile({
        type: "asset",
        fileName: CLASSIC,
        source: await classicScript(this.getFileName(mount)),
      });
    },

    // The same addresses under `npm start`.
    configureServer(server) {
      const scripts = new Map(
        Object.entries(MODULES).map(([name, path]) => [`/${name}.js`, `export * from "/${path}";`]),
      ).set(`/${CLASSIC}`, 'import(new URL("noisebox.js", document.currentScript.src));');
      server.middlewares.use((request, response, next) => {
        const script = scripts.get(request.url.split("?")[0]);
        if (script) response.setHeader("Content-Type", "text/javascript").end(script);
        else next();
      });
    },
  };
}
