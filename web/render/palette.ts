// The map's colours: one meaning each. Floors stay pale in both themes, so only the void and walls differ.

export type Theme = "light" | "dark";

export const SURROUNDS = {
  light: { void: "#e4e6e9", dots: "#c3c8cf", wall: "#2a3039", text: "#2a3039" },
  dark: { void: "#14171c", dots: "#2b313a", wall: "#59626f", text: "#e4e6e9" },
} as const;

export const INK = "#1f252d";
export const PAPER = "#fdfcf9";
export const FAINT = "#b9bcc0";
export const MUTED = "#69717c";
/** From the lowest floor to the highest. */
export const FLOORS = ["#e9e7e0", "#eeece6", "#f3f1eb", "#f7f6f1", "#fbfaf6", "#fefdfb"];
export const DOOR = "#8a6a4c";
export const LIFT = "#7d8896";
export const WATER = "#6db8e0";
export const ALERT = "#f5a623";
export const BLOCK = "#b85c00";
export const TRIGGER = "#7c4ddb";
export const FORCE = "#1f77c9";
export const AWAKE = "#d92d3a";
export const DAMPENER = "#55657a";
export const AMPLIFIER = "#c93397";
export const EMITTER = "#17753a";
export const SELECTED = "#00a5c4";

const SOUND_STOPS = [
  [222, 243, 207],
  [160, 218, 148],
  [83, 181, 103],
  [28, 130, 67],
  [3, 68, 33],
];

/** Red, green and blue for levels 1 to 20, from the palest to the darkest. */
export const SOUND = Array.from({ length: 20 }, (_, index) => {
  const along = (index / 19) * (SOUND_STOPS.length - 1);
  const stop = Math.min(Math.floor(along), SOUND_STOPS.length - 2);
  return SOUND_STOPS[stop].map((from, at) =>
    Math.round(from + (SOUND_STOPS[stop + 1][at] - from) * (along - stop)),
  );
});

export function soundColour(level: number): string {
  return `rgb(${SOUND[Math.min(20, Math.max(1, Math.round(level))) - 1].join(" ")})`;
}

export const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif';
