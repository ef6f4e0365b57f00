// Playing a demo: its maps in turn, with the view following the player.

import { signal } from "@preact/signals";
import type { Playtest } from "../../../sim/files-module.ts";
import { TIC } from "../../../sim/playback.ts";
import type { Point } from "../../../sim/types.ts";
import { perEditor, type Stores } from "../../state/stores.ts";
import type { OpenedFile } from "./file-contents.ts";
import { readSource, sourceOf } from "./source.ts";

/** How much is shown around the player at the start, in map units. */
const SURROUNDINGS = 600;

/** A demo that was read, and which of its maps is shown. */
export interface OpenDemo {
  name: string;
  file: OpenedFile;
  playtest: Playtest;
  part: number;
}

class DemoStore {
  /** A scenario from a link or from storage has its own map's commands, but none of this. */
  readonly current = signal<OpenDemo>();
  readonly isFollowing = signal(true);
  /** Where the camera was last put, to tell when the user has moved it. */
  #left: { centre: Point; scale: number } | undefined;

  constructor(readonly stores: Stores) {
    const { playback } = stores;
    playback.on("opened", () => this.#opened());
    playback.on("moved", () => this.#follow());
    playback.on("happened", (events) => {
      const end = events.find(({ kind }) => kind === "demo-ended");
      // An earlier end is the user taking over. Another scenario cannot be opened within a frame.
      if (end && end.time >= playback.about.demo_end - TIC / 2 && !playback.loop)
        setTimeout(() => this.#ended());
    });
    this.#opened();
  }

  follow(on: boolean): void {
    this.isFollowing.value = on;
    this.#left = undefined;
    this.#follow();
  }

  #player(): Point | undefined {
    const { world } = this.stores.stage.panes[0];
    world.refresh();
    return world.things.find(({ glyph }) => glyph === "player")?.at;
  }

  #opened(): void {
    const { playback, stage } = this.stores;
    this.current.value = undefined;
    const at = playback.about.demo_end && !playback.about.view.area && this.#player();
    if (!at) return;
    const corner = (by: number): Point => [at[0] + by, at[1] + by];
    stage.show([corner(-SURROUNDINGS), corner(SURROUNDINGS)], 0);
    this.follow(true);
  }

  #follow(): void {
    const { playback, stage } = this.stores;
    const { camera } = stage;
    if (!playback.about.demo_end || !this.isFollowing.peek()) return;
    // A zoom moves the centre too, but only a pan asks to look elsewhere.
    if (this.#left?.scale === camera.scale && `${this.#left.centre}` !== `${camera.centre}`) {
      this.isFollowing.value = false;
      return;
    }
    const at = this.#player();
    if (!at) return;
    camera.centre = [...at];
    // Before the first layout there is no scale to keep.
    if (stage.size.width) camera.release();
    this.#left = stage.size.width ? { centre: camera.centre, scale: camera.scale } : undefined;
    stage.redraw();
  }

  #ended(): void {
    const { playback, notices } = this.stores;
    const demo = this.current.value;
    if (!playback.playing) return;
    if (demo && demo.part + 1 < demo.playtest.maps().length)
      return void notices.attempt(() => showPart(this.stores, { ...demo, part: demo.part + 1 }));
    playback.setPlaying(false);
    notices.say({ text: "The demo has ended. Play on, or go back and take over from any moment." });
  }
}

export const demoOf = perEditor((stores) => new DemoStore(stores));

export function playDemo(stores: Stores, file: OpenedFile, name: string, bytes: Uint8Array): void {
  showPart(stores, { name, file, playtest: file.maps.play(bytes), part: 0 });
  stores.layout.showPanel("inspect");
}

export function showPart(stores: Stores, demo: OpenDemo): void {
  const { playback, doc } = stores;
  const { name, file, playtest, part } = demo;
  const [store, map] = [demoOf(stores), playtest.maps()[part]];
  playback.openWith(() => doc.editor.open_demo(playtest.scenario(part), `${name} on ${map}`));
  playback.setPlaying(true);
  // The map may be the IWAD's.
  if (file.maps.maps().some((each) => each.name === map))
    sourceOf(stores).attach(readSource(file, map, playback.about.rules).source);
  store.current.value = demo;
}
