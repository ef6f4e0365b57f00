// Turns sound on and off. The synthesiser and the mixer are fetched only when it is first turned on.

import { useEffect, useState } from "preact/hooks";
import { audioOf, newAudioContext } from "../audio/output.ts";
import type { Stage } from "../render/stage.ts";
import type { Playback } from "../sim/playback.ts";
import { IconButton } from "./icon.tsx";

const CONE = "M3.5 9.5H7l4.5-4v13L7 14.5H3.5z";
const ON = `${CONE}M15 9a4.2 4.2 0 0 1 0 6M17.7 6.2a8.2 8.2 0 0 1 0 11.6`;
const OFF = `${CONE}M15.5 9.5l5 5M20.5 9.5l-5 5`;

export function SpeakerButton({ playback, stage }: { playback: Playback; stage: Stage }) {
  const audio = audioOf(stage);
  const context = audio.context.value;
  const [failed, setFailed] = useState(false);
  const fail = () => {
    audio.context.value = undefined;
    setFailed(true);
  };

  useEffect(() => {
    if (!context) return;
    const connected = import("../audio/speaker.ts")
      .then(({ connectSpeaker }) => connectSpeaker(context, playback, stage))
      .catch(fail);
    return () => void connected.then((stop) => stop?.()).then(() => context.close());
  }, [context, playback, stage]);

  function toggle(): void {
    setFailed(false);
    try {
      audio.context.value = context ? undefined : newAudioContext();
    } catch {
      fail();
    }
  }

  return (
    <IconButton
      path={context ? ON : OFF}
      label="Audio"
      title={failed ? "Sound could not be started" : `Turn audio ${context ? "off" : "on"}`}
      aria-pressed={Boolean(context)}
      onClick={toggle}
    />
  );
}
