// Opening a file by its web address, typed in or named by `#wad=URL&map=NAME`.

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../sim/errors.ts";
import { Dialog } from "../../common/dialog.tsx";
import { type Stores, useStores } from "../../state/stores.ts";
import { fetchFile, webAddress } from "./fetching.ts";
import { openFile } from "./opening.tsx";

/**
 * Acts on a fragment if it names a WAD, and returns whether it did. Fetching from another site needs the user's
 * consent.
 */
export function openWadAddress(stores: Stores, hash: string): boolean {
  const { notices } = stores;
  const [, address, map] = hash.match(/^#wad=(.*?)(?:&map=([^&]*))?$/i) ?? [];
  if (address === undefined) return false;
  try {
    // The address may be written out, as people paste it, or percent-encoded as a whole.
    const url = webAddress(address.includes("/") ? address : decodeURIComponent(address));
    const linked = { url, map: map && decodeURIComponent(map) };
    stores.layout.openDialog(() => <UrlDialog linked={linked} />);
  } catch (error) {
    notices.fail(error, "The link was not opened.");
  }
  return true;
}

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export function UrlDialog({ linked }: { linked?: { url: URL; map?: string } }) {
  const stores = useStores();
  const { layout } = stores;
  const [text, setText] = useState(linked?.url.href ?? "");
  const [progress, setProgress] = useState<[bytes: number, total: number]>();
  const [refusal, setRefusal] = useState("");
  const [closing] = useState(() => new AbortController());
  const isOwn = linked?.url.origin === location.origin;

  async function open() {
    try {
      setRefusal("");
      setProgress([0, 0]);
      const file = await fetchFile(webAddress(text), closing.signal, (...counts) => setProgress(counts));
      layout.closeDialog();
      await openFile(stores, file, { map: linked?.map });
    } catch (error) {
      setProgress(undefined);
      setRefusal(messageOf(error));
    }
  }
  useEffect(() => {
    if (isOwn) open();
    return () => closing.abort();
  }, []);

  return (
    <Dialog title="Open by URL">
      {linked && !isOwn && (
        <p>
          This link opens a file from <b>{linked.url.host}</b>. Nothing is fetched from there until you choose
          Open.
        </p>
      )}
      <form
        class="one-line"
        onSubmit={(event) => {
          event.preventDefault();
          if (!progress) open();
        }}
      >
        <input
          type="text"
          inputMode="url"
          aria-label="Address"
          placeholder="https://example.com/castle.wad"
          autofocus={!linked}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={!!progress}>
          Open
        </button>
      </form>
      {progress && (
        <label class="one-line">
          <progress
            aria-label="Download"
            max={progress[1] || undefined}
            value={progress[1] ? progress[0] : undefined}
          />
          <span>{megabytes(progress[0])} MB</span>
        </label>
      )}
      {refusal && (
        <p class="warning" role="alert">
          {refusal}
        </p>
      )}
      <p class="muted">A WAD, zip, PK3 or scenario. It goes straight to your browser, without cookies.</p>
    </Dialog>
  );
}
