// Makes a figure from an element's attributes.

import { signal } from "@preact/signals";
import { type FigureSize, sizeOf } from "../render/figure-size.ts";
import type { Mounted } from "../ui/mounted.ts";
import { choiceOf, isSet, layersOf, stepOf, wordsOf } from "./attributes.ts";
import styles from "./figure.css?inline";
import { Figure, liveAttributesOf } from "./figure.tsx";
import { keepOriginal } from "./original.ts";
import { findScenario, openWithAttributes } from "./source.ts";
import { createToolset, type EditingToolsetLoader } from "./toolset.ts";

/** The room that the element takes up in its page. */
export interface Room {
  /** Tells it the scenario's size, in case it could not know. */
  learn(size: FigureSize): void;
  setExtraHeight(pixels: number): void;
}

export async function mountFigure(
  host: HTMLElement,
  given: string | undefined,
  abort: AbortSignal,
  room: Room,
  loadEditing: EditingToolsetLoader,
): Promise<Mounted> {
  const controls = choiceOf(host, "controls", ["full", "minimal", "none", "editor"]);
  const tools = new Set(wordsOf(host, "tools") ?? (controls === "full" ? ["noise", "fire"] : []));
  const [text, toolset] = await Promise.all([
    given ?? findScenario(host, abort),
    createToolset([...tools], loadEditing),
  ]);
  const { stage } = toolset.context;
  const { playback, story } = stage;
  try {
    abort.throwIfAborted();
    stage.isEmbedded = true;
    stage.sleep(true);
    stage.element.style.setProperty("--touch", "pan-y");
    const open = () => openWithAttributes(stage, host, text);
    open();
    room.learn(sizeOf(stage.panes[0], playback.about.view.area ?? undefined));
    const original = keepOriginal(stage, open);
    toolset.onEdit?.(original.noteChange);

    const plays = isSet(host, "autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const asked = stepOf(host, story.count);
    // Without a caption of its own, a scenario has nothing to say before its first step.
    const first = asked ?? (story.count && !playback.about.caption ? 1 : 0);
    if (first) story.show(first, !plays);
    else playback.setPlaying(plays);
    // A figure that went into its steps by itself would be stuck at the first, with no button to go on.
    if (first && !asked && controls === "none") story.waits = false;

    const attributes = signal(liveAttributesOf(host));
    const props = { host, attributes, toolset, controls, original, onExtraHeight: room.setExtraHeight };
    return {
      stage,
      styles: [styles],
      view: <Figure {...props} />,
      update(attribute) {
        attributes.value = liveAttributesOf(host);
        if (attribute === "layers") stage.view.layers.value = layersOf(host) ?? playback.about.view.layers;
        if (attribute === "step") story.show(stepOf(host, story.count) ?? 0);
      },
    };
  } catch (error) {
    stage.dispose();
    throw error;
  }
}
