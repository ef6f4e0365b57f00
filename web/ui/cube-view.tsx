// A small 3D view of the squares around the latest sound, on all their z-levels. Dragging turns it.

import { useRef, useState } from "preact/hooks";
import { soundRgb, type Theme } from "../render/palette.ts";
import type { Stage } from "../render/stage.ts";
import type { Playback } from "../sim/playback.ts";
import type { Squares } from "../sim/types.ts";
import { Sketch } from "./sketch.tsx";
import { useClock } from "./use-clock.ts";

/** Squares shown to each side of the sound, and z-levels shown at most. */
const REACH = 9;
const MOST_LEVELS = 13;
/** How many of the latest events are searched for a sound. */
const SEARCHED = 200;
/** Radians by which the view looks down. */
const TILT = 0.5;

type Cube = [x: number, y: number, z: number, level: number];

interface Block {
  /** In squares. */
  size: [number, number, number];
  cubes: Cube[];
}

/** The sounding squares around the latest sound, counted from the middle of the block. */
function readBlock({ simulation, about }: Playback): Block {
  const { origin, square, levels } = about.grid;
  const count = simulation.event_count(0);
  const at = simulation
    .events(0, Math.max(0, count - SEARCHED), count)
    .findLast(({ audible }) => audible)?.at;
  const [side, height] = [2 * REACH + 1, Math.min(MOST_LEVELS, levels[1] - levels[0] + 1)];
  const cubes: Cube[] = [];
  if (!at) return { size: [side, side, height], cubes };
  const [column, row] = at.map((along, axis) => Math.floor((along - origin[axis]) / square) - REACH);
  const window: Squares = [column, row, side, side];
  // Of a very tall map, the levels from the sound's floor up.
  const loudest = simulation.sound_levels(0, window, undefined, false).some(Boolean);
  let lowest = levels[0];
  while (
    loudest &&
    lowest + height <= levels[1] &&
    !simulation.sound_levels(0, window, lowest, true).some(Boolean)
  )
    lowest++;
  for (let z = 0; loudest && z < height; z++)
    simulation.sound_levels(0, window, lowest + z, false).forEach((level, index) => {
      if (level)
        cubes.push([(index % side) - REACH, Math.floor(index / side) - REACH, z - (height - 1) / 2, level]);
    });
  return { size: [side, side, height], cubes };
}

function paintBlock(
  ctx: CanvasRenderingContext2D,
  { size, cubes }: Block,
  turn: number,
  scale: number,
  theme: Theme,
  edge: string,
) {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const depth = (x: number, y: number) => x * sin + y * cos;
  const project = (x: number, y: number, z: number): [number, number] => [
    (x * cos - y * sin) * scale,
    -(depth(x, y) * Math.sin(TILT) + z * Math.cos(TILT)) * scale,
  ];
  const trace = (corners: number[][]) => {
    ctx.beginPath();
    for (const [x, y, z] of corners) ctx.lineTo(...project(x, y, z));
    ctx.closePath();
  };
  const around = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  ctx.strokeStyle = edge;
  for (const z of [-1, 1]) {
    trace(around.map(([x, y]) => [(x * size[0]) / 2, (y * size[1]) / 2, (z * size[2]) / 2]));
    ctx.stroke();
  }

  // The two upright faces that are turned toward the viewer, and the top.
  const [east, north] = [-Math.sign(sin) / 2, -Math.sign(cos) / 2];
  const faces: [number, number[][]][] = [
    [0.72, around.map(([y, z]) => [east, y / 2, z / 2])],
    [0.86, around.map(([x, z]) => [x / 2, north, z / 2])],
    [1, around.map(([x, y]) => [x / 2, y / 2, 0.5])],
  ];
  const farFirst = cubes.toSorted((a, b) => depth(b[0], b[1]) - depth(a[0], a[1]) || a[2] - b[2]);
  for (const [x, y, z, level] of farFirst)
    for (const [light, corners] of faces) {
      trace(corners.map((corner) => [x + corner[0] * 0.9, y + corner[1] * 0.9, z + corner[2] * 0.9]));
      ctx.fillStyle = `rgb(${soundRgb(theme, level)
        .map((channel) => channel * light)
        .join(" ")} / 0.8)`;
      ctx.fill();
    }
}

export function CubeView({ stage }: { stage: Stage }) {
  const { view, playback } = stage;
  const [lowest, highest] = playback.about.grid.levels;
  return view.showsCubes.value && view.shows("sound") && highest > lowest ? <Cubes stage={stage} /> : null;
}

function Cubes({ stage: { playback, theme } }: { stage: Stage }) {
  useClock(playback, 80);
  const [turn, setTurn] = useState(0.6);
  const block = useRef<Block>(undefined);
  block.current = playback.readGrid(() => readBlock(playback)) ?? block.current;
  const [shown, colours] = [block.current, theme.value];
  return (
    <figure
      class="card cubes"
      onPointerMove={({ buttons, movementX }) => buttons && setTurn(turn + movementX / 60)}
    >
      <Sketch
        label="The latest sound in three dimensions"
        paint={(ctx, { width, height }, colour) => {
          ctx.translate(width / 2, height / 2);
          if (shown) paintBlock(ctx, shown, turn, width / (shown.size[0] * 1.45), colours, colour("--edge"));
        }}
      />
      <figcaption class="muted">The latest sound. Drag to turn it.</figcaption>
    </figure>
  );
}
