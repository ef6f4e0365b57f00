// The <noise-box> element.

import { render } from "preact";
import { messageOf } from "../core/errors.ts";
import base from "../ui/base.css?inline";
import stageStyles from "../ui/stage.css?inline";
import { adoptStyles } from "../ui/styles.ts";

export class NoiseBox extends HTMLElement {
  async connectedCallback(): Promise<void> {
    const shadow = this.attachShadow({ mode: "open" });
    const root = Object.assign(document.createElement("div"), { className: "root" });
    shadow.append(root);
    try {
      const { stage, styles, view } = await (await import("../editor/mount.tsx")).mountEditor();
      const dark = matchMedia("(prefers-color-scheme: dark)");
      dark.onchange = () => {
        root.dataset.theme = stage.theme = dark.matches ? "dark" : "light";
        stage.redraw();
      };
      dark.dispatchEvent(new Event("change"));
      adoptStyles(shadow, base, stageStyles, ...styles);
      render(view, root);
      // For this project's own tests. It is no part of the element's interface.
      Object.assign(this, { [Symbol.for("noisebox.stage")]: stage });
    } catch (error) {
      root.textContent = messageOf(error);
      throw error;
    }
  }
}

customElements.define("noise-box", NoiseBox);
