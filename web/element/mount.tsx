// Fills an element with a figure or the editor, and connects it to the page until it is stopped.

import { effect } from "@preact/signals";
import { render } from "preact";
import { wordOf } from "../figure/attributes.ts";
import { mountFigure, type Room } from "../figure/mount.tsx";
import { happeningOf } from "../headless/happening.ts";
import { plainText } from "../render/caption.ts";
import type { Stage } from "../render/stage.ts";
import { isCrash } from "../sim/errors.ts";
import type { Playback } from "../sim/playback.ts";
import base from "../ui/base.css?inline";
import type { Mounted } from "../ui/mounted.ts";
import stageStyles from "../ui/stage.css?inline";
import storyStyles from "../ui/story.css?inline";
import { adoptStyles } from "../ui/styles.ts";
import { followTheme } from "./theme.ts";

export interface Running extends Pick<Mounted, "stage" | "doc"> {
  /** Runs a call from the page. A refusal or a crash is thrown to the caller. */
  drive(work: (playback: Playback) => void): void;
  /** Shows the new value of an attribute that needs no restart. */
  update(attribute: string): void;
}

const loadEditingToolset = async (ids: string[]) =>
  (await import("../editor/app/figure-toolset.tsx")).createEditingToolset(ids);

export async function mount(
  host: HTMLElement,
  given: string | undefined,
  signal: AbortSignal,
  room: Room,
  fail: (error: unknown) => void,
): Promise<Running> {
  const isEditor = wordOf(host, "controls") === "editor";
  const { stage, doc, styles, view, update } = isEditor
    ? await (await import("../editor/app/mount.tsx")).mountEditor(signal)
    : await mountFigure(host, given, signal, room, loadEditingToolset);
  const { playback } = stage;
  const root = Object.assign(document.createElement("div"), { className: "root" });
  const stop = () => {
    render(null, root);
    stage.dispose();
  };
  if (signal.aborted) stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);

  const matchTheme = followTheme(host, signal, (theme) => {
    root.dataset.theme = stage.theme.value = theme;
  });
  const shadow = host.shadowRoot as ShadowRoot;
  adoptStyles(shadow, base, stageStyles, storyStyles, ...styles);
  shadow.append(root);
  render(view, root);
  forwardEvents(stage, host, signal);
  if (!isEditor)
    playback.on("crashed", () => fail(new Error("The simulation stopped on a fault in noisebox.")));

  return {
    stage,
    doc,
    drive(work) {
      try {
        work(playback);
      } catch (error) {
        if (isCrash(error)) playback.emit("crashed", error);
        throw error;
      }
    },
    update(attribute) {
      try {
        matchTheme();
        update?.(attribute);
      } catch (error) {
        fail(error);
      }
    },
  };
}

function forwardEvents({ playback, story, view }: Stage, host: HTMLElement, signal: AbortSignal): void {
  // After the frame's own work, so that a listener may drive or remove the figure.
  const send = (event: Event) => queueMicrotask(() => signal.aborted || void host.dispatchEvent(event));
  let { playing } = playback;
  effect(() => {
    if (playing !== playback.playing) send(new Event(playback.playing ? "play" : "pause"));
    playing = playback.playing;
  });
  let step = 0;
  effect(() => {
    if (step === story.number) return;
    step = story.number;
    const caption = plainText((view.step ?? playback.about).caption ?? "");
    send(new CustomEvent("step", { detail: { step, caption } }));
  });
  playback.on("happened", (events) => {
    for (const detail of events.map(happeningOf)) {
      send(new CustomEvent("happened", { detail }));
      if (detail.kind === "woke" || detail.kind === "line-fired")
        send(new CustomEvent(detail.kind, { detail }));
    }
  });
}
