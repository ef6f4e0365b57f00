// The tools: the main ones always in view, and one group of the others.

import { useEffect, useRef, useState } from "preact/hooks";
import { ICONS, Icon } from "../../ui/icon.tsx";
import type { Group } from "../../ui/tool.ts";
import { useStores } from "../state/stores.ts";
import { TOOLS } from "./tools.ts";

export function ToolRail() {
  const { tools } = useStores();
  const [open, setOpen] = useState<Group | undefined>(tools.current.group);
  useEffect(() => setOpen((shown) => tools.current.group ?? shown), [tools.current]);
  const rail = useRef<HTMLElement>(null);
  // The rail scrolls, and a tool may be taken by a key or a command.
  useEffect(() => {
    const isShown = !tools.current.group || tools.current.group === open;
    if (isShown)
      rail.current
        ?.querySelector("[aria-pressed=true]")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [tools.current, open === tools.current.group]);
  function toggle(group: Group, button: HTMLElement) {
    setOpen(open === group ? undefined : group);
    // Another group may have folded before it.
    requestAnimationFrame(() => button.scrollIntoView({ block: "nearest", inline: "start" }));
  }
  const groups = [...new Set(TOOLS.flatMap(({ group }) => group ?? []))];
  const buttons = (group: Group | undefined) =>
    TOOLS.filter((tool) => tool.group === group).map((tool) => (
      <button
        key={tool.id}
        type="button"
        class="tool"
        aria-pressed={tools.current === tool}
        aria-keyshortcuts={tool.key}
        title={tool.hint}
        onClick={() => tools.use(tool)}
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
      {groups.map((group) => [
        <button
          key={group}
          type="button"
          class="group"
          aria-label={`${group} tools`}
          aria-expanded={open === group}
          onClick={(event) => toggle(group, event.currentTarget)}
        >
          {group}
          <Icon path={ICONS.forward} />
        </button>,
        open === group && buttons(group),
      ])}
    </nav>
  );
}
