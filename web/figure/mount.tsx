// Makes a figure from an element's attributes.

import type { Mounted } from "../ui/mounted.ts";
import { choiceOf, isSet, wordsOf } from "./attributes.ts";
import styles from "./figure.css?inline";
import { Figure } from "./figure.tsx";
import { findScenario, openAsAsked } from "./source.ts";
import { createKit } from "./toolset.ts";

export async function mountFigure(
  host: HTMLElement,
  given: string | undefined,
  signal: AbortSignal,
): Promise<Mounted> {
  const controls = choiceOf(host, "controls", ["full", "minimal", "none", "editor"]);
  const tools = new Set(wordsOf(host, "tools") ?? (controls === "full" ? ["noise", "fire"] : []));
  const [text, kit] = await Promise.all([given ?? findScenario(host, signal), createKit([...tools])]);
  const { stage } = kit.context;
  try {
    stage.guest = true;
    stage.sleep(true);
    stage.element.style.setProperty("--touch", "pan-y");
    openAsAsked(stage.player, host, text);
    stage.player.setPlaying(
      isSet(host, "autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches,
    );
    return {
      stage,
      styles: [styles],
      view: <Figure host={host} kit={kit} controls={controls} />,
    };
  } catch (error) {
    stage.dispose();
    throw error;
  }
}
