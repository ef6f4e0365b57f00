// A canvas that fills its box, is sharp on any screen, and is painted in CSS pixels at each render.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../render/camera.ts";

interface SketchProps {
  label: string;
  paint(ctx: CanvasRenderingContext2D, size: Size, colour: (variable: string) => string): void;
  onPick?(x: number, y: number, size: Size): void;
}

export function Sketch({ label, paint, onPick }: SketchProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useEffect(() => {
    const resizes = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    if (ref.current) resizes.observe(ref.current);
    return () => resizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    const ctx = ref.current?.getContext("2d");
    if (!ctx || !size.width) return;
    Object.assign(ctx.canvas, {
      width: size.width * devicePixelRatio,
      height: size.height * devicePixelRatio,
    });
    ctx.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(ctx.canvas);
    paint(ctx, size, (variable) => style.getPropertyValue(variable));
  });
  return (
    <canvas
      ref={ref}
      class="sketch"
      role="img"
      aria-label={label}
      onPointerDown={(event) => onPick?.(event.offsetX, event.offsetY, size)}
    />
  );
}
