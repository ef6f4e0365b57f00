// The manual's own script: its search box, and closing Contents on a phone.

import MiniSearch from "minisearch";

interface Section {
  /** Its address. */
  id: string;
  page: string;
  heading: string;
  text: string;
}

const MOST_RESULTS = 8;
/** Characters of a result's text that are shown before the first word found, and in all. */
const EXCERPT = { before: 40, length: 140 };

const contents = document.querySelector("#contents") as HTMLElement;
const form = document.querySelector("form[role=search]") as HTMLFormElement;
const field = form.querySelector("input") as HTMLInputElement;
const results = form.querySelector("ol") as HTMLOListElement;
const status = form.querySelector("[role=status]") as HTMLElement;

async function sectionsOf({ href, textContent: page }: HTMLAnchorElement): Promise<Section[]> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`${href} answered ${response.status}`);
  const main = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  const sections: Section[] = [];
  for (const { localName, id, textContent } of main?.children ?? []) {
    if (/^h\d$/.test(localName)) sections.push({ id: `${href}#${id}`, page, heading: textContent, text: "" });
    else if (sections.length) sections[sections.length - 1].text += ` ${textContent.replace(/\s+/g, " ")}`;
  }
  return sections;
}

/** The pages are few and small, so they are their own index. */
async function readManual(): Promise<MiniSearch<Section>> {
  const pages = contents.querySelectorAll<HTMLAnchorElement>(":scope > ul > li > a");
  const index = new MiniSearch<Section>({
    fields: ["heading", "text"],
    storeFields: ["page", "heading", "text"],
  });
  index.addAll((await Promise.all(Array.from(pages, sectionsOf))).flat());
  return index;
}

function element(name: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function excerptOf(text: string, terms: string[]): (Node | string)[] {
  const found = terms.map((term) => [text.toLowerCase().indexOf(term), term.length]).find(([at]) => at >= 0);
  const [at, length] = found ?? [0, 0];
  const from = at > EXCERPT.before ? text.indexOf(" ", at - EXCERPT.before) + 1 : 0;
  const word = element("mark", {}, text.slice(at, at + length));
  return [from ? "…" : "", text.slice(from, at), word, text.slice(at + length, from + EXCERPT.length), "…"];
}

let reading: Promise<MiniSearch<Section>> | undefined;

async function search(): Promise<void> {
  reading ??= readManual();
  const index = await reading.catch(() => {
    reading = undefined;
  });
  const query = field.value.trim();
  const options = { prefix: true, fuzzy: 0.15, combineWith: "AND", boost: { heading: 3 } } as const;
  const found = index?.search(query, options).slice(0, MOST_RESULTS) ?? [];
  results.replaceChildren(
    ...found.map(({ id, page, heading, text, terms }) => {
      const title = element("b", {}, heading === page ? page : `${page} › ${heading}`);
      return element(
        "li",
        {},
        element("a", { href: id }, title, element("span", {}, ...excerptOf(text, terms))),
      );
    }),
  );
  const outcome = index ? `Nothing in the manual matches “${query}”.` : "The manual could not be fetched.";
  status.textContent = query && !found.length ? outcome : "";
}

function close(): void {
  results.replaceChildren();
  status.textContent = "";
}

field.addEventListener("focus", search);
field.addEventListener("input", search);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await search();
  results.querySelector("a")?.click();
});
form.addEventListener("keydown", (event) => {
  const stops: Element[] = [field, ...results.querySelectorAll("a")];
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") close();
  if (!way) return;
  event.preventDefault();
  (stops[stops.indexOf(event.target as Element) + way] as HTMLElement | undefined)?.focus();
});
document.addEventListener("click", ({ target }) => {
  if (target !== field) close();
  // A link within the page loads nothing, so Contents would stay open over the text.
  if ((target as Element).closest("#contents a")) contents.togglePopover(false);
});
