// The tool in hand.

import { signal } from "@preact/signals";
import type { Stage } from "../../render/stage.ts";
import type { Tool } from "../../ui/tool.ts";
import type { NoticeStore } from "./notices.ts";

export class ToolStore<Context> {
  readonly #current;

  /** `context` gives what a tool starts with. */
  constructor(
    readonly offered: Tool<Context>[],
    readonly stage: Stage,
    readonly notices: NoticeStore,
    readonly context: () => Context,
  ) {
    this.#current = signal(offered[0]);
    // A gesture that is under way belongs to the scenario that has gone.
    stage.playback.on("opened", () => this.use(this.current));
  }

  get current(): Tool<Context> {
    return this.#current.value;
  }

  /** A tool of another feature is named by its id. */
  use(wanted: Tool<Context> | string): void {
    const tool = typeof wanted === "string" ? this.offered.find(({ id }) => id === wanted) : wanted;
    if (!tool) throw new Error(`There is no tool named ${wanted}.`);
    this.putDown();
    this.#current.value = tool;
    const gesture = tool.start(this.context());
    // An action is refused if the script is full, or the place is beyond any map.
    this.stage.gesture = { ...gesture, up: (pointer) => this.notices.attempt(() => gesture.up?.(pointer)) };
    this.stage.element.style.setProperty("--cursor", tool.cursor ?? "crosshair");
  }

  /** Makes the tool let go of the page's events. */
  putDown(): void {
    this.stage.cancel();
    this.notices.attempt(() => this.stage.gesture?.dispose?.());
  }
}
