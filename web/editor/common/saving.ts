// The scenario as a file or a link, with the view that the author has.

import { type Area, whole } from "../../render/camera.ts";
import type { View } from "../../sim/types.ts";
import type { Stores } from "../state/stores.ts";
import { enterTyping } from "./keyboard.ts";

/** The part of the map that is on screen, unless that is all of it. */
export function zoomedArea({ stage }: Stores): Area | undefined {
  const [low, high] = stage.camera.area(stage.size);
  const withinMap = (point: typeof low) =>
    whole(point).map((at) => Math.max(-32768, Math.min(32767, at))) as typeof low;
  const showsAll = stage.panes[0].geometry.area.every(
    ([x, y]) => x >= low[0] && x <= high[0] && y >= low[1] && y <= high[1],
  );
  const [from, to] = [withinMap(low), withinMap(high)];
  // Far off the map, or in a stage with no room, nothing of it is left.
  const isEmpty = !(from[0] < to[0] && from[1] < to[1]);
  // A view of the whole map is left out, so that it fits any other screen.
  return showsAll || isEmpty ? undefined : [from, to];
}

export function currentView(stores: Stores): View {
  const { view, playback } = stores.stage;
  // A step's close-up is not the scenario's view.
  const area = view.step?.view?.area ? playback.about.view.area : zoomedArea(stores);
  return { area, ...view.saved };
}

/** Seconds: where a link or a file should open, so that something is about to happen. */
export function openingTime({ playback, doc }: Stores): number {
  const time = doc.editor.setup().opening_time;
  return playback.loop && time >= playback.loop ? 0 : time;
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Some words as a part of a file name. */
export function slug(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join("-").slice(0, 60);
}

/** The title as a file name, without an extension. */
export function fileStem({ playback }: Stores): string {
  return slug(playback.about.title) || "scenario";
}

export function saveScenario(stores: Stores): void {
  const { playback } = stores;
  enterTyping(stores);
  const view = { ...currentView(stores), start: openingTime(stores) };
  download(`${fileStem(stores)}.json`, playback.simulation.save(view), "application/json");
}
