// Fills an element with a figure or the editor, and ties it to the page until it is stopped.

import { render } from "preact";
import { layersOf, wordOf } from "../figure/attributes.ts";
import { mountFigure } from "../figure/mount.tsx";
import { happeningOf } from "../headless/happening.ts";
import type { Stage } from "../render/stage.ts";
import { isCrash } from "../sim/errors.ts";
import type { Player } from "../sim/playback.ts";
import base from "../ui/base.css?inline";
import stageStyles from "../ui/stage.css?inline";
import { adoptStyles } from "../ui/styles.ts";
import { followTheme } from "./theme.ts";

export interface Running {
  stage: Stage;
  /** Runs a call from the page. A refusal or a crash is thrown to the caller. */
  drive(work: (player: Player) => void): void;
  /** Shows the new value of an attribute that needs no restart. */
  update(attribute: string): void;
}

export async function mount(
  host: HTMLElement,
  given: string | undefined,
  signal: AbortSignal,
  fail: (error: unknown) => void,
): Promise<Running> {
  const isEditor = wordOf(host, "controls") === "editor";
  const { stage, styles, view } = isEditor
    ? await (await import("../editor/app/mount.tsx")).mountEditor(signal)
    : await mountFigure(host, given, signal);
  const { player } = stage;
  const root = Object.assign(document.createElement("div"), { className: "root" });
  const stop = () => {
    render(null, root);
    stage.dispose();
  };
  if (signal.aborted) stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);

  const matchTheme = followTheme(host, signal, (theme) => {
    root.dataset.theme = stage.theme = theme;
    stage.redraw();
  });
  const shadow = host.shadowRoot as ShadowRoot;
  adoptStyles(shadow, base, stageStyles, ...styles);
  shadow.replaceChildren(root);
  render(view, root);
  forwardEvents(player, host, signal);
  if (!isEditor)
    player.crashed.listen(() => fail(new Error("The simulation stopped on a fault in noisebox.")));

  return {
    stage,
    drive(work) {
      try {
        work(player);
      } catch (error) {
        if (isCrash(error)) player.crashed.emit(error);
        throw error;
      }
    },
    update(attribute) {
      try {
        matchTheme();
        if (attribute === "layers") player.view({ layers: layersOf(host) ?? player.about.view.layers });
        else player.changed.emit();
      } catch (error) {
        fail(error);
      }
    },
  };
}

function forwardEvents(player: Player, host: HTMLElement, signal: AbortSignal): void {
  // After the frame's own work, so that a listener may drive or remove the figure.
  const send = (event: Event) => queueMicrotask(() => signal.aborted || void host.dispatchEvent(event));
  let { playing } = player;
  player.changed.listen(() => {
    if (playing !== player.playing) send(new Event(player.playing ? "play" : "pause"));
    playing = player.playing;
  });
  player.happened.listen((events) => {
    for (const detail of events.map(happeningOf)) {
      send(new CustomEvent("happened", { detail }));
      if (detail.kind === "woke" || detail.kind === "line-fired")
        send(new CustomEvent(detail.kind, { detail }));
    }
  });
}
