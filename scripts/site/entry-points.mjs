// The site's stable addresses. Other people's pages name these files, so none is ever renamed.
// Everything else is in parts/, under a name that changes with its content.

import { join } from "node:path";
import { build } from "vite";
import { root } from "../tools.mjs";

const ELEMENT = "web/element/noise-box.ts";
const MODULES = { noisebox: ELEMENT, headless: "web/headless/index.ts" };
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
          input: { index: "index.html", embed: "embed.html", ...MODULES },
          preserveEntrySignatures: "exports-only",
          output: {
            entryFileNames: ({ name }) => (name in MODULES ? "[name].js" : "parts/[name]-[hash].js"),
          },
        },
      },
    }),

    buildStart() {
      if (this.environment.mode !== "build") return;
      const id = join(root, "web/element/mount.tsx");
      mount = this.emitFile({ type: "chunk", id, name: "figure", preserveSignature: "allow-extension" });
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
        Object.entries(MODULES).map(([name, path]) => [`/${name}.js`, `export * from "./${path}";`]),
      ).set(`/${CLASSIC}`, 'import(new URL("noisebox.js", document.currentScript.src));');
      server.middlewares.use((request, response, next) => {
        const script = scripts.get(request.url.split("?")[0]);
        if (script) response.setHeader("Content-Type", "text/javascript").end(script);
        else next();
      });
    },
  };
}
