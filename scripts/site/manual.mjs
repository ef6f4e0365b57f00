// Puts the manual, which Eleventy makes, under docs/ of the built site and of `npm start`.

import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { root } from "../programs.mjs";

const TYPES = { ".html": "text/html; charset=utf-8", ".css": "text/css", ".svg": "image/svg+xml" };

/** Each file's contents, by its name. */
async function manualFiles() {
  const { default: Eleventy } = await import("@11ty/eleventy");
  const options = { configPath: "web/manual/eleventy.config.js", quietMode: true };
  const pages = await new Eleventy("docs", "dist/docs", options).toJSON();
  const pictures = readdirSync(join(root, "docs")).filter((name) => extname(name) !== ".md");
  const copies = ["web/manual/manual.css", "web/icon.svg", ...pictures.map((name) => `docs/${name}`)];
  return new Map([
    ...pages.map(({ outputPath, content }) => [basename(outputPath), content]),
    ...copies.map((path) => [basename(path), readFileSync(join(root, path))]),
  ]);
}

export function manual() {
  return {
    name: "noisebox-manual",
    async generateBundle() {
      for (const [name, source] of await manualFiles())
        this.emitFile({ type: "asset", fileName: `docs/${name}`, source });
    },
    configureServer(server) {
      server.middlewares.use("/docs", async (request, response, next) => {
        if (request.originalUrl === "/docs") return response.writeHead(302, { Location: "/docs/" }).end();
        const name = request.url.slice(1) || "index.html";
        const type = TYPES[extname(name)];
        const contents = type && (await manualFiles()).get(name);
        return contents ? response.setHeader("Content-Type", type).end(contents) : next();
      });
    },
  };
}
