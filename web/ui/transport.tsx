// Play, pause, step, speed and the timeline. A figure lays the same controls out in its own way.

import type { ComponentChildren } from "preact";
import type { Stage } from "../render/stage.ts";
import type { Playback } from "../sim/playback.ts";
import { ICONS, IconButton } from "./icon.tsx";
import { SpeakerButton } from "./speaker-button.tsx";
import { Timeline } from "./timeline.tsx";
import { useClock } from "./use-clock.ts";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];

/** What is heard follows what is in view. */
export function Transport({ stage, children }: { stage: Stage; children?: ComponentChildren }) {
  const { playback } = stage;
  return (
    <div class="transport">
      <RestartButton stage={stage} />
      <TicButton playback={playback} tics={-1} />
      <PlayButton playback={playback} />
      <TicButton playback={playback} tics={1} />
      <SpeedPicker playback={playback} />
      <Timeline playback={playback} />
      <Clock playback={playback} />
      {children}
      <SpeakerButton playback={playback} stage={stage} />
    </div>
  );
}

export function RestartButton({ stage }: { stage: Stage }) {
  return <IconButton path={ICONS.restart} label="Restart" keys="Home" onClick={() => stage.restart()} />;
}

export function PlayButton({ playback }: { playback: Playback }) {
  const { playing } = playback;
  return (
    <IconButton
      path={playing ? ICONS.pause : ICONS.play}
      label={playing ? "Pause" : "Play"}
      keys="Space"
      data-main
      onClick={() => playback.setPlaying(!playing)}
    />
  );
}

export function TicButton({ playback, tics }: { playback: Playback; tics: 1 | -1 }) {
  const unit = playback.about.uses_a_game ? "one tic" : "a little";
  const isBack = tics < 0;
  return (
    <IconButton
      path={isBack ? ICONS.back : ICONS.forward}
      label={`${isBack ? "Back" : "Step"} ${unit}`}
      keys={isBack ? "," : "."}
      data-minor={isBack || undefined}
      onClick={() => playback.step(tics)}
    />
  );
}

export function SpeedPicker({ playback }: { playback: Playback }) {
  return (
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
  );
}

export function Clock({ playback }: { playback: Playback }) {
  useClock(playback, 50);
  return (
    <span class="clock" role="timer">
      {playback.now.toFixed(2)} s{playback.about.uses_a_game && <small>tic {playback.tic}</small>}
    </span>
  );
}
