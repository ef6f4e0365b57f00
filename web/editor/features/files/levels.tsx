// Opening ASCII and Tiled levels, and opening them again over their tuning.

import { useRef, useState } from "preact/hooks";
import { isCrash, messageOf } from "../../../sim/errors.ts";
import { loadFileTools } from "../../../sim/files-module.ts";
import { Dialog } from "../../common/dialog.tsx";
import { perEditor, type Stores, useStores } from "../../state/stores.ts";
import { textOf } from "./file-contents.ts";

interface LevelText {
  /** Empty if it was pasted. */
  name: string;
  text: string;
}

const COMPANION = /\.(tsx|tsj|tx|tj)$/i;

/** The latest level, and the tilesets and templates given so far, so that they need not all come at once. */
const givenOf = perEditor(() => ({
  level: undefined as LevelText | undefined,
  companions: new Map<string, string>(),
}));

/** `again` keeps the open level's tuning. Left out, it does so if the file has that level's name. */
export async function openLevel(stores: Stores, level: LevelText, again?: boolean): Promise<void> {
  const { playback, doc, layout, notices, tools } = stores;
  const given = givenOf(stores);
  const { readLevel } = await loadFileTools();
  const { tiles, notes } = readLevel(
    level.name,
    level.text,
    [...given.companions.keys()],
    [...given.companions.values()],
  );
  const openAsNew = () => {
    let built: string[] = [];
    playback.openWith(() => {
      built = doc.editor.open_tiles(tiles);
    });
    playback.setPlaying(true);
    tools.use("noise");
    layout.showPanel("level");
    // The panel shows the guesses.
    const text = [...notes, ...built].join(" ");
    if (text) notices.say({ text });
  };
  given.level = level;
  if (!(again ?? (level.name && level.name === doc.editor.legend()?.file))) return openAsNew();
  notices.dismiss();
  if (!doc.edit({ "import-again": tiles })) return;
  layout.closeDialog();
  const told = [
    "The level was imported again, and its tuning kept.",
    ...notes,
    notices.current?.text ?? "",
    ...doc.editor.guesses(),
  ];
  notices.say({
    text: told.join(" "),
    stays: Boolean(notices.current),
    action: { label: "Open it as new", run: () => notices.attempt(openAsNew) },
  });
}

/** Takes in the tilesets and templates among some files, and returns the files that are left to open. */
export async function withoutCompanions(stores: Stores, files: File[]): Promise<File[]> {
  const rest = [];
  for (const file of files) {
    const text =
      COMPANION.test(file.name) || (files.length > 1 && /\.(json|xml)$/i.test(file.name))
        ? await textOf(file)
        : "";
    if (
      COMPANION.test(file.name) ||
      (/"type"\s*:\s*"(tileset|template)"|<tileset|<template/.test(text) && !/"layers"|<map\s/.test(text))
    )
      givenOf(stores).companions.set(file.name, text);
    else rest.push(file);
  }
  // A tileset's picture is often dropped with it.
  const wanted = rest.filter(({ type }) => !type.startsWith("image/"));
  if (wanted.length || rest.length === files.length) return wanted.length ? wanted : rest.slice(0, 1);
  const { level } = givenOf(stores);
  if (!level || level.name !== stores.doc.editor.legend()?.file)
    throw new Error("It is a tileset or a template, not a map. Now open the map that uses it.");
  await openLevel(stores, level, true);
  return [];
}

export async function isLevel(text: string): Promise<boolean> {
  return (await loadFileTools()).isLevel(text);
}

/** Over an open level it asks first, since the text may be a new version of that one. */
export function openPastedLevel(stores: Stores, text: string): void {
  if (stores.playback.about.has_tiles) stores.layout.openDialog(() => <LevelDialog pasted={text} again />);
  else
    openLevel(stores, { name: "", text }).catch((error) =>
      stores.notices.fail(error, "The level was not opened."),
    );
}

const EXAMPLE = `##################
#......#.........#
#..@...+....g....#
#......#.........#
#......=...""....#
####.###...""..g.#
#................#
##################`;

export function LevelDialog({ pasted, again = false }: { pasted?: string; again?: boolean }) {
  const stores = useStores();
  const [text, setText] = useState(pasted ?? (again ? "" : EXAMPLE));
  const [problem, setProblem] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  async function attempt(work: () => Promise<void>) {
    try {
      await work();
    } catch (error) {
      if (isCrash(error)) stores.notices.fail(error);
      else setProblem(messageOf(error));
    }
  }

  async function openFiles(files: File[]) {
    const [file] = await withoutCompanions(stores, files);
    if (file) await openLevel(stores, { name: file.name, text: await textOf(file) }, again || undefined);
  }

  const open = (keepsTuning: boolean) => attempt(() => openLevel(stores, { name: "", text }, keepsTuning));
  return (
    <Dialog title={again ? "Import the level again" : "Bring a tile level"}>
      <p>
        {again
          ? "The legend, the sounds and the guards stay as you have tuned them."
          : "Open a Tiled map, with its tilesets if you have them, or a map as text. Files stay in your browser."}
      </p>
      <div class="buttons">
        <button type="button" onClick={() => picker.current?.click()}>
          Choose .tmx, .tmj or .txt files…
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          aria-label="Level files"
          onChange={({ currentTarget }) => {
            const files = [...(currentTarget.files ?? [])];
            currentTarget.value = "";
            if (files.length) attempt(() => openFiles(files));
          }}
        />
      </div>
      <h3>Or paste one</h3>
      <p class="muted">
        <b>#</b> is a wall, <b>.</b> floor, <b>+</b> a door, <b>@</b> the player and <b>g</b> a guard. You can
        change what any character means afterwards.
      </p>
      <div class="copyable" data-unwrapped>
        <textarea
          aria-label="A level as text"
          rows={9}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => open(again)}>
          {again ? "Import again" : "Open"}
        </button>
        {again && (
          <button type="button" onClick={() => open(false)}>
            Open it as new
          </button>
        )}
      </div>
    </Dialog>
  );
}
