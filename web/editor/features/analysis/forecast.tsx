// A voodoo doll's future: its steps as a list, and its way on the map with the same numbers.

import { INK, PAPER, TRIGGER } from "../../../render/palette.ts";
import type { Pen } from "../../../render/pen.ts";
import type { Forecast, ForecastStep } from "../../../sim/types.ts";
import { areaOfSelection } from "../../common/picking.ts";
import { useOverlay } from "../../common/use-overlay.ts";
import { useStores } from "../../state/stores.ts";
import { paintArrowheads, paintBadge } from "./painting.ts";
import { useHighlight } from "./place.tsx";

/** The steps that cross a line, in order through all the forecasts. Their places are their numbers. */
const crossings = (forecasts: Forecast[]) =>
  forecasts.flatMap(({ steps }) => steps.filter(({ lines }) => lines.length));

function paint(pen: Pen, forecasts: Forecast[]): void {
  for (const stretch of forecasts.flatMap(({ path }) => path)) {
    pen.faded(0.85, () => pen.line(stretch).stroke(PAPER, 5.5));
    pen.line(stretch).stroke(INK, 2, undefined, [6, 5]);
    paintArrowheads(pen, stretch);
  }
  // A loop crosses the same lines again, and the first number stays on top.
  for (const [index, { at }] of [...crossings(forecasts).entries()].reverse())
    paintBadge(pen, at, String(index + 1), TRIGGER);
}

export function Forecasts({ forecasts }: { forecasts: Forecast[] }) {
  useOverlay(({ pen, pane }) => pane === 0 && paint(pen, forecasts));
  const numbered = crossings(forecasts);
  return (
    <>
      {forecasts.map(({ title, steps }) => (
        <div key={title} class="forecast">
          <h4>{title}</h4>
          <ol aria-label={title}>
            {steps.map((step, index) => (
              <Step key={index} step={step} number={numbered.indexOf(step) + 1} />
            ))}
          </ol>
        </div>
      ))}
    </>
  );
}

function Step({ step, number }: { step: ForecastStep; number: number }) {
  const stores = useStores();
  const { seconds, tics, message, at, lines, sectors } = step;
  const highlight = useHighlight({ lines, sectors });
  const show = () =>
    stores.stage.zoomTo(areaOfSelection(stores, sectors.length ? { sectors } : { lines }) ?? [at, at]);
  return (
    <li>
      <button type="button" title={`After ${tics} tics. Show the place`} onClick={show} {...highlight}>
        <b data-numbered={number > 0}>{number || ""}</b>
        <time>+{seconds.toFixed(2)} s</time>
        <span>{message}</span>
      </button>
    </li>
  );
}
