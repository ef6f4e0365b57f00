// embed.html: one figure, with the fragment's parameters as its attributes.

import "./noise-box.ts";

/** Not `src` or `sandbox`: whoever writes a link must not choose what this site fetches or links to. */
const OPTIONS = [
  "lesson",
  "rules",
  "compare",
  "layers",
  "controls",
  "tools",
  "autoplay",
  "loop",
  "theme",
  "caption",
  "step",
];

function show(): void {
  const figure = document.createElement("noise-box");
  for (const [key, value] of new URLSearchParams(location.hash.slice(1))) {
    const name = key.toLowerCase();
    // The wasm link reader repairs what a forum did to a payload.
    if (/^s($|=)/.test(name)) figure.setAttribute("scenario", location.hash);
    else if (OPTIONS.includes(name) && !(name === "controls" && /editor/i.test(value)))
      figure.setAttribute(name, value);
  }
  document.body.replaceChildren(figure);
}

addEventListener("hashchange", show);
show();
