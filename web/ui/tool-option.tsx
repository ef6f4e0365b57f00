// The control for one of a tool's options.

import { Signal } from "../sim/emitter.ts";
import { Options, Toggle } from "./controls.tsx";
import { useSignal } from "./hooks.ts";
import { chosen, type Option } from "./tool.ts";

/** A tool keeps its own options, so all the figures of a page share them. */
const anyChanged = new Signal();

export function OptionControl<Context>(props: {
  option: Option<Context>;
  context: Context;
  changed: Signal;
}) {
  const { option, context, changed } = props;
  useSignal(anyChanged);
  const { label } = option;
  const set = (value: typeof option.value) => {
    option.value = value;
    anyChanged.emit();
    changed.emit();
  };
  if ("choices" in option) {
    return (
      <label>
        {label}
        <select
          aria-label={label}
          value={chosen(option, context)}
          onChange={(event) => set(event.currentTarget.value)}
        >
          <Options choices={option.choices(context)} />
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
