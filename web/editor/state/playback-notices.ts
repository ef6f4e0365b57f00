// Tells the user what playing did by itself: replacing controls, stopping the loop, restarting or reaching a limit.
// Also says when something waits for the clock.

import type { Stage } from "../../render/stage.ts";
import type { DocumentStore } from "./document.ts";
import type { Notice, NoticeStore } from "./notices.ts";

const LIMIT = "limit-reached";

export function explainPlayback(stage: Stage, doc: DocumentStore, notices: NoticeStore): void {
  const { playback } = stage;
  const offer = (label: string, run: () => void) => ({
    label,
    run() {
      notices.dismiss();
      run();
    },
  });

  let undoOffer: Notice | undefined;
  playback.on("replaced", (text) => {
    undoOffer = { text, stays: true, action: offer("Undo", () => doc.undo()) };
    notices.say(undoOffer);
  });
  doc.on("edited", () => {
    // Undo would now take back something else.
    if (notices.current === undoOffer && !playback.simulation.can_undo_stretch()) notices.dismiss();
  });

  playback.on("loopStopped", (seconds) => {
    // A figure has no control for its loop.
    if (stage.isEmbedded || notices.current?.error) return;
    const action = offer("Loop again", () => playback.setLoop(seconds));
    notices.say({ text: "The loop is off, so that you can watch what follows.", action });
  });

  playback.on("restarted", (seconds) => {
    const time = `${Math.round(seconds)} s`;
    const text = `The clock went back to 0, since playing ${time} again with this change would be slow.`;
    notices.add({ text, action: offer(`Go to ${time}`, () => playback.seek(seconds)) });
  });

  const paused = {
    text: "The clock is paused, so this has not happened yet.",
    action: offer("Play", () => playback.setPlaying(true)),
  };
  // Afterwards, since a tool may start the clock itself. Anything else that was said matters more.
  const mindPause = () => queueMicrotask(() => playback.playing || notices.current || notices.say(paused));
  playback.on("acted", mindPause);
  doc.on("placed", (things) => things.some((thing) => doc.editor.thing(thing)?.emits) && mindPause());
  playback.on("moved", () => notices.current === paused && notices.dismiss());

  let limit: string | undefined;
  let jumps = -1;
  function lookForLimit(): void {
    jumps = playback.jumps;
    const text = doc.analysis.log(0, { kind: LIMIT }, 1).at(0)?.text;
    if (text && text !== limit) notices.say({ text, error: true });
    limit = text;
  }
  playback.on("opened", () => {
    limit = undefined;
    lookForLimit();
  });
  playback.on("happened", (events) => events.some(({ kind }) => kind === LIMIT) && lookForLimit());
  // A seek announces no events.
  playback.on("moved", () => playback.jumps !== jumps && lookForLimit());
}
