// A label's text field on the map, and its properties in the panel.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { whole } from "../../../render/camera.ts";
import { from, LABEL, labelSize, originOf, paintLabel } from "../../../render/layers/labels.ts";
import type { Label, Point } from "../../../sim/types.ts";
import { TextField } from "../../common/fields.tsx";
import type { FieldsProps } from "../../common/inspecting.ts";
import { pick } from "../../common/picking.ts";
import { useOverlay } from "../../common/use-overlay.ts";
import { type Stores, useStores } from "../../state/stores.ts";
import { typing } from "./label-tool.ts";

/** Lies over the stage. */
export function LabelTyping() {
  const typed = typing(useStores()).value;
  return typed ? <FieldOnMap key={typed} {...typed} /> : null;
}

function FieldOnMap({ id, label }: { id: number; label: Label }) {
  const stores = useStores();
  const { stage, playback, doc } = stores;
  const ref = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(label.text);
  // It stays where it was opened, even if the thing that it follows moves on.
  const [origin] = useState(() => originOf(label, stage.panes[0].world) ?? ([0, 0] as Point));
  useOverlay(({ pen, pane }) => {
    paintLabel(pen, { ...label, text: "" }, origin);
    if (pane || !ref.current) return;
    const [x, y] = stage.camera.toScreen(from(origin, label.at), stage.size);
    Object.assign(ref.current.style, {
      left: `${x}px`,
      top: `${y}px`,
      fontSize: `${labelSize(pen.scale)}px`,
    });
  });
  useLayoutEffect(() => {
    stage.view.typedLabel.value = id;
    ref.current?.focus({ preventScroll: true });
    ref.current?.select();
    return () => {
      stage.view.typedLabel.value = undefined;
    };
  }, [stage, id]);
  useLayoutEffect(() => {
    const field = ref.current as HTMLTextAreaElement;
    field.style.height = "0";
    field.style.height = `${field.scrollHeight}px`;
  }, [text]);

  function end(keeps: boolean): void {
    if (typing(stores).value?.label !== label) return;
    typing(stores).value = undefined;
    const typed = ref.current?.value.trim() ?? "";
    if (!keeps || typed === label.text) return;
    if (typed) doc.edit({ labels: playback.about.labels.toSpliced(id, 1, { ...label, text: typed }) });
    else doc.edit({ delete: { labels: [id] } });
  }

  function key(event: KeyboardEvent): void {
    if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))) return;
    event.preventDefault();
    end(event.key === "Enter");
    stage.element.focus({ preventScroll: true });
  }

  return (
    <textarea
      ref={ref}
      class="label-typing"
      style={{ width: `${LABEL.width}em`, lineHeight: LABEL.lineHeight, fontWeight: LABEL.weight }}
      aria-label="Label"
      placeholder="Type, then press Enter"
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
      onKeyDown={key}
      onBlur={() => end(true)}
    />
  );
}

/** Waits for one click on the map, and changes a label by it. */
function askForPlace(
  stores: Stores,
  id: number,
  hint: string,
  changed: (at: Point, thing?: number) => Label | undefined,
): void {
  const { playback, doc, tools } = stores;
  const { revision } = playback;
  tools.use({
    id: "label-place",
    name: "Label",
    key: "",
    icon: "",
    hint,
    start: () => ({
      up(pointer) {
        const label = changed(pointer.at, pick(stores, pointer).things?.[0]);
        if (!label) return;
        tools.use("select");
        if (playback.revision === revision) doc.edit({ labels: playback.about.labels.with(id, label) });
      },
    }),
  });
}

export function LabelFields({ ids }: FieldsProps) {
  const stores = useStores();
  const { playback, stage, doc } = stores;
  const { labels } = playback.about;
  const [id] = ids;
  const label = labels[id];
  const set = (changed: Label) => doc.edit({ labels: labels.with(id, changed) });
  const originNow = (follows: number | undefined) =>
    originOf({ ...label, follows }, stage.panes[0].world) ?? [0, 0];
  const measured = ([x, y]: Point, follows: number | undefined) => {
    const origin = originNow(follows);
    return whole([x - origin[0], y - origin[1]]);
  };
  const own = label.follows ?? undefined;
  /** The same label, left where it is now. */
  const following = (follows: number | undefined): Label => {
    const moved = (point: Point) => measured(from(originNow(own), point), follows);
    return { ...label, follows, at: moved(label.at), arrow: label.arrow && moved(label.arrow) };
  };
  const point = () =>
    askForPlace(stores, id, "Click where the arrow should point.", (at) => ({
      ...label,
      arrow: measured(at, own),
    }));
  const follow = () =>
    askForPlace(stores, id, "Click the thing that the label should follow.", (_, thing) =>
      thing === undefined ? undefined : following(thing),
    );
  return (
    <div class="fields padded">
      <TextField
        label="Text"
        rows={3}
        value={label.text}
        onChange={(text) =>
          doc.edit({ labels: labels.map((other, at) => (ids.includes(at) ? { ...other, text } : other)) })
        }
      />
      {ids.length === 1 && (
        <div class="buttons">
          <button type="button" onClick={point}>
            Point at…
          </button>
          {label.arrow && (
            <button type="button" onClick={() => set({ ...label, arrow: undefined })}>
              No arrow
            </button>
          )}
          <button type="button" onClick={own === undefined ? follow : () => set(following(undefined))}>
            {own === undefined ? "Follow a thing…" : `Stop following thing ${own}`}
          </button>
        </div>
      )}
    </div>
  );
}
