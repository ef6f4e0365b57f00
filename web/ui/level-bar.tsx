// Which of the grid's levels the sound layer shows: one z-level or all, now or so far.

import type { ViewSettings } from "../render/view-settings.ts";

export function LevelBar({ view }: { view: ViewSettings }) {
  if (!view.shows("sound")) return null;
  const [zLevel, coverage] = [view.zLevel.value, view.coverage.value];
  const [lowest, highest] = view.playback.about.grid.levels;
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
            onInput={({ currentTarget: { valueAsNumber } }) => {
              view.zLevel.value = valueAsNumber === all ? undefined : valueAsNumber;
            }}
          />
          <span>{zLevel === undefined ? "all z-levels" : `z-level ${zLevel}`}</span>
        </label>
      )}
      <button
        type="button"
        aria-pressed={view.shows("squares")}
        title="The exact squares and their levels, instead of smooth waves"
        onClick={() => view.show("squares", !view.shows("squares"))}
      >
        Squares
      </button>
      <button
        type="button"
        aria-pressed={coverage}
        title="The loudest that each square has been"
        onClick={() => {
          view.coverage.value = !coverage;
        }}
      >
        So far
      </button>
      {highest > lowest && (
        <button
          type="button"
          aria-pressed={view.showsCubes.value}
          title="The latest sound on all its z-levels"
          onClick={() => {
            view.showsCubes.value = !view.showsCubes.value;
          }}
        >
          3D
        </button>
      )}
    </fieldset>
  );
}
