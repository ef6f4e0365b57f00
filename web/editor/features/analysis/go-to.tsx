// Finding a sector, line or thing by its number.

import { useState } from "preact/hooks";
import { IconButton } from "../../../ui/icon.tsx";
import { Dialog } from "../../common/dialog.tsx";
import { goTo } from "../../common/picking.ts";
import { useStores } from "../../state/stores.ts";

const KINDS = { sectors: "Sector", lines: "Line", things: "Thing" };
type Kind = keyof typeof KINDS;

let lastKind: Kind = "sectors";

export function GoToButton() {
  const { layout } = useStores();
  return (
    <span class="go-to">
      <IconButton
        path="M10 4L8 20M16 4l-2 16M5 9h15M4 15h15"
        label="Go to a sector, line or thing"
        keys="Ctrl+G"
        onClick={() => layout.openDialog(GoToDialog)}
      />
    </span>
  );
}

export function GoToDialog() {
  const stores = useStores();
  const { stage, doc, layout } = stores;
  const [kind, setKind] = useState(lastKind);
  const [number, setNumber] = useState("");
  const [refusal, setRefusal] = useState("");

  function go(event: Event) {
    event.preventDefault();
    const id = /^\s*\d{1,9}\s*$/.test(number) ? Number(number) : undefined;
    if (id === undefined) return setRefusal("Enter a whole number, from 0.");
    const found =
      kind === "things" ? (stage.panes[0].world.thing(id) ?? doc.editor.thing(id)) : doc.geometry[kind][id];
    if (!found) return setRefusal(`The map has no ${KINDS[kind].toLowerCase()} ${id}.`);
    lastKind = kind;
    goTo(stores, { [kind]: [id] });
    layout.closeDialog();
    layout.showPanel("inspect");
  }

  return (
    <Dialog title="Go to a number">
      <form class="one-line" onSubmit={go}>
        <select
          aria-label="Kind"
          value={kind}
          onChange={(event) => setKind(event.currentTarget.value as Kind)}
        >
          {Object.entries(KINDS).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        <input
          type="text"
          inputMode="numeric"
          aria-label="Number"
          autofocus
          value={number}
          onInput={(event) => setNumber(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Go
        </button>
      </form>
      {refusal && (
        <p class="warning" role="alert">
          {refusal}
        </p>
      )}
    </Dialog>
  );
}
