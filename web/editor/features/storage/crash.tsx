// What replaces the editor once its wasm module has panicked. It never calls that module.

import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { isCrash, messageOf } from "../../../sim/errors.ts";
import { download, fileStem } from "../../common/saving.ts";
import type { Address } from "./address.ts";

export function CrashGuard({ address, children }: { address: Address; children: ComponentChildren }) {
  const { playback } = address.stores;
  const [caught] = useErrorBoundary((error) => playback.emit("crashed", error));
  useEffect(() => {
    // Event handlers call the module too.
    const mounted = new AbortController();
    const uncaught = (error: unknown) => isCrash(error) && playback.emit("crashed", error);
    addEventListener("error", ({ error }) => uncaught(error), { signal: mounted.signal });
    addEventListener("unhandledrejection", ({ reason }) => uncaught(reason), { signal: mounted.signal });
    return () => mounted.abort();
  }, [playback]);

  const error = address.autosave.crash.value ?? caught;
  if (!error) return children;
  const save = () =>
    download(`${fileStem(address.stores)}.json`, address.autosave.lastGood, "application/json");
  return (
    <main class="crash">
      <div class="card" role="alert">
        <h1>noisebox has stopped</h1>
        <p>
          This is a fault in noisebox, not in what you did. Your scenario is safe, though its very last
          changes may be missing. Restarting opens it again, paused.
        </p>
        <div class="buttons">
          <button type="button" class="primary" onClick={() => address.restart()}>
            Restart
          </button>
          <button type="button" onClick={save}>
            Download the scenario
          </button>
        </div>
        <p class="muted">
          If it stops again, <a href="#lesson=sound">go to the opening scene</a>, and send the file with your
          bug report. The browser said: {messageOf(error)}
        </p>
      </div>
    </main>
  );
}
