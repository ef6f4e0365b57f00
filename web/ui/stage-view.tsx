// The stage in the page, with its panes' titles and whatever floats over it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Stage } from "../render/stage.ts";
import { CubeView } from "./cube-view.tsx";
import { ICONS, IconButton } from "./icon.tsx";
import { ProjectileTable } from "./projectile-table.tsx";
import { showCrosshair } from "./stage-keys.ts";

export function StageView({ stage, children }: { stage: Stage; children?: ComponentChildren }) {
  const { playback } = stage;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Whoever comes by the keyboard points with it too.
    const onfocus = () => stage.element.matches(":focus-visible") && showCrosshair(stage);
    Object.assign(stage.element, { tabIndex: 0, role: "application", ariaLabel: "Map", onfocus });
    holder.current?.replaceChildren(stage.element);
    return () => stage.element.remove();
  }, [stage]);

  const { panes } = playback.about;
  const { goingTo = 0 } = playback;
  const [[left, bottom], [right, top]] = stage.panes[0].geometry.area;
  return (
    <div
      class="stage"
      data-panes={panes.length}
      data-kept={playback.about.view.compare?.map && true}
      data-tall={top - bottom > right - left || undefined}
    >
      <div ref={holder} />
      {panes.length > 1 && (
        <div class="panes pane-titles">
          {panes.map((title) => (
            <div key={title}>
              <b class="card">{title}</b>
            </div>
          ))}
        </div>
      )}
      {(playback.slowed || goingTo > 0) && (
        <p class="card slowed" role="status">
          {playback.slowed && "This scenario is heavy, so it is running slower than real time. "}
          {goingTo > 0 && (
            <button type="button" class="link" onClick={() => playback.seek(playback.now)}>
              Stop going to {goingTo.toFixed(1)} s
            </button>
          )}
        </p>
      )}
      <CubeView stage={stage} />
      {children}
      <ProjectileTable view={stage.view} />
    </div>
  );
}

export function ZoomButtons({ stage }: { stage: Stage }) {
  return (
    <div class="card zoom">
      <IconButton path={ICONS.plus} label="Zoom in" keys="+" onClick={() => stage.zoom(1.5)} />
      <IconButton path={ICONS.minus} label="Zoom out" keys="-" onClick={() => stage.zoom(1 / 1.5)} />
      <IconButton path={ICONS.fit} label="Show the whole map" keys="0" onClick={() => stage.showAll()} />
    </div>
  );
}
