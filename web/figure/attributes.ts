// Reads the element's attributes. A mistake in one is an error that names it.

import type { Layer, RuleSet, Variant } from "../sim/types.ts";

const LAYERS: Layer[] = ["sound", "alert", "forces", "names", "pickups", "squares", "visits", "side"];

/** The comparisons that are not with another rule set. */
const VARIANTS: Record<string, Variant> = {
  flood: { wake_by: "flood" },
  grid: { wake_by: "grid" },
  repaired: { refuse_missiles: true },
};

export function refusal(name: string, word: string, choices: readonly string[]): Error {
  return new Error(`The ${name} attribute has "${word}", which is not one of: ${choices.join(", ")}.`);
}

export function wordOf(host: Element, name: string): string | undefined {
  return host.getAttribute(name)?.trim().toLowerCase();
}

/** Words between spaces or commas. "none" is the empty list. */
export function wordsOf(host: Element, name: string): string[] | undefined {
  return wordOf(host, name)
    ?.split(/[\s,]+/)
    .filter((word) => word && word !== "none");
}

/** The first choice is the default. */
export function choiceOf<const Choice extends string>(
  host: Element,
  name: string,
  choices: Choice[],
): Choice {
  const word = (wordOf(host, name) || choices[0]) as Choice;
  if (!choices.includes(word)) throw refusal(name, word, choices);
  return word;
}

export function layersOf(host: Element): Layer[] | undefined {
  const layers = wordsOf(host, "layers") as Layer[] | undefined;
  const unknown = layers?.find((layer) => !LAYERS.includes(layer));
  if (unknown) throw refusal("layers", unknown, LAYERS);
  return layers;
}

export function variantOf(word: string): Variant | undefined {
  if (word === "none") return undefined;
  return Object.hasOwn(VARIANTS, word) ? VARIANTS[word] : { rules: word as RuleSet };
}

/** Seconds after which to start again. `usual` is for the attribute without a value. */
export function loopOf(host: Element, usual: number): number | undefined {
  const word = wordOf(host, "loop");
  if (word === undefined) return undefined;
  // Frameworks write a bare attribute as "true", and XHTML as its own name.
  if (["", "true", "loop"].includes(word)) return usual;
  const seconds = word === "false" ? 0 : Number(word);
  if (seconds >= 0 && seconds <= 86_400) return seconds;
  throw new Error(`The loop attribute has "${word}", which is not a number of seconds within a day.`);
}

/** The step that the figure should be on, if it says. */
export function stepOf(host: Element, count: number): number | undefined {
  const word = wordOf(host, "step");
  if (!word) return undefined;
  if (/^\d+$/.test(word) && Number(word) <= count) return Number(word);
  throw new Error(`The step attribute has "${word}", which is not a number from 0 to ${count}.`);
}

export function isSet(host: Element, name: string): boolean {
  return (wordOf(host, name) ?? "false") !== "false";
}
