// Line icons on a 24-unit square, each given as its path.

import type { ComponentProps } from "preact";

export const ICONS = {
  play: "M8.5 6v12l10-6z",
  pause: "M8.5 6v12M15.5 6v12",
  restart: "M6 5.5v13M18 6v12l-9-6z",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  again: "M5.5 12a6.5 6.5 0 1 0 2-4.7L5 10M5 5.5V10h4.5",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  bin: "M5 7h14M10 7V4.5h4V7M7 7l.8 13h8.4L17 7",
  close: "M6 6l12 12M18 6L6 18",
};

export function Icon({ path }: { path: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

type IconButtonProps = { path: string; label: string; keys?: string } & ComponentProps<"button">;

export function IconButton({ path, label, keys, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      <Icon path={path} />
    </button>
  );
}
