// The part of gifenc that is used. It ships no types.

declare module "gifenc" {
  export function quantize(rgba: Uint8Array, colours: number): number[][];
  export function nearestColorIndex(palette: number[][], pixel: number[]): number;
  export function GIFEncoder(): {
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: {
        palette?: number[][];
        delay: number;
        dispose: number;
        transparent: boolean;
        transparentIndex: number;
      },
    ): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
