// Light or dark: from the element's attribute, or else from the page around it.

import { choiceOf } from "../figure/attributes.ts";
import type { Theme } from "../render/palette.ts";
import { newSurface } from "../render/pen.ts";

/** Pale text means a dark page, however the page sets its theme. */
function themeAround(host: HTMLElement): Theme {
  // A canvas reads every notation that a computed colour can have.
  const ctx = newSurface();
  ctx.fillStyle = getComputedStyle(host).color;
  ctx.fillRect(0, 0, 1, 1);
  const [red, green, blue] = ctx.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "dark" : "light";
}

/** Calls `show` now and after each change, until `signal` aborts. Returns a function that checks again. */
export function followTheme(
  host: HTMLElement,
  signal: AbortSignal,
  show: (theme: Theme) => void,
): () => void {
  const look = () => {
    const asked = choiceOf(host, "theme", ["auto", "light", "dark"]);
    show(asked === "auto" ? themeAround(host) : asked);
  };
  look();
  // Docs themes switch by an attribute on any element round the figure, or by loading a style sheet, and some fade.
  const switches = new MutationObserver(look);
  for (let node: Node | null = host.parentNode; node; node = node.parentNode ?? (node as ShadowRoot).host)
    switches.observe(node, { attributes: true });
  signal.addEventListener("abort", () => switches.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", look, { signal });
  document.head.addEventListener("load", look, { signal, capture: true });
  const faded = ({ target, propertyName }: TransitionEvent) =>
    propertyName === "color" && (target as Node).contains(host) && look();
  document.addEventListener("transitionend", faded, { signal });
  return look;
}
