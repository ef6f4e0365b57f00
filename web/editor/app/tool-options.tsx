// The hint and the options of the tool in hand.

import { hintOf, optionsOf } from "../../ui/tool.ts";
import { OptionControl } from "../../ui/tool-option.tsx";
import { useStores } from "../state/stores.ts";

export function ToolOptions() {
  const stores = useStores();
  const { tools } = stores;
  return (
    <section class="tool-options" aria-label="Tool options">
      <div>
        <b>{tools.current.name}</b>
        {optionsOf(tools.current, stores).map((option) => (
          <OptionControl key={option.label} option={option} context={stores} />
        ))}
      </div>
      <p class="muted">{hintOf(tools.current)}</p>
    </section>
  );
}
