// The map's colours: one meaning each. They are named by their light values, and a `Pen` swaps in the dark ones.

export type Theme = "light" | "dark";

export const VOID = "#e4e6e9";
export const DOTS = "#c3c8cf";
export const WALL = "#2a3039";
export const NAME = "#47505c";
export const BARREL = "#e6d3b8";
export const INK = "#1f252d";
export const PAPER = "#fdfcf9";
export const FAINT = "#b9bcc0";
export const MUTED = "#69717c";
/** From the lowest floor to the highest. */
export const FLOORS = ["#e9e7e0", "#eeece6", "#f3f1eb", "#f7f6f1", "#fbfaf6", "#fefdfb"];
export const DOOR = "#8a6a4c";
export const LIFT = "#7d8896";
export const QUIET_FLOOR = "#b87fa8";
export const LOUD_FLOOR = "#c9a227";
export const WATER = "#6db8e0";
export const ALERT = "#f5a623";
export const BLOCK = "#b85c00";
export const TRIGGER = "#7c4ddb";
export const FORCE = "#1f77c9";
export const AWAKE = "#d92d3a";
export const DAMPENER = "#55657a";
export const AMPLIFIER = "#c93397";
export const EMITTER = "#17753a";
/** A listener that has heard. */
export const HEARD = "#e8590c";
export const SELECTED = "#00a5c4";

const DARK: Record<string, string> = {
  [VOID]: "#0b0d10",
  [DOTS]: "#252a32",
  [WALL]: "#8792a2",
  [NAME]: "#c3c9d2",
  [BARREL]: "#5c4832",
  [INK]: "#eef0f3",
  [PAPER]: "#171b21",
  [FAINT]: "#4a525d",
  [MUTED]: "#98a1ad",
  ...Object.fromEntries(
    ["#15181d", "#181b21", "#1b1f25", "#1e2229", "#22262e", "#262b33"].map((dark, rank) => [
      FLOORS[rank],
      dark,
    ]),
  ),
  [DOOR]: "#c0966b",
  [LIFT]: "#8f9bab",
  [BLOCK]: "#ff9a3d",
  [TRIGGER]: "#ad8bff",
  [FORCE]: "#5eaef5",
  [AWAKE]: "#ff5f6a",
  [DAMPENER]: "#a3b6d1",
  [AMPLIFIER]: "#f472c6",
  [EMITTER]: "#6fe092",
  [HEARD]: "#ff8a4c",
  [SELECTED]: "#3fd2ee",
};

export function inTheme(theme: Theme, colour: string): string {
  return (theme === "dark" && DARK[colour]) || colour;
}

type Rgb = [red: number, green: number, blue: number];

/** From level 0 to level 20. The louder stands out more from the floor: darker on a pale one, brighter on a dark one. */
const SOUND_STOPS: Record<Theme, Record<"front" | "echo", Rgb[]>> = {
  light: {
    front: [
      [226, 246, 218],
      [150, 219, 146],
      [72, 181, 103],
      [24, 130, 67],
      [3, 68, 33],
    ],
    echo: [
      [214, 244, 238],
      [116, 211, 200],
      [36, 166, 166],
      [12, 116, 126],
      [4, 62, 72],
    ],
  },
  dark: {
    front: [
      [24, 50, 40],
      [27, 116, 68],
      [52, 182, 96],
      [133, 232, 138],
      [226, 255, 214],
    ],
    echo: [
      [22, 48, 54],
      [20, 110, 122],
      [38, 172, 180],
      [122, 224, 222],
      [214, 253, 248],
    ],
  },
};

/** The colour of a level, which need not be whole. */
export function soundRgb(theme: Theme, level: number, part: "front" | "echo" = "front"): Rgb {
  const stops = SOUND_STOPS[theme][part];
  const along = (Math.min(20, Math.max(0, level)) / 20) * (stops.length - 1);
  const stop = Math.min(Math.floor(along), stops.length - 2);
  return stops[stop].map((from, at) =>
    Math.round(from + (stops[stop + 1][at] - from) * (along - stop)),
  ) as Rgb;
}

export function soundColour(theme: Theme, level: number, part?: "front" | "echo"): string {
  return `rgb(${soundRgb(theme, level, part).join(" ")})`;
}

/** A wall's colour, and the dashes in pixels of a paler line along it, so that colour is not the only cue. */
export interface MaterialLook {
  colour: string;
  dashes?: number[];
}

const MATERIALS: Record<string, MaterialLook> = {
  stone: { colour: WALL },
  rock: { colour: "#5b5048", dashes: [0.1, 9] },
  brick: { colour: "#a8452f", dashes: [0.1, 5] },
  metal: { colour: "#66798c", dashes: [1, 0] },
  wood: { colour: "#b07d3f", dashes: [14, 6] },
  glass: { colour: "#6fbde3", dashes: [4, 12] },
  curtain: { colour: "#9a4d8f", dashes: [2, 4] },
  padding: { colour: "#7f8fd1", dashes: [5, 5] },
  flesh: { colour: "#d98c86", dashes: [8, 4, 0.1, 4] },
};

/** A scenario's own material gets a hue from its name. */
export function materialLook(name: string): MaterialLook {
  if (Object.hasOwn(MATERIALS, name)) return MATERIALS[name];
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return { colour: `oklch(0.6 0.12 ${hue})`, dashes: [6, 3, 2, 3] };
}

export const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif';
