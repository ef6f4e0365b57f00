// The manual: docs/*.md as pages of the site, whose <noise-box> tags are live figures.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { root } from "../programs.mjs";

const folder = join(root, "docs");
const read = (path) => readFileSync(path, "utf8");
const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const isPicture = (name) => /\.(gif|png|svg|json)$/.test(name);

/** The README, and then the pages in the order of its table. Any that it leaves out come last. */
function listPages() {
  const readme = existsSync(join(root, "README.md")) ? read(join(root, "README.md")) : "# noisebox";
  const listed = [...readme.matchAll(/^\|.*?\]\(docs\/([\w-]+\.md)\)/gm)].map((match) => match[1]);
  const present = readdirSync(folder).filter((name) => name.endsWith(".md"));
  const names = new Set([...listed.filter((name) => present.includes(name)), ...present.sort()]);
  const pages = [...names].map((name) => {
    const text = read(join(folder, name));
    const title = text.match(/^# (.+)/m)?.[1].replaceAll("`", "") ?? name;
    return { source: `docs/${name}`, file: name.replace(/md$/, "html"), title, text };
  });
  return [{ source: "README.md", file: "index.html", title: "Overview", text: readme }, ...pages];
}

/** A link's address on the site, or undefined if it leads to a file that only the repository has. */
function addressOf(href, page, pages) {
  if (/^(\w+:|#)/.test(href)) return href;
  const { pathname, hash } = new URL(href, `file:///${page.source}`);
  const path = pathname.slice(1);
  const target = pages.find(({ source }) => source === path);
  if (target) return target.file + hash;
  if (/^docs\/[^/]+$/.test(path) && isPicture(path)) return path.slice("docs/".length);
  // The site itself, such as ../#lesson=ambush, and what it serves beside the app.
  if (/^(|[^/]+\.(html|schema\.json))$/.test(path)) return `../${path}${hash}`;
  return undefined;
}

function renderPage(page, pages) {
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === "link" || token.type === "image")
        token.href = addressOf(token.href, page, pages) ?? "";
    },
    renderer: {
      link({ href, tokens }) {
        return href ? false : this.parser.parseInline(tokens);
      },
    },
  });
  const body = marked
    .parse(page.text)
    // A figure is a block, and what scrolls must take the focus.
    .replace(/<p>(<noise-box[^>]*>(?:(?!<\/p>).)*<\/noise-box>)<\/p>/gs, "$1")
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const sections = [...body.matchAll(/<h2 id="([^"]*)">(.*?)<\/h2>/g)].map(
    ([, id, heading]) => `<li><a href="#${id}">${heading.replace(/<[^>]*>/g, "")}</a></li>`,
  );
  const entries = pages.map(({ file, title }) =>
    file === page.file
      ? `<li><a href="${file}" aria-current="page">${escaped(title)}</a><ul>${sections.join("")}</ul></li>`
      : `<li><a href="${file}">${escaped(title)}</a></li>`,
  );
  const parts = { title: escaped(page.title), navigation: entries.join("\n"), body };
  return read(join(root, "web/manual/page.html")).replace(/<!--(\w+)-->/g, (_, name) => parts[name]);
}

/** Each file of the site's docs/ folder, and the function that makes it. */
function listFiles() {
  const pages = listPages();
  const copies = [
    ...readdirSync(folder)
      .filter(isPicture)
      .map((name) => [name, join(folder, name)]),
    ["manual.css", join(root, "web/manual/manual.css")],
    ["icon.svg", join(root, "web/icon.svg")],
  ];
  return new Map([
    ...pages.map((page) => [page.file, () => renderPage(page, pages)]),
    ...copies.map(([name, path]) => [name, () => readFileSync(path)]),
  ]);
}

const TYPES = { html: "text/html; charset=utf-8", css: "text/css", svg: "image/svg+xml" };

export function manual() {
  return {
    name: "noisebox-manual",
    generateBundle() {
      for (const [name, make] of listFiles())
        this.emitFile({ type: "asset", fileName: `docs/${name}`, source: make() });
    },
    configureServer(server) {
      server.middlewares.use("/docs", (request, response, next) => {
        if (request.originalUrl === "/docs") return response.writeHead(302, { Location: "/docs/" }).end();
        const name = request.url.slice(1) || "index.html";
        const [make, type] = [listFiles().get(name), TYPES[name.split(".").pop()]];
        return make && type ? response.setHeader("Content-Type", type).end(make()) : next();
      });
    },
  };
}
