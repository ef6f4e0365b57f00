// The list of recent work.

import { useEffect, useState } from "preact/hooks";
import { ICONS, IconButton } from "../../../ui/icon.tsx";
import { Dialog } from "../../common/dialog.tsx";
import { useStores } from "../../state/stores.ts";
import type { Address } from "./address.ts";
import type { Summary } from "./database.ts";
import { Preview } from "./previews.tsx";

const hasTitle = ({ title }: Summary) => title !== "" && title !== "Untitled";

/** Marks work that two tabs changed. `all` is the newest first. */
function versionMark(work: Summary, all: Summary[]): string | undefined {
  const versions = all.filter((other) => (other.versionOf ?? other.id) === (work.versionOf ?? work.id));
  if (versions.length < 2) return undefined;
  return `Version ${versions.length - versions.indexOf(work)} of ${versions.length}, from separate tabs`;
}

function details({ saved, size }: Summary): string {
  const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${when} · ${size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`}`;
}

export function RecentDialog({ address }: { address: Address }) {
  const { notices, layout } = useStores();
  const [recent, setRecent] = useState<Summary[]>();
  const [toDelete, setToDelete] = useState<Summary>();
  const [isPersistent, setPersistent] = useState(false);
  useEffect(() => {
    navigator.storage?.persisted().then(setPersistent, () => {});
    address.autosave.flush();
    address.autosave.queue.recent().then(setRecent);
  }, [address]);
  const { queue, names } = address.autosave;
  const current =
    recent?.find(({ writer }) => writer === names[0]) ?? recent?.find(({ id }) => id === names[1]);

  function open(work: Summary) {
    layout.closeDialog();
    if (work !== current) address.openWork(work);
  }

  async function remove(work: Summary) {
    await queue.remove(work).catch((error) => notices.fail(error, "It was not deleted."));
    setRecent(await queue.recent());
  }

  return (
    <Dialog title="Recent work">
      <p class={queue.failing ? "warning" : "muted"}>
        {queue.failing
          ? "This browser's storage is full or blocked, so some of this is kept only while the page is open."
          : isPersistent
            ? "Whatever you change is kept in this browser until you delete it or clear the site's data."
            : "Whatever you change is kept in this browser, which may clear it if its disk is full or you stay away."}{" "}
        Save a file of anything that matters.
      </p>
      {recent?.length === 0 && <p>Nothing yet. Change a map or a lesson, and it appears here.</p>}
      <ul class="recent">
        {recent?.map((work) => {
          const title = hasTitle(work) ? work.title : (work.synopsis ?? "Untitled");
          const version = versionMark(work, recent);
          return (
            <li key={work.id}>
              <button type="button" aria-current={work === current} onClick={() => open(work)}>
                <Preview id={work.id} queue={queue} />
                <span>
                  <b>{title}</b>
                  {hasTitle(work) && <small>{work.synopsis}</small>}
                  <small>
                    {details(work)}
                    {work === current && " · open now"}
                  </small>
                  {version && <small class="version">{version}</small>}
                </span>
              </button>
              {work === toDelete && (
                <button type="button" class="danger" ref={focusOnce} onClick={() => remove(work)}>
                  Delete for good
                </button>
              )}
              <IconButton
                path={work === toDelete ? ICONS.close : ICONS.bin}
                label={`${work === toDelete ? "Keep" : "Delete"} ${title}`}
                onClick={() => setToDelete(work === toDelete ? undefined : work)}
              />
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}

function focusOnce(element: HTMLElement | null): void {
  element?.focus();
}
