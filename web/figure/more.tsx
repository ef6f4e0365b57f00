// The controls that a figure keeps folded away.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Playback } from "../sim/playback.ts";
import { ICONS, Icon } from "../ui/icon.tsx";
import { LayerBar } from "../ui/layer-bar.tsx";
import { Legend } from "../ui/legend.tsx";
import { LevelBar } from "../ui/level-bar.tsx";
import { SpeakerButton } from "../ui/speaker-button.tsx";
import { ZoomButtons } from "../ui/stage-view.tsx";
import { adoptStyles } from "../ui/styles.ts";
import { hintOf, optionsOf, type PlayContext, type Tool } from "../ui/tool.ts";
import { OptionControl } from "../ui/tool-option.tsx";
import { Clock, RestartButton, SpeedPicker, TicButton } from "../ui/transport.tsx";
import type { Toolset } from "./toolset.ts";

interface ToolProps {
  toolset: Toolset;
  tool: Tool<PlayContext> | undefined;
  onTake(tool: Tool<PlayContext>): void;
}

export function ToolButtons({ toolset, tool, onTake }: ToolProps) {
  return (
    <div class="tool-buttons">
      {toolset.tools.map((offered) => (
        <button
          key={offered.id}
          type="button"
          aria-label={offered.name}
          aria-pressed={offered === tool}
          title={`${offered.hint} (${offered.key})`}
          onClick={() => onTake(offered)}
        >
          <Icon path={offered.icon} />
          <span>{offered.name}</span>
        </button>
      ))}
      {toolset.extras}
    </div>
  );
}

interface MoreProps extends ToolProps {
  host: HTMLElement;
  isFull: boolean;
  hasToolButtons: boolean;
  /** The figure grows by as much, so that the map keeps its size. */
  onHeight(pixels: number): void;
}

export function More({ host, isFull, hasToolButtons, onHeight, ...tools }: MoreProps) {
  const { toolset, tool } = tools;
  const { stage } = toolset.context;
  const { playback, view } = stage;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = () => onHeight(ref.current?.getBoundingClientRect().height ?? 0);
    // In the next frame, since the stage is being watched too.
    const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
    sizes.observe(ref.current as Element);
    measure();
    return () => {
      sizes.disconnect();
      onHeight(0);
    };
  }, [onHeight]);
  // Only a scenario that is about heights, or about coverage, needs the control for them.
  const hasLevels = view.zLevel.value !== undefined || view.coverage.value || view.shows("squares");
  const [keepsLevels] = useState(hasLevels);
  return (
    <div ref={ref} class="more">
      {isFull && (
        <div class="row">
          <RestartButton stage={stage} />
          <TicButton playback={playback} tics={-1} />
          <TicButton playback={playback} tics={1} />
          <SpeedPicker playback={playback} />
          <Clock playback={playback} />
          <SpeakerButton playback={playback} stage={stage} />
          <ZoomButtons stage={stage} />
          <LayerBar view={view} />
          {(hasLevels || keepsLevels) && <LevelBar view={view} />}
        </div>
      )}
      {tool && (
        <div class="row options">
          {hasToolButtons && <ToolButtons {...tools} />}
          {optionsOf(tool, toolset.context).map((option) => (
            <OptionControl key={option.label} option={option} context={toolset.context} figure={stage} />
          ))}
          <p class="muted">{hintOf(tool)}</p>
        </div>
      )}
      <Legend stage={stage} />
      {isFull && playback.about.has_runner && <Frames host={host} playback={playback} />}
    </div>
  );
}

/** A runner's frames. Their code is loaded when the reader first unfolds them. */
function Frames({ host, playback }: { host: HTMLElement; playback: Playback }) {
  const [loaded, setLoaded] = useState<typeof import("../ui/frames/frame-timeline.tsx")>();
  const shadow = host.shadowRoot as ShadowRoot;
  // The button that was pressed is gone, so its replacement takes the focus.
  useLayoutEffect(
    () => loaded && shadow.querySelector<HTMLElement>(".frames button")?.focus(),
    [loaded, shadow],
  );
  if (loaded) return <loaded.FrameTimeline playback={playback} isEmbedded />;
  async function unfold() {
    const module = await import("../ui/frames/frame-timeline.tsx");
    adoptStyles(shadow, module.FRAME_TIMELINE_CSS);
    setLoaded(module);
  }
  return (
    <div class="row folded">
      <button type="button" aria-expanded={false} onClick={unfold}>
        <Icon path={ICONS.forward} />
        Frames
      </button>
      <span class="muted">Each hop and step of a runner</span>
    </div>
  );
}
