// The editor's own keys and clipboard.

import { h } from "preact";
import { grown } from "../../render/camera.ts";
import { handleStageKey, isTyping, targetOf } from "../../ui/stage-keys.ts";
import { chordOf, enterTyping } from "../common/keyboard.ts";
import { pickAll } from "../common/picking.ts";
import { returnKeysToMap } from "../common/refocus.ts";
import { saveScenario } from "../common/saving.ts";
import { GoToDialog } from "../features/analysis/go-to.tsx";
import { isLevel, openPastedLevel } from "../features/files/levels.tsx";
import { countOf } from "../state/selection.ts";
import type { Stores } from "../state/stores.ts";
import { KeysDialog } from "./keys-dialog.tsx";
import { TOOLS } from "./tools.ts";

interface Command {
  /** As `chordOf` names them. */
  keys: string[];
  name: string;
  run(stores: Stores): void;
}

export const COMMANDS: Command[] = [
  { keys: ["Ctrl+Z"], name: "Undo", run: (stores) => stores.doc.undo() },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], name: "Redo", run: (stores) => stores.doc.redo() },
  { keys: ["Ctrl+S"], name: "Save the scenario as a file", run: saveScenario },
  {
    keys: ["Ctrl+A"],
    name: "Select everything",
    run: (stores) => stores.selection.select(pickAll(stores, grown(stores.doc.geometry.area, 1))),
  },
  { keys: ["Delete", "Backspace"], name: "Delete the selection", run: deleteSelection },
  { keys: ["Escape"], name: "Cancel, deselect, or put the tool down", run: backOut },
  {
    keys: ["Ctrl+G"],
    name: "Go to a sector, line or thing",
    run: (stores) => stores.layout.openDialog(GoToDialog),
  },
  { keys: ["Shift+V"], name: "Move between the map and the panel", run: crossOver },
  { keys: ["Z"], name: "Reset all hearing", run: ({ playback }) => playback.act("reset-hearing") },
  { keys: ["?"], name: "Show these keys", run: showKeys },
];

export function showKeys({ layout }: Stores): void {
  layout.openDialog(() => h(KeysDialog, { commands: COMMANDS }));
}

export function deleteSelection({ doc, selection }: Stores): void {
  if (countOf(selection.current)) doc.edit({ delete: selection.current });
}

function crossOver({ stage: { element } }: Stores): void {
  const root = element.getRootNode() as ParentNode;
  const inPanel =
    root.querySelector<HTMLElement>(".side .panel :is(.why button, .buttons button)") ??
    root.querySelector<HTMLElement>(".side button");
  (element.matches(":focus") ? inPanel : element)?.focus();
}

function backOut({ stage, selection, tools, notices }: Stores): void {
  if (stage.cancel()) return;
  if (notices.current) notices.dismiss();
  if (countOf(selection.current)) selection.select({});
  else tools.use("select");
}

/** Whether a field has no use of its own for a chord. */
function passesOn(event: KeyboardEvent, chord: string): boolean {
  return targetOf(event).matches("select") ? chord.startsWith("Ctrl+") : chord === "Ctrl+S";
}

function handleKey(stores: Stores, event: KeyboardEvent): boolean {
  const { stage, tools, layout } = stores;
  // A key that is let go anywhere must still reach the tool that saw it pressed.
  if (event.type === "keyup") return stage.gesture?.key?.(event) ?? false;
  if (layout.dialog.value) return false;
  const chord = chordOf(event);
  if (isTyping(event) && !passesOn(event, chord)) return false;
  if (!event.ctrlKey && !event.metaKey && stage.gesture?.key?.(event)) return true;
  const command = COMMANDS.find(({ keys }) => keys.includes(chord));
  const tool = TOOLS.find(({ key }) => key === chord);
  if (command) command.run(stores);
  else if (tool) tools.use(tool);
  else return handleStageKey(stage, event);
  return true;
}

/** A tile level, or else what was copied from a map. */
function paste(stores: Stores, text: string): void {
  const { stage, doc, tools, notices } = stores;
  const pasteParts = () => {
    doc.edit({ paste: { text, at: stage.pointing } });
    tools.use("select");
  };
  const mayBeLevel = text.trimStart().startsWith("{") ? text.includes('"tilewidth"') : /[\n\r<]/.test(text);
  if (!mayBeLevel) pasteParts();
  else
    isLevel(text).then(
      (is) => (is ? openPastedLevel(stores, text) : pasteParts()),
      (error) => notices.fail(error),
    );
}

function handleClipboard(stores: Stores, event: ClipboardEvent): void {
  const { doc, selection, notices, layout } = stores;
  const { clipboardData, type } = event;
  if (!clipboardData || layout.dialog.value || isTyping(event)) return;
  notices.attempt(() => {
    if (type === "paste") {
      paste(stores, clipboardData.getData("text/plain"));
    } else if (countOf(selection.current) && !String(getSelection())) {
      clipboardData.setData("text/plain", doc.editor.copy(selection.current));
      if (type === "cut") deleteSelection(stores);
    } else return;
    event.preventDefault();
  });
}

/** Listens on `target` until `signal` aborts. */
export function listenForCommands(stores: Stores, target: GlobalEventHandlers, signal: AbortSignal): void {
  const { stage, notices } = stores;
  for (const type of ["keydown", "keyup"] as const) {
    const listener = (event: KeyboardEvent) =>
      notices.attempt(() => {
        if (!event.defaultPrevented && handleKey(stores, event)) event.preventDefault();
      });
    target.addEventListener(type, listener, { signal });
  }
  for (const type of ["copy", "cut", "paste"] as const) {
    target.addEventListener(type, (event) => handleClipboard(stores, event), { signal });
  }
  // A finger moves the focus only after the tool has acted, when the field may be gone.
  const early = { signal, capture: true };
  stage.element.addEventListener("pointerdown", () => enterTyping(stores), early);
  returnKeysToMap(stores, signal);
}
