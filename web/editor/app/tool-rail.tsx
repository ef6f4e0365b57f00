// The tools: the main ones always in view, and the others in groups. On a phone the groups are on a sheet.

import { useEffect, useRef, useState } from "preact/hooks";
import { ICONS, Icon } from "../../ui/icon.tsx";
import type { Group } from "../../ui/tool.ts";
import { useStores } from "../state/stores.ts";
import { TOOLS } from "./tools.ts";

const GROUPS = [...new Set(TOOLS.flatMap(({ group }) => group ?? []))];
const MORE_ICON = "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0";

export function ToolRail() {
  const { tools } = useStores();
  const { current } = tools;
  const [open, setOpen] = useState<Group | undefined>(current.group);
  const [isSheetOpen, setSheetOpen] = useState(false);
  useEffect(() => setOpen((shown) => current.group ?? shown), [current]);
  const rail = useRef<HTMLElement>(null);
  // The rail scrolls, and a tool may be taken by a key or a command.
  useEffect(() => {
    rail.current?.querySelector(".tool[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [current, open === current.group]);
  useEffect(() => {
    const close = (event: Event) =>
      event.composedPath().includes(rail.current as HTMLElement) || setSheetOpen(false);
    addEventListener("pointerdown", close);
    return () => removeEventListener("pointerdown", close);
  }, []);

  const buttons = (group: Group | undefined) =>
    TOOLS.filter((tool) => tool.group === group).map((tool) => (
      <button
        key={tool.id}
        type="button"
        class="tool"
        data-tool={tool.id}
        data-folded={(group && group !== open) || undefined}
        aria-pressed={current === tool}
        aria-keyshortcuts={tool.key}
        title={tool.hint}
        onClick={() => {
          tools.use(tool);
          setSheetOpen(false);
        }}
      >
        <Icon path={tool.icon} />
        <span class="name">{tool.name}</span>
        <span class="key" aria-hidden="true">
          {tool.key.replace("Shift+", "⇧")}
        </span>
      </button>
    ));
  return (
    <nav ref={rail} class="rail" aria-label="Tools">
      {buttons(undefined)}
      <button
        type="button"
        class="more"
        aria-label="More tools"
        aria-expanded={isSheetOpen}
        data-in-use={current.group && true}
        onClick={() => setSheetOpen(!isSheetOpen)}
      >
        <Icon path={current.group ? current.icon : MORE_ICON} />
        {current.group ? `${current.name.split(" ")[0]}…` : "More"}
      </button>
      <div class="groups">
        {GROUPS.map((group) => [
          <button
            key={group}
            type="button"
            class="group"
            aria-label={`${group} tools`}
            aria-expanded={open === group}
            onClick={() => setOpen(open === group ? undefined : group)}
          >
            {group}
            <Icon path={ICONS.forward} />
          </button>,
          <h2 key={`${group} heading`}>{group}</h2>,
          buttons(group),
        ])}
      </div>
    </nav>
  );
}
