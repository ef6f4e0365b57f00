// Makes a figure from an element's attributes.

import { signal } from "@preact/signals";
import type { Mounted } from "../ui/mounted.ts";
import { choiceOf, isSet, wordsOf } from "./attributes.ts";
import styles from "./figure.css?inline";
import { Figure, liveAttributesOf } from "./figure.tsx";
import { findScenario, openWithAttributes } from "./source.ts";
import { createToolset, type EditingToolsetLoader } from "./toolset.ts";

export async function mountFigure(
  host: HTMLElement,
  given: string | undefined,
  abort: AbortSignal,
  loadEditing: EditingToolsetLoader,
): Promise<Mounted> {
  const controls = choiceOf(host, "controls", ["full", "minimal", "none", "editor"]);
  const tools = new Set(wordsOf(host, "tools") ?? (controls === "full" ? ["noise", "fire"] : []));
  const [text, toolset] = await Promise.all([
    given ?? findScenario(host, abort),
    createToolset([...tools], loadEditing),
  ]);
  const { stage } = toolset.context;
  try {
    stage.isEmbedded = true;
    stage.sleep(true);
    stage.element.style.setProperty("--touch", "pan-y");
    openWithAttributes(stage, host, text);
    stage.playback.setPlaying(
      isSet(host, "autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches,
    );
    const attributes = signal(liveAttributesOf(host));
    return {
      stage,
      styles: [styles],
      view: <Figure host={host} attributes={attributes} toolset={toolset} controls={controls} />,
      update() {
        attributes.value = liveAttributesOf(host);
      },
    };
  } catch (error) {
    stage.dispose();
    throw error;
  }
}
