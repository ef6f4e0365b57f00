// What the editor shows for runners: the frame timeline under the map, and the readout while driving.

import { framesOf } from "../../../sim/runners.ts";
import type { RunnerView } from "../../../sim/types.ts";
import { FRAME_TIMELINE_CSS, FrameTimeline } from "../../../ui/frames/frame-timeline.tsx";
import { Icon } from "../../../ui/icon.tsx";
import { useClock } from "../../../ui/use-clock.ts";
import { useStores } from "../../state/stores.ts";
import { bindings, type Control, inputName } from "./bindings.ts";
import { BindingsDialog } from "./bindings-dialog.tsx";
import { driverOf, lockMouse, mouseIsLocked } from "./drive-tool.ts";
import type { Driver } from "./driver.ts";
import styles from "./footsteps.css?inline";
import { HopsDialog } from "./hops-dialog.tsx";
import { selectedRunner } from "./path-handles.ts";

export const FOOTSTEPS_CSS = FRAME_TIMELINE_CSS + styles;

/** How many of the latest hops the readout lists, and for how many seconds. */
const RECENT = { hops: 6, seconds: 5 };

/** It starts folded where runners are not all that moves, and on a small screen. */
export function FrameDock() {
  const stores = useStores();
  const { playback, layout } = stores;
  const thing = (driverOf(stores).value?.runner() ?? selectedRunner(stores))?.thing;
  const folded = playback.about.has_forces || innerWidth < 760 || innerHeight < 620;
  return (
    <FrameTimeline playback={playback} thing={thing} folded={folded}>
      <button type="button" class="to-hops" onClick={() => layout.openDialog(HopsDialog)}>
        <Icon path="M3 12h1M7 8v8M10.5 4v16M14 7v10M17.5 10v4M21 12h.01" />
        <span>Hear your FOG</span>
      </button>
    </FrameTimeline>
  );
}

export function DriveReadout() {
  const stores = useStores();
  const { layout } = stores;
  const driver = driverOf(stores).value;
  if (!driver) return null;
  const runner = driver.runner();
  if (!runner) return <p class="card drive">Click a floor to put a runner there.</p>;

  const locked = mouseIsLocked.value;
  const keysOf = (control: Control) =>
    bindings.table[control]
      .filter((input) => input && (locked || !/^(Wheel|Mouse)/.test(input)))
      .map(inputName);
  const moves = (["forward", "left", "back", "right"] as const).flatMap(
    (control) => keysOf(control)[0] ?? [],
  );
  const keys = [
    ["Move", moves.join(" ")],
    ["Jump", keysOf("jump").join(", ")],
    ["Duck", keysOf("duck").join(", ")],
    ["Walk", keysOf("walk")[0]],
    ["Let go", locked && "Escape"],
  ];
  return (
    <section class="card drive" aria-label="Driving">
      <Figures driver={driver} runner={runner} />
      <dl class="for-keys">
        {keys.map(
          ([name, inputs]) =>
            inputs && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{inputs}</dd>
              </div>
            ),
        )}
      </dl>
      {!locked && (
        <div class="buttons for-keys">
          <button type="button" class="primary" onClick={() => lockMouse(stores)}>
            Lock the mouse
          </button>
          <button type="button" onClick={() => layout.openDialog(BindingsDialog)}>
            Rebind
          </button>
        </div>
      )}
      <div class="buttons for-touch">
        <HoldButton driver={driver} control="jump" label="Jump" />
        <HoldButton driver={driver} control="duck" label="Duck" />
      </div>
    </section>
  );
}

function HoldButton({ driver, control, label }: { driver: Driver; control: Control; label: string }) {
  const release = (event: PointerEvent) => driver.release(label, event.timeStamp);
  return (
    <button
      type="button"
      onPointerDown={(event) => driver.press(label, control, event.timeStamp)}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
    >
      {label}
    </button>
  );
}

function Figures({ driver: { playback }, runner }: { driver: Driver; runner: RunnerView }) {
  useClock(playback, 50);
  const frames = framesOf(playback, runner.thing, playback.now - RECENT.seconds, playback.now);
  const fogs = frames.flatMap(({ takeOff }) => takeOff?.fog ?? []).slice(-RECENT.hops);
  const { levelSpeed = 0, speed = 0 } = frames.at(-1) ?? {};
  return (
    <div class="figures">
      <p>
        <b data-figure="speed">{Math.round(levelSpeed)}</b>
        <small>{speed > runner.silent_speed ? "units a second" : "silent"}</small>
      </p>
      <p>
        <b data-figure="fog">{fogs.at(-1) ?? "–"}</b>
        <small>FOG{fogs.length > 1 && `, after ${fogs.slice(0, -1).join(" ")}`}</small>
      </p>
    </div>
  );
}
