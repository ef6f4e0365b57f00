// Play, pause, step, speed and the timeline.

import type { Stage } from "../render/stage.ts";
import type { Player } from "../sim/playback.ts";
import { useSignal } from "./hooks.ts";
import { ICONS, IconButton } from "./icon.tsx";
import { SpeakerButton } from "./speaker-button.tsx";
import { Timeline } from "./timeline.tsx";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];

/** What is heard follows what is in view. */
export function Transport({ player, stage }: { player: Player; stage: Stage }) {
  useSignal(player.changed);
  const { playing } = player;
  return (
    <div class="transport">
      <IconButton path={ICONS.restart} label="Restart" keys="Home" onClick={() => player.seek(0)} />
      <IconButton
        path={ICONS.back}
        label="Back one tic"
        keys=","
        data-minor
        onClick={() => player.step(-1)}
      />
      <IconButton
        path={playing ? ICONS.pause : ICONS.play}
        label={playing ? "Pause" : "Play"}
        keys="Space"
        data-main
        onClick={() => player.setPlaying(!playing)}
      />
      <IconButton path={ICONS.forward} label="Step one tic" keys="." onClick={() => player.step(1)} />
      <select
        aria-label="Speed"
        value={player.speed}
        onChange={(event) => player.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <Timeline player={player} />
      <Clock player={player} />
      <SpeakerButton player={player} stage={stage} />
    </div>
  );
}

function Clock({ player }: { player: Player }) {
  useSignal(player.moved, 50);
  return (
    <span class="clock" role="timer">
      {player.now.toFixed(2)} s<small>tic {player.tic}</small>
    </span>
  );
}
