// Tells a screen reader who woke and what fired.

import { useEffect, useState } from "preact/hooks";
import type { Playback } from "../sim/playback.ts";

/** Milliseconds over which happenings are gathered into one announcement. */
const ANNOUNCE_EVERY = 1500;

export function Announcer({ playback, isWanted }: { playback: Playback; isWanted(): boolean }) {
  const [said, say] = useState("");
  useEffect(() => {
    let texts: string[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const announce = () => {
      say(texts.slice(0, 3).join(" ") + (texts.length > 3 ? ` And ${texts.length - 3} more.` : ""));
      texts = [];
    };
    const stop = playback.on("happened", (events) => {
      if (!isWanted()) return;
      for (const { topic, text } of events) {
        if ((topic === "woke" || topic === "line") && texts.push(text) === 1)
          timer = setTimeout(announce, ANNOUNCE_EVERY);
      }
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [playback]);
  return (
    <p class="unseen" aria-live="polite">
      {said}
    </p>
  );
}
