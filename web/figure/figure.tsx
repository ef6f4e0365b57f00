// A scenario in somebody else's page: the map, one slim bar and a caption.

import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Stage } from "../render/stage.ts";
import { Announcer } from "../ui/announcer.tsx";
import { Caption } from "../ui/caption.tsx";
import { Icon, IconButton } from "../ui/icon.tsx";
import { sandboxOf } from "../ui/site.ts";
import { StageView } from "../ui/stage-view.tsx";
import { StepButtons } from "../ui/step-buttons.tsx";
import { Timeline } from "../ui/timeline.tsx";
import { PlayButton, RestartButton } from "../ui/transport.tsx";
import { takeInHand } from "./hand.ts";
import { captureKeys } from "./keys.ts";
import { More, ToolButtons } from "./more.tsx";
import type { Original } from "./original.ts";
import type { Toolset } from "./toolset.ts";

interface FigureProps {
  host: HTMLElement;
  attributes: ReadonlySignal<ReturnType<typeof liveAttributesOf>>;
  toolset: Toolset;
  controls: string;
  original: Original;
  onExtraHeight(pixels: number): void;
}

const MORE = "M5 12a.6.6 0 1 0 .01 0M12 12a.6.6 0 1 0 .01 0M19 12a.6.6 0 1 0 .01 0";
const LEAVE = "M10 6H5.5v12.5H18V14M14 5h5v5M19 5l-8 8";

/** Milliseconds without a change before the link is written again. */
const LINK_DELAY = 150;

/** The attributes that can change while a figure plays on. */
export function liveAttributesOf(host: HTMLElement) {
  return { caption: host.getAttribute("caption"), sandbox: sandboxOf(host) };
}

export function Figure({ host, attributes, toolset, controls, original, onExtraHeight }: FigureProps) {
  const { stage } = toolset.context;
  const { playback, story } = stage;
  const [tool, setTool] = useState(toolset.tools.at(0));
  const [showsMore, setShowsMore] = useState(false);
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const take = () =>
      takeInHand(toolset, { tool, clickPlays: controls === "none", onDragged: original.noteChange });
    take();
    const stops = [
      playback.on("opened", take),
      captureKeys(figure.current as HTMLElement, toolset, setTool, take),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [toolset, tool]);
  useEffect(() => () => playback.guard(() => stage.gesture?.dispose?.()), [playback, stage]);

  const { caption, sandbox } = attributes.value;
  const [isFull, hasControls] = [controls === "full", controls !== "none"];
  const tools = { toolset, tool, onTake: setTool };
  // Tools that the author asked for are in view. The usual two wait with the other controls.
  const showsTools = host.hasAttribute("tools") && (toolset.tools.length > 1 || Boolean(toolset.extras));
  const isChanged = original.isChanged.value;
  const invitation =
    playback.about.draggable.length && !toolset.extras
      ? "Drag anything that has arrows round it."
      : tool?.hint;
  return (
    <figure ref={figure} class="figure" aria-label={playback.about.title || undefined}>
      <StageView stage={stage}>
        {invitation && !isChanged && !story.number && <p class="card invitation">{invitation}</p>}
        {isChanged && hasControls && (
          <button
            type="button"
            class="card reset"
            title="Take back what you did"
            onClick={() => playback.guard(original.reset)}
          >
            Reset
          </button>
        )}
        {toolset.notice}
      </StageView>
      {(hasControls || showsTools) && (
        <div class="bar">
          {hasControls && <PlayButton playback={playback} />}
          {controls === "minimal" && <RestartButton stage={stage} />}
          {isFull ? <Timeline playback={playback} /> : <span class="spacer" />}
          {showsTools && <ToolButtons {...tools} />}
          {hasControls && caption === null && <StepButtons story={story} />}
          {hasControls && sandbox && <SandboxLink stage={stage} sandbox={sandbox} />}
          {(isFull || (hasControls && tool)) && (
            <IconButton
              path={MORE}
              label="More controls"
              aria-expanded={showsMore}
              onClick={() => setShowsMore(!showsMore)}
            />
          )}
        </div>
      )}
      {showsMore && (
        <More {...tools} host={host} isFull={isFull} hasToolButtons={!showsTools} onHeight={onExtraHeight} />
      )}
      {/* An autoplaying figure announces nothing until it has the focus. */}
      <Announcer
        playback={playback}
        isWanted={() => !host.hasAttribute("autoplay") || host.matches(":focus-within")}
      />
      <Captions stage={stage} own={caption} />
    </figure>
  );
}

/** All lie in one place and only one is seen, so that the map keeps its size from step to step. */
function Captions({ stage: { playback, story }, own }: { stage: Stage; own: string | null }) {
  const { caption, steps } = playback.about;
  const captions = own === null ? [caption, ...steps.map((step) => step.caption ?? "")] : [own];
  if (!captions.some(Boolean)) return null;
  const shown = own === null ? story.number : 0;
  return (
    <div class="captions">
      <figcaption aria-live="polite">
        <Caption text={captions[shown]} />
      </figcaption>
      {captions.map(
        (text, number) =>
          number !== shown && (
            <p key={number} class="spare">
              <Caption text={text} />
            </p>
          ),
      )}
    </div>
  );
}

function SandboxLink({ stage: { playback, view }, sandbox }: { stage: Stage; sandbox: string }) {
  const [link, setLink] = useState<{ payload: string; about: unknown }>();
  const { about, loop } = playback;
  const { layers } = view.saved;
  useEffect(() => {
    const shown = { ...about.view, layers, repeat: loop };
    const write = () => playback.guard(() => setLink({ payload: playback.simulation.link(shown), about }));
    const timer = setTimeout(write, link ? LINK_DELAY : 0);
    return () => clearTimeout(timer);
  }, [playback, about, layers, loop]);
  return (
    <a
      class="to-sandbox"
      href={link ? `${sandbox}#s=${link.payload}` : sandbox}
      aria-label="Open in the sandbox"
      title="Open in the sandbox"
      aria-busy={link?.about !== about}
      target="_blank"
      rel="noopener"
    >
      <Icon path={LEAVE} />
    </a>
  );
}
