// The control for one of a tool's options.

import { Options, Toggle } from "./controls.tsx";
import { chosen, type Option, withOptionsOf } from "./tool.ts";

interface OptionProps<Context> {
  option: Option<Context>;
  context: Context;
  /** The figure whose value it is. */
  figure?: object;
}

export function OptionControl<Context>(props: OptionProps<Context>) {
  return withOptionsOf(props.figure, () => controlOf(props));
}

function controlOf<Context>({ option, context, figure }: OptionProps<Context>) {
  const { label } = option;
  const set = (value: typeof option.value) => withOptionsOf(figure, () => Object.assign(option, { value }));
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
