// Which panel and dialog are open, and what is being waited for.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Playback } from "../../sim/playback.ts";

export class LayoutStore {
  /** The side panel in view, by its id. */
  readonly panel = signal("inspect");
  readonly dialog = signal<ComponentType>();
  /** Words for what is being waited for, such as a file. */
  readonly waiting = signal<string>();

  constructor(playback: Playback) {
    playback.on("opened", () => this.closeDialog());
  }

  showPanel(id: string): void {
    this.panel.value = id;
  }

  openDialog(dialog: ComponentType): void {
    this.dialog.value = dialog;
  }

  closeDialog(): void {
    this.dialog.value = undefined;
  }
}
