// Play, pause, step, speed and the timeline.

import type { Stage } from "../render/stage.ts";
import type { Playback } from "../sim/playback.ts";
import { ICONS, IconButton } from "./icon.tsx";
import { SpeakerButton } from "./speaker-button.tsx";
import { Timeline } from "./timeline.tsx";
import { useClock } from "./use-clock.ts";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];

/** What is heard follows what is in view. */
export function Transport({ playback, stage }: { playback: Playback; stage: Stage }) {
  const { playing } = playback;
  const unit = playback.about.uses_a_game ? "one tic" : "a little";
  return (
    <div class="transport">
      <IconButton path={ICONS.restart} label="Restart" keys="Home" onClick={() => playback.seek(0)} />
      <IconButton
        path={ICONS.back}
        label={`Back ${unit}`}
        keys=","
        data-minor
        onClick={() => playback.step(-1)}
      />
      <IconButton
        path={playing ? ICONS.pause : ICONS.play}
        label={playing ? "Pause" : "Play"}
        keys="Space"
        data-main
        onClick={() => playback.setPlaying(!playing)}
      />
      <IconButton path={ICONS.forward} label={`Step ${unit}`} keys="." onClick={() => playback.step(1)} />
      <select
        aria-label="Speed"
        value={playback.speed}
        onChange={(event) => playback.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <Timeline playback={playback} />
      <Clock playback={playback} />
      <SpeakerButton playback={playback} stage={stage} />
    </div>
  );
}

function Clock({ playback }: { playback: Playback }) {
  useClock(playback, 50);
  return (
    <span class="clock" role="timer">
      {playback.now.toFixed(2)} s{playback.about.uses_a_game && <small>tic {playback.tic}</small>}
    </span>
  );
}
