// The whole sandbox: the figure's stage and transport, with tools and panels around them.

import { useEffect, useState } from "preact/hooks";
import { Announcer } from "../../ui/announcer.tsx";
import { useSignal } from "../../ui/hooks.ts";
import { ICONS, IconButton } from "../../ui/icon.tsx";
import { LayerBar } from "../../ui/layer-bar.tsx";
import { Legend } from "../../ui/legend.tsx";
import { LevelBar } from "../../ui/level-bar.tsx";
import { StageView, ZoomButtons } from "../../ui/stage-view.tsx";
import { Transport } from "../../ui/transport.tsx";
import { DifferenceBar } from "../features/analysis/compare.tsx";
import { openDropped } from "../features/files/following.ts";
import { DriveReadout, FrameDock } from "../features/footsteps/dock.tsx";
import { ProbeDock } from "../features/grid/probe-dock.tsx";
import type { WorkshopProps } from "../state/stores.ts";
import { listenForCommands } from "./commands.ts";
import { Header } from "./header.tsx";
import { SidePanel } from "./side-panel.tsx";
import { ToolOptions } from "./tool-options.tsx";
import { ToolRail } from "./tool-rail.tsx";

export function Editor({ workshop }: WorkshopProps) {
  useSignal(workshop.changed);
  const { stage, player, dialog: Dialog, waiting } = workshop;
  const dropping = useFileDrop({ workshop });
  useEffect(() => {
    const mounted = new AbortController();
    listenForCommands(workshop, document, mounted.signal);
    return () => mounted.abort();
  }, [workshop]);

  return (
    <div class="editor">
      <Header workshop={workshop} />
      <ToolRail workshop={workshop} />
      <ToolOptions workshop={workshop} />
      <main class="middle">
        <StageView stage={stage}>
          <div class="over top">
            <LayerBar player={player} />
            <LevelBar player={player} />
            <DriveReadout workshop={workshop} />
          </div>
          <div class="over bottom">
            <Legend stage={stage} />
          </div>
          <ZoomButtons stage={stage} />
          <Notices workshop={workshop} />
          {(dropping || waiting) && (
            <div class="veil" role="status">
              <p class="card">{waiting ?? "Drop a WAD, zip, PK3 or scenario. It stays in your browser."}</p>
            </div>
          )}
        </StageView>
        {workshop.probe && <ProbeDock workshop={workshop} probe={workshop.probe} />}
        <FrameDock workshop={workshop} />
        <DifferenceBar workshop={workshop} />
        <Transport player={player} stage={stage} />
        {/* A scene that loops would say the same for ever. */}
        <Announcer player={player} isWanted={() => !player.loop || stage.element.matches(":focus")} />
      </main>
      <SidePanel workshop={workshop} />
      {Dialog && <Dialog workshop={workshop} />}
    </div>
  );
}

function Notices({ workshop }: WorkshopProps) {
  const { notice } = workshop;
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class="card notice" data-error={notice.error} role={notice.error ? "alert" : undefined}>
          <p>{notice.text}</p>
          {notice.action && (
            <button type="button" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          <IconButton path={ICONS.close} label="Dismiss" onClick={() => workshop.say(undefined)} />
        </div>
      )}
    </div>
  );
}

/** Opens files dropped anywhere on the page. Returns whether one is being held over it. */
function useFileDrop({ workshop }: WorkshopProps): boolean {
  const [dropping, setDropping] = useState(false);
  useEffect(() => {
    const mounted = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setDropping(type === "dragover");
        if (type === "drop") openDropped(workshop, event.dataTransfer);
      };
      addEventListener(type, listener, { signal: mounted.signal });
    }
    // No pointer event comes during a drag, so one means that it is over.
    addEventListener("pointermove", () => setDropping(false), { signal: mounted.signal });
    return () => mounted.abort();
  }, [workshop]);
  return dropping;
}
