// What an author pastes into a page. Titles are untrusted text, so they are escaped for each language.

import { webAddress } from "../../../ui/site.ts";

export interface Embedding {
  /** The site's address, ending in a slash. */
  site: string;
  /** What follows `#s=`. */
  payload: string;
  /** The name of the lesson that it is, which then stands for the payload. */
  lesson?: string;
  /** Attributes that hold the element's place until it has loaded. */
  size: Embedding["attributes"];
  title: string;
  /** The element's attributes beside the scenario. An empty value is a bare attribute. */
  attributes: [name: string, value: string][];
  /** The picture's file name. */
  picture: string;
}

/**
 * One line, with all that could be markup as character references. HTML, Markdown and wikitext all read those,
 * and so the same text is safe in an HTML snippet inside a Markdown page, or a template.
 */
function asText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[&<>"'`*_[\]{}|\\~=$#@%:^]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A site's address as typed, or undefined if it is not an http(s) one. */
export function siteOf(typed: string): string | undefined {
  const address = webAddress(typed.trim());
  if (!address) return undefined;
  const { origin, pathname } = new URL(address);
  // The URL parser lets quotes and braces into a host's name.
  if (!/^[\w.:/[\]-]+$/.test(origin)) return undefined;
  const folder = pathname.replace(/\/[^/]*\.html$/, "").replace(/\/?$/, "/");
  return (
    origin + folder.replace(/[^\w./%~+@-]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
  );
}

/** Whether only this computer, or its own network, can reach the site. */
export function isLocal(site: string): boolean {
  const named = /^(\[::1?\]|[^.:]+|.*\.(localhost|local))$/;
  const numbered = /^(0|10|127|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$/;
  return [named, numbered].some((pattern) => pattern.test(new URL(site).hostname));
}

const nameOf = ({ title }: Embedding) => asText(title) || "A noisebox figure";
const fragmentOf = ({ lesson, payload }: Embedding) => (lesson ? `#lesson=${lesson}` : `#s=${payload}`);
const linkOf = (embedding: Embedding) => embedding.site + fragmentOf(embedding);

export function elementAttributes({
  lesson,
  payload,
  attributes,
  size,
}: Omit<Embedding, "site">): Embedding["attributes"] {
  return lesson ? [["lesson", lesson], ...attributes] : [...attributes, ...size, ["scenario", payload]];
}

/**
 * The script is the classic one, which defines the element before the page is first drawn. Without the <div>,
 * Markdown would put the tag in a paragraph. On a line of its own, the fallback would become one in MDX.
 */
export function htmlSnippet(embedding: Embedding): string {
  const written = elementAttributes(embedding).map(([name, value]) =>
    value ? `${name}="${value.replace(/[^\w .-]/g, asText)}"` : name,
  );
  return `<script src="${embedding.site}noisebox.classic.js"></script>
<div><noise-box ${written.join(" ")}>${nameOf(embedding)} (this figure has not loaded)</noise-box></div>`;
}

export function iframeSnippet(embedding: Embedding, height: number): string {
  const { site, attributes } = embedding;
  const options = attributes.map(
    ([name, value]) => `&amp;${name}${value && `=${encodeURIComponent(value)}`}`,
  );
  // MDX refuses a style attribute, and CommonMark wants the whole tag on one line.
  return `<iframe title="${nameOf(embedding)}" width="100%" height="${height}" frameBorder="0" loading="lazy" src="${site}embed.html${fragmentOf(embedding)}${options.join("")}"></iframe>`;
}

export function mediaWikiSnippet(embedding: Embedding): string {
  const link = linkOf(embedding);
  // The words after the title keep a title such as "left" from being read as an image option.
  return `[[File:${embedding.picture}|frame|center|${nameOf(embedding)} ([${link} play with it in noisebox])]]`;
}

export function markdownSnippet(embedding: Embedding): string {
  return `[![${nameOf(embedding)}](${encodeURI(embedding.picture)})](${linkOf(embedding)})`;
}
