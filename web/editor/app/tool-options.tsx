// The hint and the options of the tool in hand.

import { OptionControl } from "../../ui/tool-option.tsx";
import type { WorkshopProps } from "../state/stores.ts";

export function ToolOptions({ workshop }: WorkshopProps) {
  const { tool } = workshop;
  return (
    <section class="tool-options" aria-label="Tool options">
      <b>{tool.name}</b>
      {tool.options?.map((option) => (
        <OptionControl key={option.label} option={option} context={workshop} changed={workshop.changed} />
      ))}
      <p class="muted">{tool.hint}</p>
    </section>
  );
}
