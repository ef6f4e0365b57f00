// An edit changes how the scenario starts. If the clock is past the start of what was placed, it goes back.

import type { Playback } from "../../sim/playback.ts";
import type { DocumentStore } from "./document.ts";
import type { NoticeStore } from "./notices.ts";

export function showFromStart(playback: Playback, doc: DocumentStore, notices: NoticeStore): void {
  let waiting: { things: number[]; revision: number } | undefined;

  // Catching up after the edit may take several frames.
  function check(): void {
    if (!waiting || !playback.hasArrived) return;
    const { things, revision } = waiting;
    waiting = undefined;
    const name = revision === playback.revision && doc.editor.missed_start(Uint32Array.from(things));
    if (!name) return;
    playback.seek(0);
    notices.add({ text: `The clock went back to 0, to show the ${name} from its start.` });
  }

  doc.on("placed", (things) => {
    waiting = { things, revision: playback.revision };
    check();
  });
  playback.on("moved", check);
}
