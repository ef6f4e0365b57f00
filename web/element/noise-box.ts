// The <noise-box> element: its public API and its lifecycle. The rest loads when one nears the screen.

import type { Action, Fire, Happening, Scenario } from "../headless/types.ts";
import { messageOf } from "../sim/errors.ts";
import { adoptStyles } from "../ui/styles.ts";
import { whyUnsupported } from "./browsers.ts";
import type { Running } from "./mount.tsx";
import { loadMount } from "./parts.ts";
import styles from "./shell.css?inline";
import { SIZE_ATTRIBUTES, Spacer } from "./spacer.ts";

export type * from "../headless/types.ts";

export interface NoiseBoxEventMap extends HTMLElementEventMap {
  /** Fired for every happening that is played through. Seeking fires none. */
  happened: CustomEvent<Happening>;
  woke: CustomEvent<Happening>;
  "line-fired": CustomEvent<Happening>;
  /** Another step is being told. Step 0 is the scenario playing freely. The caption is plain text. */
  step: CustomEvent<{ step: number; caption: string }>;
}

export interface NoiseBox {
  addEventListener<Type extends keyof NoiseBoxEventMap>(
    type: Type,
    listener: (this: NoiseBox, event: NoiseBoxEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...rest: Parameters<HTMLElement["addEventListener"]>): void;
  removeEventListener<Type extends keyof NoiseBoxEventMap>(
    type: Type,
    listener: (this: NoiseBox, event: NoiseBoxEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...rest: Parameters<HTMLElement["removeEventListener"]>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "noise-box": NoiseBox;
  }
}

const SOURCES = ["src", "lesson", "scenario"];
/** Changing one of these keeps the figure's time. Changing any other starts it again. */
const LIVE = ["layers", "theme", "caption", "sandbox", "step", ...SIZE_ATTRIBUTES];

/** For this project's own tests. They are no part of the element's interface. */
const [STAGE, DOC] = [Symbol.for("noisebox.stage"), Symbol.for("noisebox.doc")];

// A server that renders the page imports this module too.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface only narrows inherited methods
export class NoiseBox extends Base {
  /** @internal */
  static observedAttributes = [...SOURCES, ...LIVE, "rules", "compare", "controls", "tools", "loop"];

  readonly #shadow = this.attachShadow({ mode: "open" });
  readonly #watcher = new IntersectionObserver((entries) => this.#seen(entries), { rootMargin: "100px" });
  readonly #spacer = new Spacer(this);
  #visible = false;
  /** The scenario given to `load`, which overrides the attributes. */
  #given: string | undefined;
  #attempt: { result: Promise<Running>; abort: AbortController } | undefined;
  #running: Running | undefined;

  /** Seconds from the scenario's start. */
  get time(): number {
    return this.#running?.stage.playback.now ?? 0;
  }

  get paused(): boolean {
    return !this.#running?.stage.playback.playing;
  }

  /** The step that is being told, counting from 1, or 0 while the scenario plays freely. */
  get currentStep(): number {
    return this.#running?.stage.story.number ?? 0;
  }

  /** 0 until the figure has loaded. */
  get stepCount(): number {
    return this.#running?.stage.story.count ?? 0;
  }

  /** Plays up to a step, and shows its caption. */
  async showStep(step: number): Promise<void> {
    const running = await this.#started();
    running.drive(() => running.stage.story.show(step));
  }

  async play(): Promise<void> {
    (await this.#started()).drive((playback) => playback.setPlaying(true));
  }

  async pause(): Promise<void> {
    (await this.#started()).drive((playback) => playback.setPlaying(false));
  }

  async seek(seconds: number): Promise<void> {
    if (!Number.isFinite(seconds)) throw new TypeError("seek takes a number of seconds.");
    (await this.#started()).drive((playback) => playback.seek(seconds));
  }

  /** The player presses fire once, and the figure plays. */
  fire(shot: Fire = {}): Promise<void> {
    return this.act({ fire: shot });
  }

  /** Does now what a scenario's script can do, and plays. */
  async act(action: Action): Promise<void> {
    (await this.#started()).drive((playback) => {
      playback.act(action);
      playback.setPlaying(true);
    });
  }

  /** Shows another scenario: an object, its JSON or a link. */
  async load(scenario: Scenario | string): Promise<void> {
    this.#stop();
    this.#given = typeof scenario === "string" ? scenario : JSON.stringify(scenario);
    this.#spacer.isGiven = true;
    await this.#started();
  }

  /** @internal */
  connectedCallback(): void {
    if (!this.#shadow.firstChild) this.#wait();
    this.#watcher.observe(this);
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved is reconnected by then, and keeps playing.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#watcher.disconnect();
      this.#visible = false;
      this.#stop();
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (SOURCES.includes(name)) this.#given = undefined;
    this.#spacer.isGiven = this.#given !== undefined;
    this.#spacer.update();
    if (!this.#attempt) return;
    if (this.#running && LIVE.includes(name)) this.#running.update(name);
    else this.#restart();
  }

  #seen(entries: IntersectionObserverEntry[]): void {
    this.#visible = entries[entries.length - 1].isIntersecting;
    if (this.#visible && this.isConnected) this.#started();
    this.#running?.stage.sleep(!this.#visible);
  }

  #restart(): void {
    this.#stop();
    // Later, so that several attributes can change together.
    queueMicrotask(() => this.#visible && this.isConnected && void this.#started());
  }

  #started(): Promise<Running> {
    if (!this.isConnected) return Promise.reject(new Error("This <noise-box> is not in a page."));
    if (!this.#attempt) {
      const abort = new AbortController();
      this.#attempt = { abort, result: this.#start(abort.signal) };
      // The figure shows the error itself.
      this.#attempt.result.catch(() => {});
    }
    return this.#attempt.result;
  }

  async #start(signal: AbortSignal): Promise<Running> {
    try {
      const unsupported = whyUnsupported();
      if (unsupported) throw new Error(unsupported);
      const { mount } = await loadMount();
      const running = await mount(this, this.#given, signal, this.#spacer, (error) =>
        this.#fail(error, true),
      );
      signal.throwIfAborted();
      this.#running = running;
      Object.assign(this, { [STAGE]: running.stage, [DOC]: running.doc });
      running.stage.sleep(!this.#visible);
      this.dispatchEvent(new Event("load"));
      if (!this.paused) this.dispatchEvent(new Event("play"));
      return running;
    } catch (error) {
      // Pending callers get the figure that replaced this one.
      if (signal.aborted) return this.#started();
      this.#fail(error, false);
      throw error;
    }
  }

  #stop(): void {
    this.#attempt?.abort.abort();
    this.#attempt = this.#running = undefined;
    for (const key of [STAGE, DOC]) Reflect.deleteProperty(this, key);
    this.#wait();
  }

  #wait(): void {
    // Browsers before Safari 16.4 lack these, and must still show the message that they are too old.
    if (!this.#shadow.adoptedStyleSheets) return;
    this.#spacer.update();
    this.#shadow.adoptedStyleSheets = [];
    adoptStyles(this.#shadow, styles);
    this.#shadow.replaceChildren(this.#spacer.element);
  }

  #fail(error: unknown, wasRunning: boolean): void {
    const message = messageOf(error);
    if (wasRunning) {
      this.#stop();
      this.#attempt = { abort: new AbortController(), result: Promise.reject(error) };
      this.#attempt.result.catch(() => {});
    }
    const box = Object.assign(document.createElement("div"), { className: "failure", role: "status" });
    const textContent = whyUnsupported() ?? `This figure cannot be shown. ${message}`;
    box.append(Object.assign(document.createElement("p"), { textContent }));
    const again = { textContent: "Try again", onclick: () => this.#restart() };
    if (!whyUnsupported()) box.append(Object.assign(document.createElement("button"), again));
    this.#shadow.replaceChildren(box, this.childElementCount ? document.createElement("slot") : "");
    this.dispatchEvent(new ErrorEvent("error", { message, error }));
  }
}

if (globalThis.customElements && !customElements.get("noise-box"))
  customElements.define("noise-box", NoiseBox);
