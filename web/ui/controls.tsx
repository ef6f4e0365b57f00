// The form controls that a figure needs too. The rest are in the editor's fields.tsx.

import type { Choice } from "../sim/types.ts";

export interface FieldProps<Value> {
  label: string;
  value: Value;
  hint?: string;
  onChange(value: Value): void;
}

export function Toggle({ label, value, hint, onChange }: FieldProps<boolean>) {
  return (
    <label class="toggle" title={hint}>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Options({ choices }: { choices: Choice[] }) {
  const groups = [...new Set(choices.map(({ group }) => group))];
  const options = (group: string | undefined) =>
    choices
      .filter((choice) => choice.group === group)
      .map(({ name, label }) => (
        <option key={name} value={name}>
          {label}
        </option>
      ));
  return (
    <>
      {groups.map((group) =>
        group ? (
          <optgroup key={group} label={group}>
            {options(group)}
          </optgroup>
        ) : (
          options(group)
        ),
      )}
    </>
  );
}
