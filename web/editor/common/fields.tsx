// Labelled form fields. Each reports a finished change, never a half-typed one.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choice } from "../../sim/types.ts";
import { type FieldProps, Options, Toggle } from "../../ui/controls.tsx";

/** Shows `value` when it changes or an entry is refused, and otherwise leaves typing alone. */
function useShown<Element extends { value: string }>(value: string) {
  const ref = useRef<Element>(null);
  const [entries, setEntries] = useState(0);
  useLayoutEffect(() => {
    if (ref.current) ref.current.value = value;
  }, [value, entries]);
  return [ref, () => setEntries(entries + 1)] as const;
}

type NumberProps = FieldProps<number> & { min?: number; max?: number; step?: number | "any" };

/** Its label is only for a screen reader. */
export function NumberInput({ label, value, onChange, min = -32768, max = 32767, step = 1 }: NumberProps) {
  const [ref, entered] = useShown<HTMLInputElement>(String(value));
  return (
    <input
      ref={ref}
      type="number"
      aria-label={label}
      min={min}
      max={max}
      step={step}
      onChange={({ currentTarget: { valueAsNumber } }) => {
        const typed = step === 1 ? Math.round(valueAsNumber) : valueAsNumber;
        if (!Number.isNaN(typed)) onChange(Math.min(max, Math.max(min, typed)));
        entered();
      }}
    />
  );
}

export function NumberField({ unit, ...props }: NumberProps & { unit?: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: NumberInput is one
    <label class="field" title={props.hint}>
      <span>{props.label}</span>
      <span class="with-unit">
        <NumberInput {...props} />
        {unit && <small aria-hidden="true">{unit}</small>}
      </span>
    </label>
  );
}

type SliderProps = FieldProps<number> & { min: number; max: number; step?: number; unit?: string };

/** `onSlide` gets each value on the way, and `onChange` the one where it is let go. */
export function SliderField({
  label,
  value,
  hint,
  unit,
  onChange,
  onSlide,
  ...range
}: SliderProps & { onSlide(value: number): void }) {
  const [sliding, setSliding] = useState<number>();
  return (
    <label class="field" title={hint}>
      <span>{label}</span>
      <span class="slider">
        <input
          type="range"
          aria-label={label}
          {...range}
          value={sliding ?? value}
          onInput={({ currentTarget }) => {
            setSliding(currentTarget.valueAsNumber);
            onSlide(currentTarget.valueAsNumber);
          }}
          onChange={({ currentTarget }) => {
            setSliding(undefined);
            onChange(currentTarget.valueAsNumber);
          }}
        />
        <span aria-hidden="true">
          {sliding ?? value}
          {unit}
        </span>
      </span>
    </label>
  );
}

/** Its label is only for a screen reader. */
export function TextInput({ label, value, onChange }: FieldProps<string>) {
  const [ref, entered] = useShown<HTMLInputElement>(value);
  return (
    <input
      ref={ref}
      type="text"
      aria-label={label}
      onChange={({ currentTarget }) => {
        onChange(currentTarget.value);
        entered();
      }}
    />
  );
}

export function TextField({ label, value, hint, onChange, rows }: FieldProps<string> & { rows?: number }) {
  const [ref, entered] = useShown<HTMLInputElement & HTMLTextAreaElement>(value);
  const change = () => {
    onChange(ref.current?.value ?? value);
    entered();
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control
    <label class="field" data-wide={rows} title={hint}>
      <span>{label}</span>
      {rows ? (
        <textarea ref={ref} rows={rows} onChange={change} />
      ) : (
        <input ref={ref} type="text" onChange={change} />
      )}
    </label>
  );
}

export function Picker({
  label,
  value,
  hint,
  onChange,
  choices,
  wide,
}: FieldProps<string> & { choices: Choice[]; wide?: boolean }) {
  const listed = choices.some(({ name }) => name === value)
    ? choices
    : [{ name: value, label: value }, ...choices];
  return (
    <label class="field" data-wide={wide || undefined} title={hint}>
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <Options choices={listed} />
      </select>
    </label>
  );
}

/** One checkbox for each flag of a set. */
export function Flags<Flag extends string>(props: {
  names: Partial<Record<Flag, string>>;
  has(flag: Flag): boolean;
  onChange(flag: Flag, on: boolean): void;
}) {
  return (
    <div class="toggles">
      {(Object.entries(props.names) as [Flag, string][]).map(([flag, label]) => (
        <Toggle
          key={flag}
          label={label}
          value={props.has(flag)}
          onChange={(on) => props.onChange(flag, on)}
        />
      ))}
    </div>
  );
}

export function withFlag<Flag>(flags: Flag[] | undefined, flag: Flag, on: boolean): Flag[] {
  return [...(flags ?? []).filter((other) => other !== flag), ...(on ? [flag] : [])];
}

/** A titled group of fields. `open` is only how it starts. */
export function Section({
  title,
  open = false,
  children,
}: {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}) {
  const [shown, setShown] = useState(open);
  return (
    <details class="section" open={shown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>{title}</summary>
      {shown && <div class="fields">{children}</div>}
    </details>
  );
}
