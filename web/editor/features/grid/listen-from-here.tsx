// "Listen from here": the audio is what the grid brings to one listener, or to the probe.

import { signal } from "@preact/signals";
import { Arrivals } from "../../../audio/arrivals.ts";
import { audioOf, type Ear, newAudioContext } from "../../../audio/output.ts";
import { INK, PAPER } from "../../../render/palette.ts";
import { Probe } from "../../../sim/probe.ts";
import type { Point } from "../../../sim/types.ts";
import { Icon } from "../../../ui/icon.tsx";
import { perEditor, type Stores, useStores } from "../../state/stores.ts";
import { probeOf } from "./probe-tool.ts";

/** A thing's number, or the probe. */
type Place = number | Probe;

const HEADPHONES = "M4 15v-3a8 8 0 0 1 16 0v3M4 15h3v5H5a1 1 0 0 1-1-1zM20 15h-3v5h2a1 1 0 0 0 1-1z";

/** Where the audio is heard from, if that has been chosen. */
const placeOf = perEditor((stores) => {
  const { stage, playback } = stores;
  const place = signal<Place>();
  place.subscribe((chosen) => {
    audioOf(stage).ear.value = chosen === undefined ? undefined : earAt(stores, chosen);
    stage.redraw();
  });
  const stop = () => {
    place.value = undefined;
  };
  playback.on("opened", stop);
  audioOf(stage).context.subscribe((context) => context || stop());
  probeOf(stores).subscribe((probe) => {
    if (place.peek() instanceof Probe) place.value = probe;
  });
  stage.overlays.add(({ pen, world, pane }) => {
    const at = place.value instanceof Probe ? place.value.at : world.thing(place.value)?.at;
    if (!at || pane) return;
    const badge: Point = [at[0] + 20 + 12 * pen.px, at[1]];
    pen.circle(badge, 10 * pen.px).fill(INK);
    pen.inPixels(badge, (ctx) => {
      ctx.transform(0.6, 0, 0, 0.6, -7.2, -7.5);
      Object.assign(ctx, { strokeStyle: pen.colour(PAPER), lineWidth: 2.4 });
      ctx.stroke(new Path2D(HEADPHONES));
    });
  });
  return place;
});

function earAt({ stage, playback, doc }: Stores, place: Place): Ear {
  const arrivals = new Arrivals();
  let lastStep = -1;
  return () => {
    const { step: stepTime, loss } = playback.about.grid;
    const step = Math.floor(playback.now / stepTime + 1e-6);
    const { world } = stage.panes[0];
    const thing = place instanceof Probe ? undefined : world.thing(place);
    const at = place instanceof Probe ? place.at : thing?.at;
    const reading =
      at && playback.playing && step !== lastStep && playback.readGrid(() => doc.analysis.probe(at));
    if (!reading) return [];
    lastStep = step;
    const from = thing && world.listeners.get(thing.id)?.from;
    const pan = from == null ? undefined : Math.cos((from * Math.PI) / 180) / 2;
    return arrivals.of(reading, {
      time: playback.now,
      lossPerSecond: loss / stepTime,
      ears: thing?.ears ?? "normal",
      pan,
    });
  };
}

export function ListenButton({ ear }: { ear: Place }) {
  const stores = useStores();
  const place = placeOf(stores);
  function toggle(): void {
    const { context } = audioOf(stores.stage);
    if (place.value === ear) context.value = undefined;
    else {
      context.value ??= newAudioContext();
      place.value = ear;
      stores.playback.setPlaying(true);
    }
  }
  return (
    <button
      type="button"
      class="listen"
      aria-pressed={place.value === ear}
      title="Hear what reaches this place: later, quieter, muffled and with its echoes"
      onClick={() => stores.notices.attempt(toggle)}
    >
      <Icon path={HEADPHONES} />
      Listen from here
    </button>
  );
}
