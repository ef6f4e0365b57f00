// Finds the scenario that an element names, and opens it with the element's changes.

import { loadLesson } from "../lessons/index.ts";
import type { Stage } from "../render/stage.ts";
import { isCrash, messageOf } from "../sim/errors.ts";
import type { RuleSet, Scenario, Simulation } from "../sim/types.ts";
import { layersOf, loopOf, variantOf, wordOf } from "./attributes.ts";

/** Seconds that a loop runs on after the script's last action, unless it is given a length. */
const LOOP_TAIL = 5;

async function fetchText(src: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(src, { signal }).catch(() => {
    throw new Error(`The file ${src} could not be fetched. On another site, it must be served with CORS.`);
  });
  if (!response.ok)
    throw new Error(`The file ${src} could not be fetched: the answer was ${response.status}.`);
  return response.text();
}

async function childText(host: HTMLElement): Promise<string> {
  // A classic script in the head meets the element before its children are parsed.
  if (document.readyState === "loading")
    await new Promise((parsed) => document.addEventListener("readystatechange", parsed, { once: true }));
  const child = host.querySelector('script[type="application/json"]');
  const text = (child ?? host).textContent;
  if (child || text.trim().startsWith("{")) return text;
  throw new Error("It has no scenario. Give it a src, lesson or scenario attribute, or a JSON child.");
}

export async function findScenario(host: HTMLElement, signal: AbortSignal): Promise<string> {
  const [src, lesson, scenario] = ["src", "lesson", "scenario"].map((name) => host.getAttribute(name));
  if (src) return fetchText(src, signal);
  return lesson ? loadLesson(lesson) : scenario || childText(host);
}

/** A scenario or a link that the simulation has accepted, as plain data. */
function plainScenario(simulation: Simulation, text: string): Scenario {
  return JSON.parse(new TextDecoder().decode(simulation.plain_json(text)));
}

/** Opens the scenario, with the element's attributes applied. */
export function openWithAttributes({ playback, view }: Stage, host: Element, text: string): void {
  // Open it unchanged first, so that an error gives its place in the author's own text.
  playback.open(text);
  const [rules, compare] = [wordOf(host, "rules"), wordOf(host, "compare")];
  if (rules || compare) {
    const scenario = plainScenario(playback.simulation, text);
    if (rules) scenario.rules = rules as RuleSet;
    if (compare) scenario.view = { ...scenario.view, compare: variantOf(compare) };
    try {
      playback.open(JSON.stringify(scenario));
    } catch (error) {
      if (isCrash(error)) throw error;
      const cause = messageOf(error).replace(/^Line .*?: /, "");
      const asked = [rules && `rules="${rules}"`, compare && `compare="${compare}"`].filter(Boolean);
      throw new Error(`With ${asked.join(" and ")}: ${cause}`);
    }
  }
  view.layers.value = layersOf(host) ?? view.layers.value;
  playback.setLoop(loopOf(host, playback.loop || playback.about.script_end + LOOP_TAIL) ?? playback.loop);
}
