// The text notation, in and out.

import { useEffect, useMemo, useState } from "preact/hooks";
import { squaresIn } from "../../../render/layers/sound.ts";
import { isCrash, messageOf } from "../../../sim/errors.ts";
import { Copyable, Dialog } from "../../common/dialog.tsx";
import type { Workshop, WorkshopProps } from "../../state/stores.ts";

const EXAMPLE = "XXXXXXXXX\nX000X000X\nX090X000X\nX0000000X\nXXXXXXXXX";
/** More than this is no longer text that anybody reads. */
const MOST_SQUARES = 250_000;

/** If the text is refused, the open scenario is untouched. */
export function openTextGrid({ core, player }: Workshop, text: string): void {
  player.leaving.emit();
  core.open_grid_text(text);
  player.begin();
  player.setPlaying(true);
}

function frameInView({ core, player, stage }: Workshop): string | undefined {
  const squares = squaresIn(stage.camera.area(stage.size), player);
  const { zLevel } = player.viewing;
  const [lowest, highest] = player.about.grid.levels;
  const count = squares
    ? squares[2] * squares[3] * (zLevel === undefined ? highest - lowest + 1 : 1)
    : Infinity;
  return squares && count <= MOST_SQUARES ? core.grid_text(squares, zLevel) : undefined;
}

export function TextGridDialog({ workshop }: WorkshopProps) {
  const [text, setText] = useState(EXAMPLE);
  const [problem, setProblem] = useState("");
  // The first whole moment since the dialog opened.
  const [hasSettled, setSettled] = useState(workshop.player.settled);
  useEffect(
    () => workshop.player.moved.listen(() => workshop.player.settled && setSettled(true)),
    [workshop],
  );
  const frame = useMemo(() => (hasSettled ? frameInView(workshop) : ""), [workshop, hasSettled]);

  function open() {
    try {
      openTextGrid(workshop, text);
    } catch (error) {
      if (isCrash(error)) throw error;
      setProblem(messageOf(error));
    }
  }

  return (
    <Dialog workshop={workshop} title="The grid as text">
      <p>
        One character to a square: <b>0</b> or <b>.</b> is air, <b>X</b> or <b>#</b> is rock, and <b>1</b>–
        <b>9</b> and <b>a</b>–<b>k</b> are levels 1 to 20. An empty line separates z-levels.
      </p>
      <h3>Paste one in</h3>
      <div class="copyable" data-unwrapped>
        <textarea
          aria-label="A grid to open"
          rows={7}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="button" class="primary" onClick={open}>
          Open
        </button>
      </div>
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
      <h3>Copy what is in view</h3>
      {frame === undefined ? (
        <p class="muted">Bring a smaller part of the map into view, or choose one z-level.</p>
      ) : (
        <div data-unwrapped>
          <Copyable label="The current frame" rows={7} text={frame} />
        </div>
      )}
    </Dialog>
  );
}
