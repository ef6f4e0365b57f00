// The list of line types, and a search of it.

import { useState } from "preact/hooks";
import type { LineType } from "../../../sim/types.ts";
import { Picker } from "../../common/fields.tsx";
import { useStores } from "../../state/stores.ts";

/** Each word of the query must begin a word of the type, and a number must be a whole one. */
function matches({ choice, answers }: LineType, query: string): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = wordsOf(`${choice.label} ${answers}`);
  return wordsOf(query).every((wanted) =>
    words.some((word) => (/^\d+$/.test(wanted) ? word === wanted : word.startsWith(wanted))),
  );
}

export function LineTypePicker({ value, onChange }: { value: number; onChange(special: number): void }) {
  const types = useStores().doc.catalogue.line_types;
  const [query, setQuery] = useState("");
  const found = query.trim() ? types.filter((type) => matches(type, query)) : undefined;
  const choices = types.map(({ choice }) => choice);
  const name = String(value);
  if (!choices.some((choice) => choice.name === name)) choices.unshift({ name, label: `Type ${value}` });

  function choose({ choice }: LineType): void {
    setQuery("");
    onChange(Number(choice.name));
  }

  return (
    <>
      <Picker wide label="Does" value={name} choices={choices} onChange={(to) => onChange(Number(to))} />
      <search>
        <input
          type="search"
          aria-label="Search line types"
          placeholder="Search: lift, projectile, W1, 88…"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && found?.length && choose(found[0])}
        />
      </search>
      {found && (
        <>
          <p class="muted" role="status">
            {found.length ? `${found.length} of ${types.length} types` : "This game has no such type."}
          </p>
          <ul class="line-types" aria-label="Line types found">
            {found.map((type) => (
              <li key={type.choice.name}>
                <button type="button" aria-current={type.choice.name === name} onClick={() => choose(type)}>
                  {type.choice.label}
                  {type.answers && <small>Set off by {type.answers}</small>}
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}
