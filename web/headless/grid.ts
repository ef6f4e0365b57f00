// `noisebox/grid`: the sound grid alone, on tiles, for a game in a browser or in Node.

import { createGridModule } from "../sim/grid-module.ts";
import { buildLevel, place, symbolOf, whole } from "./grid-level.ts";
import type { Arrival, Grid, Level, Listener, Place, Sound } from "./grid-types.ts";

export type * from "./grid-types.ts";

function loudness(sound: Sound): [name: string | undefined, volume: number, reach: number] {
  if (typeof sound === "string") return [sound, 0, 0];
  if (typeof sound !== "object") return [undefined, whole(sound, "A volume", 0, 20), 0];
  return [undefined, whole(sound.volume, "A volume", 0, 20), whole(sound.reach, "A reach", 1, 65535)];
}

function ears({ at, hearing, protection = 0 }: Listener): number[] {
  return [
    ...place(at),
    hearing === undefined ? -1 : whole(hearing, "Hearing", 1, 20),
    whole(protection, "Protection", 0, 100),
  ];
}

/** Loads a level that the sandbox exported, or one of your own: an object, or its JSON. */
export async function loadGrid(source: Level | string): Promise<Grid> {
  const level: Level =
    typeof source === "string" ? JSON.parse(source.replace(/^\ufeff/, "")) : structuredClone(source);
  const { Level, Tiles } = await createGridModule();
  const tiles = new Tiles(buildLevel(level, Level));
  const [columns, rows, stepsPerSecond] = tiles.measures();

  function hear(at: Place, sound: Sound, listeners: readonly Listener[] = level.guards ?? []): Arrival[] {
    const numbers = tiles.hear(...place(at), ...loudness(sound), Int32Array.from(listeners.flatMap(ears)));
    return listeners.map((listener, index) => {
      const [peak, needs, steps, right, down] = numbers.subarray(5 * index);
      return {
        listener,
        level: peak / 1000,
        margin: needs < 0 ? -Infinity : (peak - needs) / 1000,
        hears: steps >= 0,
        delay: steps < 0 ? undefined : steps / stepsPerSecond,
        direction: peak ? (Math.round((Math.atan2(-down, right) * 180) / Math.PI) + 360) % 360 : undefined,
      };
    });
  }

  const grid: Grid = {
    level,
    columns,
    rows,
    stepsPerSecond,
    get isSilent() {
      return tiles.is_silent();
    },
    tileAt(at) {
      const [symbol, obstacle] = [tiles.symbol(...place(at)), tiles.obstacle(...at)];
      return symbol === undefined ? undefined : { symbol, isSolid: obstacle > 0, isDoor: obstacle === 1 };
    },
    setTile(at, symbol) {
      tiles.set(...place(at), symbolOf(symbol));
    },
    setObjects(objects) {
      const numbers = objects.flatMap(({ at, dampening = 0, amplification = 0 }) => [
        ...place(at),
        whole(dampening, "Dampening", 0, 100),
        whole(amplification, "Amplification", 0, 65535),
      ]);
      tiles.set_objects(Int32Array.from(numbers));
    },
    hear,
    emit: (at, sound) => tiles.emit(...place(at), ...loudness(sound)),
    step: () => tiles.step(),
    levelAt: (at) => tiles.level_at(...place(at)),
    levels: () => tiles.levels(),
  };
  grid.setObjects(level.objects ?? []);
  return grid;
}
