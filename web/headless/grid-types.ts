// The types of `noisebox/grid`. All of them are public.

/** A tile's column and row. Rows count down the screen. */
export type Place = readonly [column: number, row: number];

/** The percentages of a sound that a wall reflects and passes. Together they are at most 100. */
export interface Wall {
  reflection?: number;
  transmission?: number;
}

/** A kind of tile. With nothing but a symbol it is open floor. */
export interface Tile {
  /** One character. */
  symbol: string;
  solid?: Wall;
  /** Whether it is a shut door. To open it, set its place to a floor. */
  door?: boolean;
  /** Thin walls on its left, right, bottom and top sides. */
  sides?: [Wall | null, Wall | null, Wall | null, Wall | null];
  /** In percent. */
  dampening?: number;
  amplification?: number;
  /** The volume of the sound named `footstep` here, if not its own. */
  step_volume?: number;
}

export interface Listener {
  at: Place;
  /** The lowest level that it notices. Default: 3. */
  hearing?: number;
  /** The percentage that its ear protection takes away. */
  protection?: number;
}

/** The grid uses a guard's place and ears. The rest is for your game. */
export interface Guard extends Listener {
  name?: string;
  /** Degrees anticlockwise from the right. */
  facing?: number;
  /** The places that it walks to in turn, before it returns to `at`. */
  patrol?: Place[];
  /** In tiles a second. */
  speed?: number;
  reaction?: "ignore" | "turn" | "look";
  /** Seconds. */
  calms_after?: number;
}

/** A body or an item that dampens or amplifies its tile, in percent. */
export interface GridObject {
  at: Place;
  dampening?: number;
  amplification?: number;
}

/** What the sandbox exports for a game. Only the version and the rows are needed. */
export interface Level {
  noisebox_grid: 1;
  /** One character for each tile. */
  rows: string[];
  /** By default `.` is floor, `#` is stone and `+` is a wooden door. */
  tiles?: Tile[];
  /** The place of the first character of the first row. Default: 0, 0. */
  origin?: Place;
  /** The levels that a sound loses each step, unless it has a reach of its own. Default: 1. */
  loss?: number;
  /** Default: 10. */
  steps_per_second?: number;
  /** Default: true. */
  echo?: boolean;
  /** Whether a diagonal step loses more. Default: false. */
  round?: boolean;
  sounds?: { name: string; volume: number; reach: number }[];
  guards?: Guard[];
  player?: Place;
  /** Sounds on a timer, in seconds, for your game to make. */
  emitters?: { at: Place; sound?: string; volume: number; start: number; every: number }[];
  objects?: GridObject[];
  /** Ways that are narrower than a tile, and the percentage that each passes. */
  vents?: { from: Place; to: Place; share: number }[];
}

/** The name of one of the level's sounds, a volume from 0 to 20, or a volume that fades to nothing over some tiles. */
export type Sound = string | number | { volume: number; reach: number };

/** What one sound comes to at one listener. */
export interface Arrival<Who extends Listener = Listener> {
  listener: Who;
  /** The loudest that its tile gets, with echoes, from 0 to 20. */
  level: number;
  /** The level less what the listener needs. From 0 up, it hears. */
  margin: number;
  hears: boolean;
  /** Seconds until it notices, if it does. */
  delay: number | undefined;
  /** Where the level comes from, in whole degrees anticlockwise from the right: 90 is up the screen. Nothing in silence. */
  direction: number | undefined;
}

/** A level with sound on it. A refusal is an Error that names the cause. */
export interface Grid {
  /** As it was loaded. */
  readonly level: Level;
  readonly columns: number;
  readonly rows: number;
  /** How often to call `step`. */
  readonly stepsPerSecond: number;
  readonly isSilent: boolean;
  /** What is at a place now. Nothing outside the level. */
  tileAt(at: Place): { symbol: string; isSolid: boolean; isDoor: boolean } | undefined;
  /** Changes a place to one of the level's kinds of tile, also while sounds are live. */
  setTile(at: Place, symbol: string): void;
  /** Replaces the bodies and items that dampen or amplify, which start as the level's own. */
  setObjects(objects: readonly GridObject[]): void;
  /** Plays one sound to its end at once, and tells what each of the level's guards gets. Live sounds are not disturbed. */
  hear(at: Place, sound: Sound): Arrival<Guard>[];
  /** The same for listeners of your own, such as guards that have moved. */
  hear<Who extends Listener>(at: Place, sound: Sound, listeners: readonly Who[]): Arrival<Who>[];
  /** Starts a sound that `step` moves on. */
  emit(at: Place, sound: Sound): void;
  /** Moves every sound on by one tile. */
  step(): void;
  /** A tile's level now, from 0 to 20. */
  levelAt(at: Place): number;
  /** Every tile's level now, row by row from the top. */
  levels(): Float32Array;
}
