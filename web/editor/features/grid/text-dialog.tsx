// The text notation, in and out.

import { useEffect, useState } from "preact/hooks";
import { squaresIn } from "../../../render/layers/sound.ts";
import { isCrash, messageOf } from "../../../sim/errors.ts";
import { Copyable, Dialog } from "../../common/dialog.tsx";
import { type Stores, useStores } from "../../state/stores.ts";

const EXAMPLE = "XXXXXXXXX\nX000X000X\nX090X000X\nX0000000X\nXXXXXXXXX";
/** More than this is no longer text that anybody reads. */
const MOST_SQUARES = 250_000;

function frameInView({ stage, playback, doc }: Stores): string | undefined {
  const squares = squaresIn(stage.camera.area(stage.size), playback.about.grid, 0);
  const zLevel = stage.view.zLevel.value;
  const [lowest, highest] = playback.about.grid.levels;
  const count = squares
    ? squares[2] * squares[3] * (zLevel === undefined ? highest - lowest + 1 : 1)
    : Infinity;
  return squares && count <= MOST_SQUARES ? doc.analysis.grid_text(squares, zLevel) : undefined;
}

export function TextGridDialog() {
  const stores = useStores();
  const { playback } = stores;
  const [text, setText] = useState(EXAMPLE);
  const [problem, setProblem] = useState("");
  // The first complete step since the dialog opened.
  const read = () => playback.readGrid(() => ({ text: frameInView(stores) }));
  const [first, setFirst] = useState(read);
  useEffect(() => (first ? undefined : playback.on("moved", () => setFirst(read()))), [stores, first]);
  const frame = first ? first.text : "";

  function open() {
    try {
      stores.doc.openTextGrid(text);
    } catch (error) {
      if (isCrash(error)) throw error;
      setProblem(messageOf(error));
    }
  }

  return (
    <Dialog title="The grid as text">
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
