// A scenario in somebody else's page: the map, a few controls and a caption.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Stage } from "../render/stage.ts";
import type { Player } from "../sim/playback.ts";
import { Announcer } from "../ui/announcer.tsx";
import { useSignal } from "../ui/hooks.ts";
import { ICONS, Icon, IconButton } from "../ui/icon.tsx";
import { LayerBar } from "../ui/layer-bar.tsx";
import { Legend } from "../ui/legend.tsx";
import { LevelBar } from "../ui/level-bar.tsx";
import { sandboxOf } from "../ui/site.ts";
import { StageView, ZoomButtons } from "../ui/stage-view.tsx";
import { adoptStyles } from "../ui/styles.ts";
import { OptionControl } from "../ui/tool-option.tsx";
import { Transport } from "../ui/transport.tsx";
import { keepKeys } from "./keys.ts";
import type { Kit } from "./toolset.ts";

interface FigureProps {
  host: HTMLElement;
  kit: Kit;
  controls: string;
}

/** Milliseconds of quiet before the link is written again. */
const LINK_DELAY = 150;

export function Figure({ host, kit, controls }: FigureProps) {
  const { stage } = kit.context;
  const { player } = stage;
  useSignal(player.changed);
  const [tool, setTool] = useState(kit.tools.at(0));
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => tool && kit.use(tool), [kit, tool]);
  useLayoutEffect(() => keepKeys(figure.current as HTMLElement, kit, tool, setTool), [kit, tool]);
  useEffect(() => () => player.guard(() => stage.gesture?.dispose?.()), [player, stage]);
  // The map keeps its first shape, whatever is drawn on it later.
  const [shape] = useState(() => shapeOf(stage));

  // Only a scenario that is about heights, or about coverage, needs the control for them.
  const hasLevels = player.about.view.z_level !== undefined || player.about.view.coverage;
  const full = controls === "full";
  // A lesson ends with something to try, which mostly needs the editor.
  const own = player.about.caption.replace(
    /^Try: /m,
    host.hasAttribute("lesson") ? "Try in the sandbox: " : "$&",
  );
  const caption = host.getAttribute("caption") ?? own;
  const sandbox = controls !== "none" && sandboxOf(host);
  return (
    <figure
      ref={figure}
      class="figure"
      aria-label={player.about.title || undefined}
      style={{ "--shape": shape }}
    >
      {(full || tool) && (
        <div class="bar">
          {kit.tools.map((offered) => (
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
          {kit.extras}
          {full && <LayerBar player={player} />}
        </div>
      )}
      {tool && (
        <div class="bar options">
          {tool.options?.map((option) => (
            <OptionControl
              key={option.label}
              option={option}
              context={kit.context}
              changed={player.changed}
            />
          ))}
          <p class="muted">{tool.hint}</p>
        </div>
      )}
      <StageView stage={stage}>
        {full && <ZoomButtons stage={stage} />}
        {controls === "minimal" && <PlayButtons player={player} />}
        {kit.notice}
      </StageView>
      {full && player.about.has_runner && <Frames host={host} player={player} />}
      {full && <Transport player={player} stage={stage} />}
      {controls !== "none" && (
        <div class="bar foot">
          <Legend stage={stage} />
          {full && hasLevels && <LevelBar player={player} />}
          {sandbox && <SandboxLink player={player} sandbox={sandbox} />}
        </div>
      )}
      {/* A figure that plays by itself keeps quiet until it has the focus. */}
      <Announcer
        player={player}
        isWanted={() => !host.hasAttribute("autoplay") || host.matches(":focus-within")}
      />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

/** The width of one pane over its height. */
function shapeOf({ player, panes }: Stage): number {
  const [[left, bottom], [right, top]] = player.about.view.area ?? panes[0].plan.area;
  return Math.min(2.6, Math.max(0.9, (right - left + 64) / (top - bottom + 64) || 2));
}

/** A runner's frames. Their code is loaded when the reader first unfolds them. */
function Frames({ host, player }: { host: HTMLElement; player: Player }) {
  const [loaded, setLoaded] = useState<typeof import("../ui/frames/frame-timeline.tsx")>();
  const shadow = host.shadowRoot as ShadowRoot;
  // The button that was pressed is gone, so its twin takes the focus.
  useLayoutEffect(
    () => loaded && shadow.querySelector<HTMLElement>(".frames button")?.focus(),
    [loaded, shadow],
  );
  if (loaded) return <loaded.FrameTimeline player={player} guest />;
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

function PlayButtons({ player }: { player: Player }) {
  const { playing } = player;
  return (
    <div class="card zoom">
      <IconButton
        path={playing ? ICONS.pause : ICONS.play}
        label={playing ? "Pause" : "Play"}
        onClick={() => player.setPlaying(!playing)}
      />
      <IconButton path={ICONS.restart} label="Restart" onClick={() => player.seek(0)} />
    </div>
  );
}

function SandboxLink({ player, sandbox }: { player: Player; sandbox: string }) {
  const [link, setLink] = useState<{ payload: string; about: unknown }>();
  const { about, viewing, loop } = player;
  useEffect(() => {
    const view = { ...about.view, layers: viewing.layers, repeat: loop };
    const write = () => player.guard(() => setLink({ payload: player.core.link(view), about }));
    const timer = setTimeout(write, link ? LINK_DELAY : 0);
    return () => clearTimeout(timer);
  }, [player, about, viewing, loop]);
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
