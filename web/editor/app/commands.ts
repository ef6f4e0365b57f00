// The editor's own keys and clipboard.

import { grown } from "../../render/camera.ts";
import { handleStageKey, isTyping, targetOf } from "../../ui/stage-keys.ts";
import { chordOf, enterTyping } from "../common/keyboard.ts";
import { countOf, pickAll } from "../common/picking.ts";
import { saveScenario } from "../common/saving.ts";
import { GoToDialog } from "../features/analysis/go-to.tsx";
import { selectTool } from "../features/drawing/select-tools.ts";
import type { Workshop } from "../state/stores.ts";
import { KeysDialog } from "./keys-dialog.tsx";
import { TOOLS } from "./tools.ts";

interface Command {
  /** As `chordOf` names them. */
  keys: string[];
  name: string;
  run(workshop: Workshop): void;
}

export const COMMANDS: Command[] = [
  { keys: ["Ctrl+Z"], name: "Undo", run: (workshop) => workshop.undo() },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], name: "Redo", run: (workshop) => workshop.redo() },
  { keys: ["Ctrl+S"], name: "Save the scenario as a file", run: saveScenario },
  {
    keys: ["Ctrl+A"],
    name: "Select everything",
    run: (workshop) => workshop.select(pickAll(workshop, grown(workshop.plan.area, 1))),
  },
  { keys: ["Delete", "Backspace"], name: "Delete the selection", run: deleteSelection },
  { keys: ["Escape"], name: "Cancel, deselect, or put the tool down", run: backOut },
  {
    keys: ["Ctrl+G"],
    name: "Go to a sector, line or thing",
    run: (workshop) => workshop.set({ dialog: GoToDialog }),
  },
  { keys: ["Shift+V"], name: "Move between the map and the panel", run: crossOver },
  { keys: ["Z"], name: "Reset all hearing", run: ({ player }) => player.act("reset-hearing") },
  { keys: ["?"], name: "Show these keys", run: (workshop) => workshop.set({ dialog: KeysDialog }) },
];

export function deleteSelection(workshop: Workshop): void {
  if (countOf(workshop.selection)) workshop.edit({ delete: workshop.selection });
}

function crossOver({ stage: { element } }: Workshop): void {
  const root = element.getRootNode() as ParentNode;
  const inPanel =
    root.querySelector<HTMLElement>(".side .panel :is(.why button, .buttons button)") ??
    root.querySelector<HTMLElement>(".side button");
  (element.matches(":focus") ? inPanel : element)?.focus();
}

function backOut(workshop: Workshop): void {
  if (workshop.stage.cancel()) return;
  if (workshop.notice) workshop.say(undefined);
  if (countOf(workshop.selection)) workshop.select({});
  else workshop.use(selectTool);
}

/** Whether a field has no use of its own for a chord. */
function passesOn(event: KeyboardEvent, chord: string): boolean {
  return targetOf(event).matches("select") ? chord.startsWith("Ctrl+") : chord === "Ctrl+S";
}

function handleKey(workshop: Workshop, event: KeyboardEvent): boolean {
  const { stage } = workshop;
  // A key that is let go anywhere must still reach the tool that saw it pressed.
  if (event.type === "keyup") return stage.gesture?.key?.(event) ?? false;
  if (workshop.dialog) return false;
  const chord = chordOf(event);
  if (isTyping(event) && !passesOn(event, chord)) return false;
  if (!event.ctrlKey && !event.metaKey && stage.gesture?.key?.(event)) return true;
  const command = COMMANDS.find(({ keys }) => keys.includes(chord));
  const tool = TOOLS.find(({ key }) => key === chord);
  if (command) command.run(workshop);
  else if (tool) workshop.use(tool);
  else return handleStageKey(stage, event);
  return true;
}

function handleClipboard(workshop: Workshop, event: ClipboardEvent): void {
  const { clipboardData, type } = event;
  if (!clipboardData || workshop.dialog || isTyping(event)) return;
  workshop.attempt(() => {
    if (type === "paste") {
      workshop.edit({ paste: { text: clipboardData.getData("text/plain"), at: workshop.stage.pointing } });
      workshop.use(selectTool);
    } else if (countOf(workshop.selection) && !String(getSelection())) {
      clipboardData.setData("text/plain", workshop.core.copy(workshop.selection));
      if (type === "cut") deleteSelection(workshop);
    } else return;
    event.preventDefault();
  });
}

/** Listens on `target` until `signal` aborts. */
export function listenForCommands(
  workshop: Workshop,
  target: GlobalEventHandlers,
  signal: AbortSignal,
): void {
  for (const type of ["keydown", "keyup"] as const) {
    const listener = (event: KeyboardEvent) =>
      workshop.attempt(() => {
        if (!event.defaultPrevented && handleKey(workshop, event)) event.preventDefault();
      });
    target.addEventListener(type, listener, { signal });
  }
  for (const type of ["copy", "cut", "paste"] as const) {
    target.addEventListener(type, (event) => handleClipboard(workshop, event), { signal });
  }
  // A finger moves the focus only after the tool has acted, when the field may be gone.
  const early = { signal, capture: true };
  workshop.stage.element.addEventListener("pointerdown", () => enterTyping(workshop), early);
  // After a click on a button, Space should still pause rather than press that button again. A finger leaves
  // the focus where it is, which keeps a phone's panel tall.
  const refocus = (event: MouseEvent) => {
    const clicked =
      event.detail > 0 &&
      (event as PointerEvent).pointerType !== "touch" &&
      targetOf(event).closest("button");
    if (clicked && !clicked.closest("dialog, [popover], [popovertarget]") && clicked.matches(":focus")) {
      workshop.stage.element.focus({ preventScroll: true });
    }
  };
  target.addEventListener("click", refocus, { signal });
}
