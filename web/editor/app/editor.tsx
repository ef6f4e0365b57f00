// The whole sandbox: the figure's stage and transport, with tools and panels around them.

import { useEffect, useState } from "preact/hooks";
import { Announcer } from "../../ui/announcer.tsx";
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
import { SquareReadout } from "../features/grid/square-readout.tsx";
import type { Address } from "../features/storage/address.ts";
import { LabelTyping } from "../features/story/label-fields.tsx";
import { AddStepButton, StepBar } from "../features/story/step-bar.tsx";
import { useStores } from "../state/stores.ts";
import { listenForCommands } from "./commands.ts";
import { Header } from "./header.tsx";
import { SidePanel } from "./side-panel.tsx";
import { ToolOptions } from "./tool-options.tsx";
import { ToolRail } from "./tool-rail.tsx";

export function Editor({ address }: { address: Address }) {
  const stores = useStores();
  const { stage, playback, layout } = stores;
  const [Dialog, waiting] = [layout.dialog.value, layout.waiting.value];
  const dropping = useFileDrop();
  useEffect(() => {
    const mounted = new AbortController();
    listenForCommands(stores, document, mounted.signal);
    return () => mounted.abort();
  }, [stores]);

  return (
    <div class="editor">
      <Header address={address} />
      <ToolRail />
      <ToolOptions />
      <main class="middle">
        <StageView stage={stage}>
          <div class="over top">
            <LayerBar view={stage.view} />
            <LevelBar view={stage.view} />
            <DriveReadout />
            <SquareReadout />
          </div>
          <div class="over bottom">
            <Legend stage={stage} />
          </div>
          <ZoomButtons stage={stage} />
          <LabelTyping />
          <Notices />
          {(dropping || waiting) && (
            <div class="veil" role="status">
              <p class="card">
                {waiting ?? "Drop a WAD, zip, PK3, demo, tile level or scenario. It stays in your browser."}
              </p>
            </div>
          )}
        </StageView>
        <ProbeDock />
        <FrameDock />
        <DifferenceBar />
        <StepBar />
        <Transport stage={stage}>
          <AddStepButton />
        </Transport>
        {/* A scene that loops would say the same for ever. */}
        <Announcer playback={playback} isWanted={() => !playback.loop || stage.element.matches(":focus")} />
      </main>
      <SidePanel lessons={address} />
      {Dialog && <Dialog />}
    </div>
  );
}

function Notices() {
  const { notices } = useStores();
  const notice = notices.current;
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
          <IconButton path={ICONS.close} label="Dismiss" onClick={() => notices.dismiss()} />
        </div>
      )}
    </div>
  );
}

/** Opens files dropped anywhere on the page. Returns whether one is being held over it. */
function useFileDrop(): boolean {
  const stores = useStores();
  const [dropping, setDropping] = useState(false);
  useEffect(() => {
    const mounted = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setDropping(type === "dragover");
        if (type === "drop") openDropped(stores, event.dataTransfer);
      };
      addEventListener(type, listener, { signal: mounted.signal });
    }
    // No pointer event comes during a drag, so one means that it is over.
    addEventListener("pointermove", () => setDropping(false), { signal: mounted.signal });
    return () => mounted.abort();
  }, [stores]);
  return dropping;
}
