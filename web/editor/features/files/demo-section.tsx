// The demo that is playing: its maps, the view, and what may lead it astray.

import { Toggle } from "../../../ui/controls.tsx";
import { Picker, Section } from "../../common/fields.tsx";
import { useStores } from "../../state/stores.ts";
import { demoOf, showPart } from "./demos.ts";

export function DemoSection() {
  const stores = useStores();
  const { playback, doc, layout, notices } = stores;
  const store = demoOf(stores);
  const demo = store.current.value;
  if (!playback.about.demo_end) return null;
  const parts =
    demo?.playtest.maps().map((map, part) => ({ name: `${part}`, label: `${part + 1}. ${map}` })) ?? [];
  return (
    <Section title="Demo" open>
      {demo && parts.length > 1 && (
        <Picker
          label="Part"
          hint="Each map, and each new start after a death"
          value={`${demo.part}`}
          choices={parts}
          onChange={(part) => notices.attempt(() => showPart(stores, { ...demo, part: Number(part) }))}
        />
      )}
      <Toggle
        label="The view follows the player"
        value={store.isFollowing.value}
        onChange={(on) => store.follow(on)}
      />
      <p class="muted">
        Steer or fire at any moment to take over. Another rule set, or any edit, may lead it astray.
      </p>
      {demo?.playtest.notes().map((note) => (
        <p key={note} class="muted">
          {note}
        </p>
      ))}
      <div class="buttons">
        <button type="button" onClick={() => layout.showPanel("summary")}>
          Who woke, and why?
        </button>
        <button type="button" onClick={() => doc.edit("remove-demo")}>
          Remove the demo
        </button>
      </div>
    </Section>
  );
}
