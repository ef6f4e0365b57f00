// Which of the grid's levels the sound layer shows: one z-level or all, now or so far.

import type { Player } from "../sim/playback.ts";
import { useSignal } from "./hooks.ts";

export function LevelBar({ player }: { player: Player }) {
  useSignal(player.changed);
  if (!player.shows("sound")) return null;
  const { zLevel, coverage } = player.viewing;
  const [lowest, highest] = player.about.grid.levels;
  // The slider's first stop, below the lowest level, is all of them.
  const all = lowest - 1;
  return (
    <fieldset class="card layer-bar level-bar" aria-label="Sound layer">
      {highest > lowest && (
        <label title="One z-level, or at the left end the loudest in each column">
          <input
            type="range"
            aria-label="Z-level"
            aria-valuetext={zLevel === undefined ? "all" : String(zLevel)}
            min={all}
            max={highest}
            value={zLevel ?? all}
            onInput={({ currentTarget: { valueAsNumber } }) =>
              player.view({ zLevel: valueAsNumber === all ? undefined : valueAsNumber })
            }
          />
          <span>{zLevel === undefined ? "all z-levels" : `z-level ${zLevel}`}</span>
        </label>
      )}
      <button
        type="button"
        aria-pressed={coverage}
        title="The loudest that each square has been"
        onClick={() => player.view({ coverage: !coverage })}
      >
        So far
      </button>
    </fieldset>
  );
}
