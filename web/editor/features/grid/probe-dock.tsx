// Under the map: the probe's level over time, what makes it up, and a side cut through it.

import { useMemo } from "preact/hooks";
import { FLOORS, FONT, INK, inTheme, PAPER, SELECTED, soundColour, WALL } from "../../../render/palette.ts";
import type { Painter } from "../../../render/scene.ts";
import { PLOTTED, type Probe } from "../../../sim/probe.ts";
import type { Reading } from "../../../sim/types.ts";
import { ICONS, IconButton } from "../../../ui/icon.tsx";
import { Sketch } from "../../../ui/sketch.tsx";
import { useClock } from "../../../ui/use-clock.ts";
import { useOverlay } from "../../common/use-overlay.ts";
import { useStores } from "../../state/stores.ts";
import { ListenButton } from "./listen-from-here.tsx";
import { probeOf } from "./probe-tool.ts";

type ProbeProps = { probe: Probe };

/** Squares to either side of the probe in the side cut, and z-levels above and below it. */
const REACH = { across: 10, up: 5 };
const AXIS = 20;

export function ProbeDock() {
  const placed = probeOf(useStores());
  const remove = () => {
    placed.value = undefined;
  };
  return placed.value ? <Readings probe={placed.value} onRemove={remove} /> : null;
}

function Readings({ probe, onRemove }: ProbeProps & { onRemove(): void }) {
  const { stage, playback, doc } = useStores();
  useClock(playback, 45);
  useOverlay(useMemo(() => markerOf(probe), [probe]));

  const reading = doc.analysis.probe(probe.at, stage.view.zLevel.value);
  const heard = playback.readGrid(() => `level ${Math.round(reading?.level ?? 0)}`) ?? "working it out…";
  const level = !reading ? "off the grid" : reading.solid ? "solid" : heard;
  const where =
    stage.view.zLevel.value === undefined
      ? "the loudest of its column"
      : `on z-level ${stage.view.zLevel.value}`;
  return (
    <section class="probe" aria-label="Probe">
      <header>
        <h2>Probe: {level}</h2>
        <span class="muted">{where}</span>
        <ListenButton ear={probe} />
        <IconButton path={ICONS.close} label="Remove the probe" onClick={onRemove} />
      </header>
      {reading && (
        <>
          <Plot probe={probe} />
          <Parts reading={reading} />
          <SideCut reading={reading} />
        </>
      )}
    </section>
  );
}

function markerOf({ at }: Probe): Painter {
  return ({ pen, playback }) => {
    const { origin, square } = playback.about.grid;
    const [left, bottom] = at.map(
      (along, axis) => origin[axis] + Math.floor((along - origin[axis]) / square) * square,
    );
    const y = bottom + square / 2;
    pen
      .line([
        [left - REACH.across * square, y],
        [left + (REACH.across + 1) * square, y],
      ])
      .stroke(SELECTED, 1, undefined, [2, 5]);
    pen
      .box([
        [left, bottom],
        [left + square, bottom + square],
      ])
      .stroke(PAPER, 4.5);
    pen.stroke(SELECTED, 2);
  };
}

function Plot({ probe }: ProbeProps) {
  const { playback, stage } = useStores();
  useClock(playback, 45);
  const levels = probe.levels(stage.view.zLevel.value);
  const steps = Math.ceil(PLOTTED / playback.about.grid.step) + 1;
  const peak = Math.round(Math.max(0, ...levels));
  return (
    <figure>
      <figcaption>
        The last {PLOTTED} seconds, peaking at {peak}
      </figcaption>
      <Sketch
        label={`The level over time, peaking at ${peak}`}
        paint={(ctx, { width, height }, colour) => {
          const y = (level: number) => 6 + (height - 12) * (1 - level / 20);
          Object.assign(ctx, { font: `10px ${FONT}`, textAlign: "right", textBaseline: "middle" });
          for (const level of [0, 10, 20]) {
            ctx.fillStyle = colour("--muted");
            ctx.fillText(String(level), AXIS - 5, y(level));
            ctx.fillStyle = colour("--edge");
            ctx.fillRect(AXIS, Math.round(y(level)), width, 1);
          }
          const bar = (width - AXIS) / steps;
          ctx.fillStyle = colour("--accent");
          levels.forEach((level, index) => {
            ctx.fillRect(
              width - (levels.length - index) * bar,
              y(level),
              bar > 3 ? bar - 1 : bar,
              y(0) - y(level),
            );
          });
        }}
      />
    </figure>
  );
}

function Parts({ reading }: { reading: Reading }) {
  return (
    <figure>
      <figcaption>What makes it up</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus */}
      <ul tabIndex={0} aria-label="The sounds in this square">
        {reading.parts.slice(0, 24).map(({ event, echoes, level }) => (
          <li key={`${event?.id} ${echoes}`} title={event?.text}>
            <b>{level.toFixed(1)}</b>
            <span>
              {echoes === 0 ? "direct" : echoes === 1 ? "1 echo" : `${echoes} echoes`}
              {event && (
                <span class="muted">
                  , {event.audible?.variant ? "footstep" : event.audible?.sample} at {event.time.toFixed(2)} s
                </span>
              )}
            </span>
          </li>
        ))}
        {!reading.parts.length && <li class="muted">Silence</li>}
      </ul>
    </figure>
  );
}

function SideCut({ reading }: { reading: Reading }) {
  const { doc, playback, stage } = useStores();
  const [lowest, highest] = playback.about.grid.levels;
  const theme = stage.theme.value;
  const columns = 2 * REACH.across + 1;
  const rows = Math.min(highest - lowest + 1, 2 * REACH.up + 1);
  const bottom = Math.min(Math.max(lowest, reading.z_level - REACH.up), highest - rows + 1);
  const levels = doc.analysis.side_cut(
    [reading.column - REACH.across, reading.row, columns, 1],
    stage.view.coverage.value,
  );
  const sideIn = (width: number, height: number) =>
    Math.floor(Math.min((width - AXIS) / columns, height / rows));
  return (
    <figure>
      <figcaption>Side cut, west to east</figcaption>
      <Sketch
        label="A side cut through the probe"
        onPick={(_, y, { width, height }) => {
          const row = rows - 1 - Math.floor(y / sideIn(width, height));
          if (row >= 0) stage.view.zLevel.value = bottom + row;
        }}
        paint={(ctx, { width, height }, colour) => {
          const side = sideIn(width, height);
          const top = (zLevel: number) => (rows - 1 - (zLevel - bottom)) * side;
          Object.assign(ctx, {
            font: `${Math.min(10, side * 0.62 + 1)}px ${FONT}`,
            textAlign: "center",
            textBaseline: "middle",
          });
          for (let zLevel = bottom; zLevel < bottom + rows; zLevel++) {
            ctx.fillStyle = colour("--muted");
            ctx.fillText(String(zLevel), AXIS / 2 - 2, top(zLevel) + side / 2);
            for (let column = 0; column < columns; column++) {
              const [level, left] = [levels[(zLevel - lowest) * columns + column], AXIS + column * side];
              ctx.fillStyle =
                level < 0
                  ? inTheme(theme, WALL)
                  : level
                    ? soundColour(theme, level)
                    : inTheme(theme, FLOORS[1]);
              ctx.fillRect(left, top(zLevel), side - 0.5, side - 0.5);
              ctx.fillStyle = inTheme(theme, level > 10 ? PAPER : INK);
              if (level > 0 && side >= 13)
                ctx.fillText(String(level), left + side / 2, top(zLevel) + side / 2);
            }
          }
          Object.assign(ctx, { strokeStyle: SELECTED, lineWidth: 2 });
          ctx.strokeRect(AXIS + REACH.across * side, top(reading.z_level) + 0.5, side - 0.5, side - 1);
        }}
      />
    </figure>
  );
}
