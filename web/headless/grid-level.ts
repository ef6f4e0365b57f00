// Checks a level and hands it to wasm, which would turn a wrong value into some whole number without a word.

import type { LevelBuilder } from "../sim/grid-module.ts";
import type { Level, Place, Wall } from "./grid-types.ts";

export function whole(value: number, what: string, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${what} must be a whole number from ${least} to ${most}, not ${value}.`);
}

export function place(at: Place): [number, number] {
  if (!Array.isArray(at)) throw new TypeError("A place is a list: [column, row].");
  return [whole(at[0], "A column", -1e9, 1e9), whole(at[1], "A row", -1e9, 1e9)];
}

export function symbolOf(symbol: string): string {
  if (typeof symbol === "string" && [...symbol].length === 1) return symbol;
  throw new TypeError("A tile's symbol is one character.");
}

/** `rest` is what is left of a record once its known fields are taken. */
function refuseUnknown(rest: object, what: string): void {
  const [name] = Object.keys(rest);
  if (name) throw new TypeError(`${what} has no field "${name}".`);
}

function shares(wall: Wall | null | undefined): number[] {
  if (!wall) return [-1, -1];
  const { reflection = 0, transmission = 0, ...rest } = wall;
  refuseUnknown(rest, "A wall");
  return [whole(reflection, "Reflection", 0, 100), whole(transmission, "Transmission", 0, 100)];
}

export function buildLevel(level: Level, Builder: typeof LevelBuilder): LevelBuilder {
  if (level?.noisebox_grid !== 1)
    throw new TypeError(
      'This is not a level for this noisebox: that has "noisebox_grid": 1, and comes from Export for a game.',
    );
  const {
    noisebox_grid,
    loss,
    steps_per_second: steps,
    echo,
    round,
    origin = [0, 0],
    rows,
    tiles,
    sounds = [],
    vents = [],
    guards,
    player,
    emitters,
    objects,
    ...rest
  } = level;
  refuseUnknown(rest, "A level");
  if (!Array.isArray(rows) || rows.some((row) => typeof row !== "string"))
    throw new TypeError("A level's rows are a list of strings.");
  const built = new Builder(
    noisebox_grid,
    loss,
    steps && whole(steps, "steps_per_second", 1, 65535),
    echo,
    round,
    Boolean(tiles),
  );
  built.set_origin(...place(origin));
  for (const row of rows) built.add_row(row);
  for (const {
    symbol,
    solid,
    sides = [],
    door = false,
    dampening = 0,
    amplification = 0,
    step_volume,
    ...rest
  } of tiles ?? []) {
    refuseUnknown(rest, "A tile");
    built.add_tile(
      symbolOf(symbol),
      Int32Array.from([solid, ...sides].flatMap(shares)),
      door,
      whole(dampening, "Dampening", 0, 100),
      whole(amplification, "Amplification", 0, 65535),
      step_volume && whole(step_volume, "step_volume", 0, 20),
    );
  }
  for (const { name, volume, reach } of sounds)
    built.add_sound(String(name), whole(volume, "A volume", 0, 20), whole(reach, "A reach", 1, 65535));
  for (const { from, to, share } of vents)
    built.add_vent(...place(from), ...place(to), whole(share, "A share", 0, 100));
  return built;
}
