// Every named sound against every listener, with the margin by which it is heard or missed.

import { signal } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { EMITTER, PAPER, SELECTED } from "../../../render/palette.ts";
import type { Pen } from "../../../render/pen.ts";
import type { Pointer } from "../../../render/pointers.ts";
import { tileAt } from "../../../sim/tiles.ts";
import type { Heard, Point, SoundRoute, SoundTable, TableRow } from "../../../sim/types.ts";
import type { Tool } from "../../../ui/tool.ts";
import { useClock } from "../../../ui/use-clock.ts";
import { NumberInput } from "../../common/fields.tsx";
import { useOverlay } from "../../common/use-overlay.ts";
import { perEditor, type Stores, useStores } from "../../state/stores.ts";

export type RoutePainter = (pen: Pen, route: SoundRoute) => void;

/** The table is worked out again at most this share of the time while the clock runs. */
const MOST_LOAD = 0.1;

/** Where the table's sounds are made. Until one is chosen, at the player. */
const placeOf = perEditor(({ playback }) => {
  const place = signal<Point>();
  playback.on("opened", () => {
    place.value = undefined;
  });
  return place;
});

const placeTool: Tool<Stores> = {
  id: "sound-place",
  name: "The table's place",
  key: "",
  hint: "Click or drag over the floor to see who hears each sound from there.",
  icon: "",
  start(stores) {
    const place = placeOf(stores);
    const put = (pointer: Pointer) => {
      const at = stores.doc.snap(pointer, false);
      if (`${at}` !== `${place.value}`) place.value = at;
      return true;
    };
    return { down: put, move: (pointer) => pointer.dragged && put(pointer) };
  },
};

/** Follows every edit at once, and the clock as often as it can afford. */
function useTable(at: Point | undefined): SoundTable | undefined {
  const { playback, doc } = useStores();
  const latest = useRef({ question: "", now: 0, due: 0, table: undefined as SoundTable | undefined }).current;
  const [question, start] = [`${playback.revision} ${playback.jumps} ${at}`, performance.now()];
  if (
    question !== latest.question ||
    (playback.now !== latest.now && (start >= latest.due || !playback.playing))
  ) {
    const table = at && doc.analysis.sound_table(at);
    Object.assign(latest, {
      question,
      table,
      now: playback.now,
      due: start + (performance.now() - start) / MOST_LOAD,
    });
  }
  return latest.table;
}

/** Rounded down, so that a near miss does not show as 0. */
function marginOf({ level, needs }: Heard): string {
  if (needs === undefined) return "deaf";
  const tenths = Math.floor(Math.round((level - needs) * 1000) / 100);
  return level ? `${tenths < 0 ? "−" : "+"}${(Math.abs(tenths) / 10).toFixed(1)}` : "·";
}

export function HearingTable({ paintRoute }: { paintRoute: RoutePainter }) {
  const stores = useStores();
  const { playback, doc, stage, tools } = stores;
  useClock(playback, 250);
  const { world } = stage.panes[0];
  world.refresh();
  const place = placeOf(stores);
  const player = world.things.find(({ glyph }) => glyph === "player");
  const at = place.value ?? player?.at;
  const table = useTable(at);
  const [asked, setAsked] = useState<{ sound: string; thing?: number }>();
  const [pointed, setPointed] = useState<number>();
  const [showsAll, setShowsAll] = useState(false);
  const sound = table?.sounds.find((name) => name === asked?.sound);
  const answer = useMemo(
    () =>
      at && sound && asked?.thing !== undefined
        ? doc.analysis.grid_hearing(0, at, sound, asked.thing)
        : undefined,
    [table, asked],
  );
  useEffect(() => {
    if (!at || !sound) return;
    stage.fieldPreviews.value = stage.panes.map((_, pane) => doc.analysis.peak_field(pane, at, sound));
    stage.redraw();
    return () => {
      stage.fieldPreviews.value = [];
      stage.redraw();
    };
  }, [table, sound]);
  // The preview stands in for the live sound, which is what somebody who acts wants to see.
  useEffect(() => playback.on("acted", () => setAsked(undefined)), [playback]);
  useOverlay(({ pen, pane }) => {
    if (pane) return;
    if (answer?.sound_route) paintRoute(pen, answer.sound_route);
    if (place.value) {
      pen.circle(place.value, 6 * pen.px).fill(EMITTER);
      pen.stroke(PAPER, 2);
    }
    const listener = world.thing(pointed);
    if (listener) pen.circle(listener.at, listener.radius + 9 * pen.px).stroke(SELECTED, 2.5);
  });

  const ask = (sound: string, thing?: number) =>
    setAsked(asked?.sound === sound && asked.thing === thing ? undefined : { sound, thing });
  const where =
    at && (playback.about.has_tiles ? `tile ${tileAt(at).join(", ")}` : at.map(Math.round).join(", "));
  const reached = table?.rows.filter(({ heard }) => heard.some(({ level }) => level > 0)) ?? [];
  // A listener that has been listed stays, so that rows do not move under the pointer as a sound is tuned.
  const listed = useMemo(() => new Set<number>(), [`${place.value}`, table?.rows.length]);
  for (const { thing } of reached) listed.add(thing);
  const rows = table?.rows.filter(({ thing }) => showsAll || listed.has(thing)) ?? [];
  const unlisted = (table?.rows.length ?? 0) - rows.length;
  return (
    <>
      <div class="buttons table-place">
        <span>
          {at
            ? `From ${place.value ? where : `the player, at ${where}`}`
            : "Choose where the sounds are made."}
        </span>
        <button
          type="button"
          aria-pressed={tools.current === placeTool}
          onClick={() => tools.use(tools.current === placeTool ? "noise" : placeTool)}
        >
          Choose…
        </button>
        {place.value && player && (
          <button
            type="button"
            onClick={() => {
              place.value = undefined;
            }}
          >
            At the player
          </button>
        )}
      </div>
      {at && !table && <p class="warning">There is no air there. Choose a place on a floor.</p>}
      {table?.rows.length === 0 && <p class="muted">Nobody listens yet. Place a guard or a creature.</p>}
      {table && table.rows.length > 0 && (
        <>
          <div class="hearing-table">
            <table>
              <thead>
                <tr>
                  <th scope="col">Listener</th>
                  <th scope="col" title="The lowest level that it notices">
                    Hears from
                  </th>
                  {table.sounds.map((name, column) => (
                    <th key={name} scope="col">
                      <button
                        type="button"
                        aria-pressed={name === sound && asked?.thing === undefined}
                        title={`Show how far it gets, from volume ${table.volumes[column]}`}
                        onClick={() => ask(name)}
                      >
                        {name}
                        <small>{table.rows.filter(({ heard }) => heard[column].hears).length} hear</small>
                      </button>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => [
                  <tr
                    key={row.thing}
                    onPointerEnter={() => setPointed(row.thing)}
                    onPointerLeave={() => setPointed(undefined)}
                  >
                    <Listener row={row} />
                    {row.heard.map((heard, column) => (
                      <td key={column}>
                        <button
                          type="button"
                          data-hears={heard.hears}
                          aria-pressed={asked?.thing === row.thing && sound === table.sounds[column]}
                          title={`Level ${heard.level}${heard.hears ? `, noticed after ${heard.seconds} s` : ""}`}
                          onClick={() => ask(table.sounds[column], row.thing)}
                        >
                          {marginOf(heard)}
                        </button>
                      </td>
                    ))}
                  </tr>,
                  answer && asked?.thing === row.thing && (
                    <tr key="why">
                      <td class="reason" colSpan={table.sounds.length + 2}>
                        {answer.notes.map(({ message }) => message).join(" ")}
                      </td>
                    </tr>
                  ),
                ])}
              </tbody>
            </table>
          </div>
          {unlisted > 0 && (
            <div class="buttons">
              <button type="button" class="link" onClick={() => setShowsAll(true)}>
                Show {unlisted} more that nothing reaches
              </button>
            </div>
          )}
          {table.is_cut_short && (
            <p class="warning">A sound is too large to follow to its end, so more of it may arrive.</p>
          )}
          <p class="muted">
            Each number is the level that arrives, less what the listener needs. Choose one to see why.
          </p>
        </>
      )}
    </>
  );
}

function Listener({ row: { thing: id, name } }: { row: TableRow }) {
  const { doc, selection } = useStores();
  const thing = doc.editor.thing(id);
  return (
    <>
      <th scope="row">
        <button type="button" class="link" onClick={() => selection.select({ things: [id] })}>
          {name}
        </button>
      </th>
      <td>
        {thing && (
          <NumberInput
            label={`${name}: hears from level`}
            min={1}
            max={20}
            value={thing.body?.hearing ?? doc.catalogue.defaults.body.hearing}
            onChange={(hearing) =>
              doc.edit({ "set-thing": [id, { ...thing, body: { ...thing.body, hearing } }] })
            }
          />
        )}
      </td>
    </>
  );
}
