// A scenario in somebody else's page: the map, a few controls and a caption.

import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Stage } from "../render/stage.ts";
import type { Playback } from "../sim/playback.ts";
import { Announcer } from "../ui/announcer.tsx";
import { ICONS, Icon, IconButton } from "../ui/icon.tsx";
import { LayerBar } from "../ui/layer-bar.tsx";
import { Legend } from "../ui/legend.tsx";
import { LevelBar } from "../ui/level-bar.tsx";
import { sandboxOf } from "../ui/site.ts";
import { StageView, ZoomButtons } from "../ui/stage-view.tsx";
import { adoptStyles } from "../ui/styles.ts";
import { hintOf, optionsOf } from "../ui/tool.ts";
import { OptionControl } from "../ui/tool-option.tsx";
import { Transport } from "../ui/transport.tsx";
import { captureKeys } from "./keys.ts";
import type { Toolset } from "./toolset.ts";

interface FigureProps {
  host: HTMLElement;
  attributes: ReadonlySignal<ReturnType<typeof liveAttributesOf>>;
  toolset: Toolset;
  controls: string;
}

/** Milliseconds without a change before the link is written again. */
const LINK_DELAY = 150;

/** The attributes that can change while a figure plays on. */
export function liveAttributesOf(host: HTMLElement) {
  return { caption: host.getAttribute("caption"), sandbox: sandboxOf(host) };
}

export function Figure({ host, attributes, toolset, controls }: FigureProps) {
  const { stage } = toolset.context;
  const { playback } = stage;
  const [tool, setTool] = useState(toolset.tools.at(0));
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => tool && toolset.use(tool), [toolset, tool]);
  useLayoutEffect(() => captureKeys(figure.current as HTMLElement, toolset, tool, setTool), [toolset, tool]);
  useEffect(() => () => playback.guard(() => stage.gesture?.dispose?.()), [playback, stage]);
  // The map keeps its first shape, whatever is drawn on it later.
  const [shape] = useState(() => shapeOf(stage));

  // Only a scenario that is about heights, or about coverage, needs the control for them.
  const hasLevels =
    playback.about.view.z_level !== undefined ||
    playback.about.view.coverage ||
    playback.about.view.layers.includes("squares");
  const full = controls === "full";
  // A lesson ends with something to try, which mostly needs the editor.
  const own = playback.about.caption.replace(
    /^Try: /m,
    host.hasAttribute("lesson") ? "Try in the sandbox: " : "$&",
  );
  const caption = attributes.value.caption ?? own;
  const sandbox = controls !== "none" && attributes.value.sandbox;
  return (
    <figure
      ref={figure}
      class="figure"
      aria-label={playback.about.title || undefined}
      style={{ "--shape": shape }}
    >
      {(full || tool) && (
        <div class="bar">
          {toolset.tools.map((offered) => (
            <button
              key={offered.id}
              type="button"
              aria-pressed={offered === tool}
              title={`${offered.hint} (${offered.key})`}
              onClick={() => setTool(offered)}
            >
              <Icon path={offered.icon} />
              {offered.name}
            </button>
          ))}
          {toolset.extras}
          {full && <LayerBar view={stage.view} />}
        </div>
      )}
      {tool && (
        <div class="bar options">
          {optionsOf(tool, toolset.context).map((option) => (
            <OptionControl key={option.label} option={option} context={toolset.context} />
          ))}
          <p class="muted">{hintOf(tool)}</p>
        </div>
      )}
      <StageView stage={stage}>
        {full && <ZoomButtons stage={stage} />}
        {controls === "minimal" && <PlayButtons playback={playback} />}
        {toolset.notice}
      </StageView>
      {full && playback.about.has_runner && <Frames host={host} playback={playback} />}
      {full && <Transport playback={playback} stage={stage} />}
      {controls !== "none" && (
        <div class="bar foot">
          <Legend stage={stage} />
          {full && hasLevels && <LevelBar view={stage.view} />}
          {sandbox && <SandboxLink stage={stage} sandbox={sandbox} />}
        </div>
      )}
      {/* An autoplaying figure announces nothing until it has the focus. */}
      <Announcer
        playback={playback}
        isWanted={() => !host.hasAttribute("autoplay") || host.matches(":focus-within")}
      />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

/** The width of one pane over its height. */
function shapeOf({ playback, panes }: Stage): number {
  const [[left, bottom], [right, top]] = playback.about.view.area ?? panes[0].geometry.area;
  return Math.min(2.6, Math.max(0.9, (right - left + 64) / (top - bottom + 64) || 2));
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
    <div class="bar folded">
      <button type="button" aria-expanded={false} onClick={unfold}>
        <Icon path={ICONS.forward} />
        Frames
      </button>
      <span class="muted">Each hop and step of a runner</span>
    </div>
  );
}

function PlayButtons({ playback }: { playback: Playback }) {
  const { playing } = playback;
  return (
    <div class="card zoom">
      <IconButton
        path={playing ? ICONS.pause : ICONS.play}
        label={playing ? "Pause" : "Play"}
        onClick={() => playback.setPlaying(!playing)}
      />
      <IconButton path={ICONS.restart} label="Restart" onClick={() => playback.seek(playback.start)} />
    </div>
  );
}

function SandboxLink({ stage: { playback, view }, sandbox }: { stage: Stage; sandbox: string }) {
  const [link, setLink] = useState<{ payload: string; about: unknown }>();
  const { about, loop } = playback;
  const layers = view.layers.value;
  useEffect(() => {
    const shown = { ...about.view, layers, repeat: loop };
    const write = () => playback.guard(() => setLink({ payload: playback.simulation.link(shown), about }));
    const timer = setTimeout(write, link ? LINK_DELAY : 0);
    return () => clearTimeout(timer);
  }, [playback, about, layers, loop]);
  return (
    <a
      href={link && `${sandbox}#s=${link.payload}`}
      aria-busy={link?.about !== about}
      target="_blank"
      rel="noopener"
    >
      Open in the sandbox
    </a>
  );
}
