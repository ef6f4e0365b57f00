// The hint and the options of the tool in hand.

import { chosen, type Option } from "../tools/tool.ts";
import { Options, Toggle } from "./fields.tsx";
import type { Workshop, WorkshopProps } from "./workshop.ts";

export function ToolOptions({ workshop }: WorkshopProps) {
  const { tool } = workshop;
  return (
    <section class="tool-options" aria-label="Tool options">
      <b>{tool.name}</b>
      {tool.options?.map((option) => (
        <Control key={option.label} workshop={workshop} option={option} />
      ))}
      <p class="muted">{tool.hint}</p>
    </section>
  );
}

function Control({ workshop, option }: WorkshopProps & { option: Option<Workshop> }) {
  const { label } = option;
  const set = (value: typeof option.value) => {
    option.value = value;
    workshop.changed.emit();
  };
  if ("choices" in option) {
    return (
      <label>
        {label}
        <select
          aria-label={label}
          value={chosen(option, workshop)}
          onChange={(event) => set(event.currentTarget.value)}
        >
          <Options choices={option.choices(workshop)} />
        </select>
      </label>
    );
  }
  if (!("min" in option)) return <Toggle label={label} value={option.value} onChange={set} />;
  const { value, min, max, step, unit } = option;
  return (
    <label>
      {label}
      <input
        type="range"
        aria-label={label}
        min={min}
        max={max}
        step={step}
        value={value}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <span class="reading">
        {value}
        {unit && ` ${unit}`}
      </span>
    </label>
  );
}
