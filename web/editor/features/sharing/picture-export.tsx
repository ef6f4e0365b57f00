// Saves the scenario as a PNG or a looping GIF, with a still of what it will show.

import { useEffect, useRef, useState } from "preact/hooks";
import { PictureRenderer } from "../../../pictures/renderer.ts";
import type { Theme } from "../../../render/palette.ts";
import { messageOf } from "../../../sim/errors.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { NumberField, Picker } from "../../common/fields.tsx";
import { download } from "../../common/saving.ts";

type Format = "gif" | "png";

interface PictureExportProps {
  scenario: string;
  name: string;
  format: Format;
  onFormat(format: Format): void;
  options: PictureOptions;
  onChange(change: Partial<PictureOptions>): void;
}

const FORMATS = [
  { name: "gif", label: "Looping GIF" },
  { name: "png", label: "PNG" },
];
const THEMES = [
  { name: "light", label: "Light" },
  { name: "dark", label: "Dark" },
];
/** Seconds. A longer one would take minutes to make, and be too large for a wiki. */
const LONGEST_GIF = 60;

export type PictureOptions = ReturnType<typeof firstPictureOptions>;

/** In seconds: the time that a PNG shows, and the start and end of a GIF. */
export function firstPictureOptions(time: number, from: number, to: number) {
  return {
    width: 640,
    theme: "light" as Theme,
    titled: true,
    rate: 20 as 10 | 20,
    at: Math.round(time * 100) / 100,
    from,
    seconds: Math.min(LONGEST_GIF, Math.round((to > from ? to - from : to) * 100) / 100),
  };
}

export function PictureExport({
  scenario,
  name,
  format,
  onFormat,
  options,
  onChange: set,
}: PictureExportProps) {
  const [shown, setShown] = useState<Blob>();
  const [progress, setProgress] = useState<number>();
  const [said, say] = useState("");
  // Changing anything, or closing the dialog, abandons the work under way.
  const work = useRef(new AbortController());

  async function still(ratio: number, seconds: number, signal: AbortSignal): Promise<Blob> {
    const renderer = await PictureRenderer.open(scenario, { ...options, ratio });
    const canvas = await renderer.still(seconds, signal);
    const blob = await new Promise<Blob | null>((made) => canvas.toBlob(made));
    signal.throwIfAborted();
    if (!blob) throw new Error("The browser could not make a picture so large.");
    return blob;
  }

  useEffect(() => {
    work.current = new AbortController();
    const { signal } = work.current;
    const time = format === "png" ? options.at : options.from + options.seconds / 2;
    say("");
    still(devicePixelRatio, time, signal).then(setShown, (error) => signal.aborted || say(messageOf(error)));
    return () => work.current.abort();
  }, [scenario, format, JSON.stringify(options)]);

  async function save() {
    const { signal } = work.current;
    setProgress(0);
    try {
      const blob =
        format === "png"
          ? await still(1, options.at, signal)
          : await (await import("../../../pictures/gif.ts")).renderGif(scenario, {
              ...options,
              signal,
              onProgress: setProgress,
            });
      download(name, blob, blob.type);
      setShown(blob);
      say(`Saved ${name}, ${Math.ceil(blob.size / 1000).toLocaleString("en")} kB.`);
    } catch (error) {
      say(signal.aborted ? "Nothing was saved, since the options changed." : messageOf(error));
    }
    setProgress(undefined);
  }

  const seconds = { unit: "s", min: 0, max: 3600, step: "any" } as const;
  return (
    <div class="embed">
      <div>{shown && <BlobImage blob={shown} />}</div>
      <div class="embed-options">
        <Picker label="Picture" value={format} choices={FORMATS} onChange={(to) => onFormat(to as Format)} />
        {format === "png" ? (
          <NumberField {...seconds} label="Moment" value={options.at} onChange={(at) => set({ at })} />
        ) : (
          <>
            <NumberField {...seconds} label="Start" value={options.from} onChange={(from) => set({ from })} />
            <NumberField
              {...seconds}
              label="Length"
              min={0.1}
              max={LONGEST_GIF}
              value={options.seconds}
              onChange={(to) => set({ seconds: to })}
            />
            <Toggle
              label="Fewer frames, for a smaller file"
              value={options.rate === 10}
              onChange={(fewer) => set({ rate: fewer ? 10 : 20 })}
            />
          </>
        )}
        <NumberField
          label="Width"
          unit="px"
          min={200}
          max={2400}
          value={options.width}
          onChange={(width) => set({ width })}
        />
        <Picker
          label="Theme"
          value={options.theme}
          choices={THEMES}
          onChange={(to) => set({ theme: to as Theme })}
        />
        <Toggle label="Title and clock" value={options.titled} onChange={(titled) => set({ titled })} />
        <button type="button" class="primary" disabled={progress !== undefined} onClick={save}>
          Save the {format.toUpperCase()}
        </button>
        {progress !== undefined && <progress aria-label="Making the picture" value={progress} />}
        <p class="muted" role="status">
          {said}
        </p>
      </div>
    </div>
  );
}

function BlobImage({ blob }: { blob: Blob }) {
  const [src, setSrc] = useState<string>();
  useEffect(() => {
    const address = URL.createObjectURL(blob);
    setSrc(address);
    return () => URL.revokeObjectURL(address);
  }, [blob]);
  return <img src={src} alt="Preview" />;
}
