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

  /** Whether the user has asked for the games' controls in a scenario that has only sound. */
  readonly asksForGames = signal(false);

  constructor(readonly playback: Playback) {
    playback.on("opened", () => {
      this.closeDialog();
      this.asksForGames.value = false;
      if (["level", "sounds"].includes(this.panel.value) && !playback.about.has_tiles)
        this.showPanel("inspect");
    });
  }

  get showsGames(): boolean {
    return this.playback.about.uses_a_game || this.asksForGames.value;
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
