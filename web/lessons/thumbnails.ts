// The lessons' pictures, which scripts/gallery.mjs draws.

const FILES = import.meta.glob<string>("./gallery/*.webp", { query: "?url", import: "default", eager: true });

export function thumbnailOf(name: string, theme: "light" | "dark"): string {
  return FILES[`./gallery/${name}-${theme}.webp`];
}
