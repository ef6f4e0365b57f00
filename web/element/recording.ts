// A player that remembers what the reader did, so that a link can carry it. The small core cannot write one.

import { Player } from "../core/player.ts";
import type { Action, Cue, View } from "../core/types.ts";
import { plainScenario } from "./source.ts";

/** Far less than one step of the core's clock, and far more than a rounding error. */
const SAME_TIME = 0.5 / 7000;

export class RecordingPlayer extends Player {
  readonly #done: { cue: Cue; cuts: boolean }[] = [];

  override act(action: Action): void {
    const time = this.core.now();
    const cuts = time < this.core.furthest();
    super.act(action);
    this.#done.push({ cue: { time, do: structuredClone(action) }, cuts });
  }

  /** What follows `#s=` in a link to the scenario that was opened from `text`, as it now stands. */
  async link(text: string, view: View): Promise<string> {
    const scenario = plainScenario(this.core, text);
    let script = scenario.script ?? [];
    // As Session::act has it. Reading a script sorts it, and keeps the order of equal times.
    for (const { cue, cuts } of this.#done) {
      if (cuts) script = script.filter(({ time }) => time < cue.time + SAME_TIME);
      script.push(cue);
    }
    const json = JSON.stringify({ ...scenario, script, view: { ...scenario.view, ...view } });
    const packed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return `1${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  }
}
