// A figure's keys. They arrive only while it has the focus, and the page's own shortcuts never see them.

import { handleStageKey, isTyping } from "../ui/stage-keys.ts";
import type { PlayContext, Tool } from "../ui/tool.ts";
import type { Toolset } from "./toolset.ts";

/** Returns the function that stops listening. */
export function captureKeys(
  figure: HTMLElement,
  toolset: Toolset,
  take: (tool: Tool<PlayContext>) => void,
  letGoOfKeys: () => void,
): () => void {
  const { stage } = toolset.context;

  /** The keys are the page's again. */
  function handBack(): false {
    figure.querySelector<HTMLElement>(":focus")?.blur();
    return false;
  }

  function handle(event: KeyboardEvent, plain: boolean): boolean {
    if (event.type === "keyup") return stage.gesture?.key?.(event) ?? false;
    if (event.type !== "keydown" || isTyping(event)) return false;
    if (plain && stage.gesture?.key?.(event)) return true;
    if (event.key === "Escape" && stage.cancel()) return true;
    if (event.key === "Escape") return handBack();
    const chord = (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase();
    const tool = plain && toolset.tools.find(({ key }) => key === chord);
    if (tool) take(tool);
    return Boolean(tool || toolset.key?.(event) || handleStageKey(stage, event));
  }

  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    const listener = (event: KeyboardEvent) =>
      stage.playback.guard(() => {
        const plain = !(event.ctrlKey || event.metaKey || event.altKey);
        if (handle(event, plain)) event.preventDefault();
        // Tab and Escape are how a page moves the focus on, and closes whatever the figure is in.
        if (event.defaultPrevented || (plain && !["Tab", "Escape"].includes(event.key)))
          event.stopPropagation();
      });
    figure.addEventListener(type, listener, { signal });
  }
  // The keyup of a key that is held now will go elsewhere, so the tool releases it.
  const letGo = ({ relatedTarget }: FocusEvent) => {
    if (stage.gesture?.key && !figure.contains(relatedTarget as Node)) stage.playback.guard(letGoOfKeys);
  };
  figure.addEventListener("focusout", letGo, { signal });
  const watcher = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || handBack());
  watcher.observe(figure);
  return () => {
    listening.abort();
    watcher.disconnect();
  };
}
