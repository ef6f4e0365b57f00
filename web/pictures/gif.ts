// A scenario as a looping GIF: one palette, and in each frame only the pixels that changed.

import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import { type PictureOptions, PictureRenderer, yieldToPage } from "./renderer.ts";
import type { Shot } from "./shots.ts";

export interface GifOptions extends PictureOptions {
  shots: Shot[];
  /** Frames a second. A GIF counts in hundredths of one. */
  rate: 10 | 20;
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(done: number): void;
}

const UNCHANGED = 255;
/** The commonest colours go into the palette as they are, so that flat areas match the app's. */
const EXACT_COLOURS = 140;
const SAMPLED_FRAMES = 16;
const KEEP_LAST_FRAME = 1;

const rgbOf = (pixel: number) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

function pixelsOf(renderer: PictureRenderer, isStill: boolean): Uint32Array {
  const { width, height } = renderer.draw(isStill);
  return new Uint32Array(renderer.surface.getImageData(0, 0, width, height).data.buffer);
}

function changesSoon(pixels: Uint32Array, last: Uint32Array, from: number): boolean {
  for (let at = from; at < from + 48 && pixels[at] === pixels[from]; at++)
    if (pixels[at] !== last[at]) return true;
  return false;
}

function paletteOf(counts: Map<number, number>): number[][] {
  const common = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([pixel]) => pixel);
  const rest = Uint32Array.from(common.slice(EXACT_COLOURS));
  const blended = rest.length ? quantize(new Uint8Array(rest.buffer), UNCHANGED - EXACT_COLOURS) : [];
  return [...common.slice(0, EXACT_COLOURS).map(rgbOf), ...blended];
}

export async function renderGif(scenario: string, options: GifOptions): Promise<Blob> {
  const { shots, rate, signal, onProgress } = options;
  const stride = Math.ceil(shots.length / SAMPLED_FRAMES);
  const samples = shots.filter(({ held }, frame) => held || frame % stride === 0);
  let done = 0;
  async function* film(taken: Shot[]) {
    const renderer = await PictureRenderer.open(scenario, options);
    for (const { time, step, held } of taken) {
      renderer.view.showStep(step);
      if (time < renderer.playback.now) renderer.playback.seek(time);
      await renderer.playTo(time, signal);
      yield { pixels: pixelsOf(renderer, held !== undefined), width: renderer.surface.canvas.width, held };
      onProgress?.(++done / (shots.length + samples.length));
      await yieldToPage(signal);
    }
  }

  const counts = new Map<number, number>();
  for await (const { pixels } of film(samples)) {
    for (let at = 0, start = 0; at <= pixels.length; at++) {
      if (pixels[at] === pixels[start]) continue;
      counts.set(pixels[start], (counts.get(pixels[start]) ?? 0) + at - start);
      start = at;
    }
  }
  const colours = paletteOf(counts);
  const palette = Array.from({ length: 256 }, (_, index) => colours[index] ?? [0, 0, 0]);

  // gifenc's own mapping goes by 16-bit colour, which cannot tell the pale floors apart.
  const nearest = new Map<number, number>();
  const gif = GIFEncoder();
  let shown: Uint8Array | undefined;
  let last: Uint32Array | undefined;
  for await (const { pixels, width, held } of film(shots)) {
    const changes = new Uint8Array(pixels.length).fill(UNCHANGED);
    shown ??= changes.slice();
    for (let at = 0; at < pixels.length; at++) {
      const pixel = pixels[at];
      // A run of one colour compresses better unbroken, even where part of it is on screen already.
      if (pixel === last?.[at]) {
        if (changes[at - 1] === shown[at] && changesSoon(pixels, last, at)) changes[at] = shown[at];
        continue;
      }
      const index = nearest.get(pixel) ?? nearestColorIndex(colours, rgbOf(pixel));
      nearest.set(pixel, index);
      if (index !== shown[at]) changes[at] = shown[at] = index;
    }
    gif.writeFrame(changes, width, pixels.length / width, {
      palette: last ? undefined : palette,
      delay: 1000 * (held ?? 1 / rate),
      dispose: KEEP_LAST_FRAME,
      transparent: true,
      transparentIndex: UNCHANGED,
    });
    last = pixels;
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
