// The manual: the README and docs/*.md as pages of the site, whose <noise-box> tags are live figures.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { slug } from "github-slugger";
import anchor from "markdown-it-anchor";

const isReadme = (path) => basename(path) === "README.md";
const fileOf = (path) => (isReadme(path) ? "index.html" : basename(path).replace(/md$/, "html"));

/** A link's address on the site, or undefined if it leads to a file that only the repository has. */
function addressOf(href, source) {
  if (/^(\w+:|#)/.test(href)) return href;
  const { pathname, hash } = new URL(href, isReadme(source) ? "file:///" : "file:///docs/");
  if (/^\/(README|docs\/[^/]+)\.md$/.test(pathname)) return fileOf(pathname) + hash;
  if (/^\/docs\/[^/]+$/.test(pathname)) return basename(pathname);
  // The site itself, such as ../#lesson=ambush, and what it serves beside the app.
  return /^\/(|(examples\/\w+\/)?[^/]+\.(html|schema\.json))$/.test(pathname)
    ? `..${pathname}${hash}`
    : undefined;
}

/** Rewrites the repository's links for the site, and makes a figure a block. */
function forTheSite({ tokens, env }) {
  for (const [index, token] of tokens.entries()) {
    // What scrolls must take the focus.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    if (token.type === "inline" && token.content.startsWith("<noise-box"))
      tokens[index - 1].hidden = tokens[index + 1].hidden = true;
    for (const [at, child] of (token.children ?? []).entries()) {
      const attribute = { link_open: "href", image: "src" }[child.type];
      const address = attribute && addressOf(child.attrGet(attribute), env.page.inputPath);
      if (address) child.attrSet(attribute, address);
      else if (attribute)
        child.hidden = token.children.slice(at).find(({ type }) => type === "link_close").hidden = true;
    }
  }
}

export default function configure(eleventy) {
  const readme = readFileSync("README.md", "utf8");
  eleventy.addTemplate("README.md", readme);
  eleventy.setIncludesDirectory("../web/manual");
  eleventy.setTemplateFormats("md");
  eleventy.amendLibrary("md", (markdown) => {
    markdown
      .enable("code")
      .use(anchor, { slugify: slug, tabIndex: false })
      .core.ruler.push("site", forTheSite);
  });
  eleventy.addTransform("focusable-code", (html) => html.replaceAll("<pre>", '<pre tabindex="0">'));

  eleventy.addGlobalData("layout", "page.njk");
  eleventy.addGlobalData("eleventyComputed", {
    permalink: ({ page }) => fileOf(page.inputPath),
    title: ({ page }) =>
      isReadme(page.inputPath) ? "Overview" : page.rawInput.match(/^# (.+)/m)?.[1].replaceAll("`", ""),
  });
  // The README, and then the pages in the order of its table.
  eleventy.addCollection("pages", (all) => {
    const place = ({ inputPath }) =>
      isReadme(inputPath) ? 0 : readme.lastIndexOf(`(docs/${basename(inputPath)})`);
    return all.getAll().toSorted((a, b) => place(a) - place(b));
  });
  eleventy.addFilter("sections", (html) =>
    Array.from(html.matchAll(/<h2 id="(?<id>[^"]*)">(?<heading>.*?)<\/h2>/g), ({ groups }) => groups),
  );
  return { markdownTemplateEngine: false };
}
