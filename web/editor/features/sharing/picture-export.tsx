// Saves the scenario as a PNG or a looping GIF, with a still of what it will show.

import { useEffect, useState } from "preact/hooks";
import { PictureRenderer } from "../../../pictures/renderer.ts";
import { shotsBetween, shotsOfSteps } from "../../../pictures/shots.ts";
import type { Theme } from "../../../render/palette.ts";
import { messageOf } from "../../../sim/errors.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { NumberField, Picker } from "../../common/fields.tsx";
import { enterTyping } from "../../common/keyboard.ts";
import { download } from "../../common/saving.ts";
import { type Stores, useStores } from "../../state/stores.ts";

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

/** As the screen is. `from` and `to` are the start and the end of a GIF, in seconds. */
export function firstPictureOptions({ stage, playback }: Stores, time: number, from: number, to: number) {
  return {
    width: 640,
    theme: stage.theme.value,
    titled: true,
    captioned: playback.about.steps.length > 0,
    rate: 20 as 10 | 20,
    at: time,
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
  const stores = useStores();
  const { playback, stage } = stores;
  const [shown, setShown] = useState<Blob>();
  const [progress, setProgress] = useState<number>();
  const [said, say] = useState("");
  const isSaving = progress !== undefined;

  const { caption, steps } = playback.about;
  const tellsSteps = format === "gif" && options.captioned && steps.length > 0;
  const shots = tellsSteps
    ? shotsOfSteps(playback, options.rate)
    : shotsBetween(options.from, options.from + options.seconds, options.rate);
  const isOfScreen = format === "png";
  const [step, time] = isOfScreen
    ? [stage.story.number, options.at]
    : tellsSteps
      ? [1, steps[0].time ?? 0]
      : [0, options.from + options.seconds / 2];
  const written = tellsSteps ? steps : [steps[step - 1] ?? { caption }];
  const captions = options.captioned ? written.map(({ caption = "" }) => caption) : [];

  async function still(ratio: number, signal: AbortSignal): Promise<Blob> {
    const renderer = await PictureRenderer.open(scenario, { ...options, captions, ratio });
    renderer.view.showStep(step);
    const { layers, zLevel, coverage } = stage.view;
    if (isOfScreen)
      renderer.view.apply({ layers: layers.value, z_level: zLevel.value, coverage: coverage.value });
    const canvas = await renderer.still(time, signal);
    const blob = await new Promise<Blob | null>((made) => canvas.toBlob(made));
    signal.throwIfAborted();
    if (!blob) throw new Error("The browser could not make a picture so large.");
    return blob;
  }

  async function save(signal: AbortSignal): Promise<void> {
    const film = { ...options, captions, shots, signal, onProgress: setProgress };
    const blob = isOfScreen
      ? await still(1, signal)
      : await (await import("../../../pictures/gif.ts")).renderGif(scenario, film);
    download(name, blob, blob.type);
    setShown(blob);
    say(`Saved ${name}, ${Math.ceil(blob.size / 1000).toLocaleString("en")} kB.`);
  }

  const wanted = [scenario, format, JSON.stringify(options)];
  useEffect(() => {
    const work = new AbortController();
    const { signal } = work;
    say("");
    still(devicePixelRatio, signal).then(setShown, (error) => signal.aborted || say(messageOf(error)));
    return () => work.abort();
  }, wanted);

  // An option that changes meanwhile, such as a width that was still being typed, starts the saving again.
  useEffect(() => {
    if (!isSaving) return;
    const work = new AbortController();
    const { signal } = work;
    save(signal)
      .catch((error) => signal.aborted || say(messageOf(error)))
      .then(() => signal.aborted || setProgress(undefined));
    return () => work.abort();
  }, [isSaving, ...wanted]);

  function startSaving(): void {
    enterTyping(stores);
    setProgress(0);
  }

  const seconds = { unit: "s", min: 0, max: 3600, step: "any" } as const;
  return (
    <div class="embed">
      <div>{shown && <BlobImage blob={shown} />}</div>
      <div class="embed-options">
        <Picker label="Picture" value={format} choices={FORMATS} onChange={(to) => onFormat(to as Format)} />
        {(caption || steps.length > 0) && (
          <Toggle
            label={steps.length && !isOfScreen ? "The steps, with their captions" : "Caption"}
            value={options.captioned}
            onChange={(captioned) => set({ captioned })}
          />
        )}
        {isOfScreen && (
          <NumberField
            {...seconds}
            label="Moment"
            value={Number(options.at.toFixed(4))}
            onChange={(at) => set({ at })}
          />
        )}
        {!isOfScreen && !tellsSteps && (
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
          </>
        )}
        {!isOfScreen && (
          <Toggle
            label="Fewer frames, for a smaller file"
            value={options.rate === 10}
            onChange={(fewer) => set({ rate: fewer ? 10 : 20 })}
          />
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
        <button type="button" class="primary" disabled={isSaving} onClick={startSaving}>
          Save the {format.toUpperCase()}
        </button>
        {isSaving && <progress aria-label="Making the picture" value={progress} />}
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
