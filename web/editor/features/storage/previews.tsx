// Pictures of stored work, drawn one at a time on a spare simulation as they scroll into view.

import { useEffect, useRef } from "preact/hooks";
import { PictureRenderer, yieldToPage } from "../../../pictures/renderer.ts";
import { ViewSettings } from "../../../render/view-settings.ts";
import { createEditorModule } from "../../../sim/editor-module.ts";
import { Playback } from "../../../sim/playback.ts";
import { useStores } from "../../state/stores.ts";
import type { SaveQueue } from "./save-queue.ts";

/** In CSS pixels as drawn. It is shown smaller, which keeps lines fine. */
const SIZE = { width: 256, height: 160 };

let spare: Promise<ViewSettings> | undefined;
let turn: Promise<unknown> = Promise.resolve();

export function Preview({ id, queue }: { id: string; queue: SaveQueue }) {
  const { stage } = useStores();
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    async function draw(): Promise<void> {
      await yieldToPage();
      const stored = canvas.isConnected && (await queue.get([id]));
      if (!stored) return;
      spare ??= createEditorModule().then(({ simulation }) => new ViewSettings(new Playback(simulation)));
      const view = await spare;
      // The map as it starts, without words, which would be too small to read.
      view.playback.open(
        JSON.stringify({ ...JSON.parse(stored.text), labels: [], view: { layers: ["forces"] } }),
      );
      const renderer = new PictureRenderer(view, { ...SIZE, theme: stage.theme.value, titled: false });
      canvas.getContext("2d")?.drawImage(renderer.draw(), 0, 0);
    }
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      // Work that cannot be drawn keeps an empty frame, and says why when it is opened.
      turn = turn.then(draw).catch(() => {
        spare = undefined;
      });
    });
    watcher.observe(canvas);
    return () => watcher.disconnect();
  }, [id, queue, stage]);
  return <canvas ref={ref} {...SIZE} />;
}
