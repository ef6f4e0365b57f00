// The one message that is shown over the map.

import { signal } from "@preact/signals";
import { isCrash, messageOf } from "../../sim/errors.ts";
import type { Playback } from "../../sim/playback.ts";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed or something else is said. */
  error?: boolean;
  /** Whether it stays like an error, although it is none. */
  stays?: boolean;
  action?: { label: string; run(): void };
}

/** Milliseconds for which any other notice is shown. */
const NOTICE_TIME = 7000;

export class NoticeStore {
  readonly #current = signal<Notice>();
  #isFresh = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly playback: Playback) {
    playback.on("opened", () => this.dismiss());
  }

  get current(): Notice | undefined {
    return this.#current.value;
  }

  say(notice: Notice): void {
    clearTimeout(this.#timer);
    this.#current.value = notice;
    this.#isFresh = true;
    if (!notice.error && !notice.stays) this.#timer = setTimeout(() => this.dismiss(), NOTICE_TIME);
  }

  /** Says something after what an edit has just had to say, instead of in its place. */
  add(notice: Notice): void {
    const { text = "", action, error } = this.current ?? {};
    const earlier = action || error || !this.#isFresh ? "" : text.replace(notice.text, "");
    this.say({ ...notice, text: `${earlier.trim()} ${notice.text}`.trim() });
  }

  /** Marks the current notice as belonging to an earlier edit. */
  age(): void {
    this.#isFresh = false;
  }

  dismiss(): void {
    this.#current.value = undefined;
  }

  /** Runs `work`, and shows a refusal instead of throwing it. Returns whether there was none. */
  attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  fail(error: unknown, context = ""): void {
    if (isCrash(error)) this.playback.emit("crashed", error);
    else this.say({ text: `${context} ${messageOf(error)}`.trim(), error: true });
  }
}
