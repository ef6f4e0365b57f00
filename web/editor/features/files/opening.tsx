// Opening files: scenarios, tile levels, and the maps in WADs, zips and PK3s.

import { isCrash } from "../../../sim/errors.ts";
import { loadFileTools, prepareFileTools } from "../../../sim/files-module.ts";
import type { RuleSet, Settings } from "../../../sim/types.ts";
import type { Stores } from "../../state/stores.ts";
import { bytesOf, loadBeside, type OpenedFile, readMapFile, textOf } from "./file-contents.ts";
import { isLevel, openLevel, withoutCompanions } from "./levels.tsx";
import { MapsDialog } from "./maps-dialog.tsx";
import { readSource, sourceOf } from "./source.ts";

const LINK = /(#|%23)s(=|%3d)/i;

interface OpenOptions {
  /** The map to show, without asking. */
  map?: string;
  /** The file on disk, to follow. */
  handle?: FileSystemFileHandle;
  /** The IWAD, other WADs and patches to load with it. */
  beside?: File[];
  /** Why other files that came with it are not used. */
  leftOut?: string[];
}

/** Lets the page paint its busy message before the work blocks it. */
export async function busy(
  { layout, notices }: Stores,
  waiting: string,
  failure: string,
  work: () => Promise<void> | void,
) {
  layout.waiting.value = waiting;
  try {
    await new Promise((resolve) => setTimeout(resolve, 20));
    await work();
  } catch (error) {
    notices.fail(error, failure);
  } finally {
    layout.waiting.value = undefined;
  }
}

/** Adds to the notice which of the files that came together were not used. */
export function sayLeftOut({ notices }: Stores, reasons: string[]): void {
  if (!reasons.length) return;
  const { current } = notices;
  notices.say({ ...current, text: [current?.text, ...reasons].filter(Boolean).join(" "), stays: true });
}

/** One file, or a Tiled map with its tilesets. */
export async function openWithTilesets(stores: Stores, files: File[], options?: OpenOptions): Promise<void> {
  const [file, ...others] =
    (await withoutCompanions(stores, files).catch((error) =>
      stores.notices.fail(error, `${files[0].name} was not opened.`),
    )) ?? [];
  if (!file) return;
  await openFile(stores, file, file === files[0] ? options : undefined);
  sayLeftOut(
    stores,
    others.map(({ name }) => `${name} was not opened, since it does not go with ${file.name}.`),
  );
}

/** Throws if the file is of a known kind that does not open, and says which. */
async function refuseOtherKinds(file: File): Promise<void> {
  const refusal = (await loadFileTools()).otherKindOfFile(await bytesOf(file.slice(0, 1 << 16)));
  if (refusal) throw new Error(refusal);
}

/** The grid's own notation or an ASCII level. They share characters, so the other reading is offered. */
async function openText(stores: Stores, name: string, text: string): Promise<void> {
  const { doc, notices } = stores;
  const asLevel = () => openLevel(stores, { name, text });
  const offer = (label: string, work: () => void) =>
    notices.say({
      text: `${name} is open.`,
      ...notices.current,
      action: { label, run: () => busy(stores, `Opening ${name}…`, `${name} was not opened.`, work) },
    });
  const looksLikeLevel = await isLevel(text);
  const isOpenLevel = name === doc.editor.legend()?.file;
  if (isOpenLevel || (looksLikeLevel && (/[@+]/.test(text) || !/\d/.test(text)))) {
    await asLevel();
    if (!isOpenLevel && /^[#.a-kx\s]+$/i.test(text))
      offer("Read its letters as volumes", () => doc.openTextGrid(text));
    return;
  }
  try {
    doc.openTextGrid(text);
  } catch (error) {
    if (!looksLikeLevel && /[l-w]\p{L}+,? \p{L}{2}/iu.test(text))
      throw new Error("It is ordinary text, and no map, tile level or link.");
    notices.fail(error, `${name} was not opened.`);
  }
  if (looksLikeLevel) offer("Open it as a tile level", asLevel);
}

export function openFile(
  stores: Stores,
  file: File,
  { map, handle, beside = [], leftOut = [] }: OpenOptions = {},
): Promise<void> {
  const { playback, layout, notices } = stores;
  // It is about an earlier file, and this one may stop at its list of maps.
  if (notices.current?.error) notices.dismiss();
  // The reader loads while the busy message is painted. If that fails, so will its use.
  if (/\.(wad|zip|pk3)$/i.test(file.name)) prepareFileTools().catch(() => {});
  return busy(stores, `Opening ${file.name}…`, `${file.name} was not opened.`, async () => {
    const start = await file.slice(0, 256).text();
    if (/\.tm[xj]$/i.test(file.name)) return openLevel(stores, { name: file.name, text: await textOf(file) });
    if (/^\s*(\{(?!\\)|\/[/*])/.test(start) || /\.jsonc?$/i.test(file.name)) {
      try {
        const text = await textOf(file);
        return text.includes('"tilewidth"') && (await isLevel(text))
          ? await openLevel(stores, { name: file.name, text })
          : playback.open(text);
      } catch (error) {
        if (!isCrash(error)) await refuseOtherKinds(file);
        throw error;
      }
    }
    const isNamedText = /\.txt$/i.test(file.name);
    if (start && !/^([IP]WAD|PK)/.test(start) && (isNamedText || !/[\0\ufffd]/.test(start))) {
      const text = await textOf(file).catch(() => "");
      // A link may be pasted into any kind of text.
      if (isNamedText && LINK.test(text)) return playback.open(text);
      await refuseOtherKinds(file);
      if (isNamedText) return openText(stores, file.name, text || (await textOf(file)));
      if (await isLevel(text)) return openLevel(stores, { name: file.name, text });
    }
    const opened = await readMapFile(file, handle);
    await loadBeside(opened, beside);
    const maps = opened.maps.maps();
    const show = (name: string) => {
      showMap(stores, opened, name);
      sayLeftOut(stores, leftOut);
    };
    const named = maps.find(({ name }) => name.toUpperCase() === map?.toUpperCase());
    if (map || maps.length === 1) return show(named?.name ?? (map?.toUpperCase() || maps[0].name));
    const choose = (_: File, name: string) => {
      layout.closeDialog();
      busy(stores, `Opening ${name}…`, `${name} was not opened.`, () => show(name));
    };
    layout.openDialog(() => <MapsDialog lists={[{ file, maps }]} onChoose={choose} />);
  });
}

export function showMap(
  stores: Stores,
  file: OpenedFile,
  map: string,
  rules?: RuleSet,
  settings?: Settings,
): void {
  const { playback, doc, tools, layout } = stores;
  const { source, json, patch } = readSource(file, map, rules);
  // The bindings would copy a string one character at a time.
  const bytes = new TextEncoder().encode(json);
  playback.openWith(() =>
    doc.editor.open_map(bytes, source.rules, `${map} of ${file.name}`, patch, settings),
  );
  playback.setPlaying(true);
  tools.use("noise");
  layout.showPanel("inspect");
  sourceOf(stores).attach(source);
}
