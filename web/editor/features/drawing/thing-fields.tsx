// A thing's properties.

import type { ComponentType } from "preact";
import type { Body, Point, Thing, ThingFlag } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { soundChoices } from "../../../ui/sound-option.ts";
import { Flags, NumberField, Picker, Section, SliderField, withFlag } from "../../common/fields.tsx";
import type { FieldsProps, ThingProps } from "../../common/inspecting.ts";
import { PlaceFields } from "../../common/place-fields.tsx";
import { useStores } from "../../state/stores.ts";

const ABSENT: Partial<Record<ThingFlag, string>> = {
  "not-easy": "Not on skills 1–2",
  "not-medium": "Not on skill 3",
  "not-hard": "Not on skills 4–5",
  "not-single": "Not in single player",
};

const OTHER_GAMES: Partial<Record<ThingFlag, string>> = {
  dormant: "Dormant (Hexen)",
  "not-fighter": "Not for the fighter (Hexen)",
  "stands-still": "Stands still (Strife)",
  ally: "Ally (Strife)",
};

/** `RunnerFields` and `GuardFields` are another feature's. */
export function ThingFields({
  ids,
  RunnerFields,
  GuardFields,
}: FieldsProps & Record<"RunnerFields" | "GuardFields", ComponentType<ThingProps>>) {
  const { doc, playback } = useStores();
  const thing = doc.editor.thing(ids[0]);
  if (!thing) return <p class="muted padded">It was made during play, so there is nothing to edit.</p>;

  const change: ThingProps["change"] = (patch, how = "edit") =>
    doc[how](
      ids.flatMap((id) => {
        const old = doc.editor.thing(id);
        return old ? { "set-thing": [id, { ...old, ...patch(old) }] as [number, Thing] } : [];
      }),
    );
  const flags = {
    has: (flag: ThingFlag) => thing.flags?.includes(flag) ?? false,
    onChange: (flag: ThingFlag, on: boolean) => change((old) => ({ flags: withFlag(old.flags, flag, on) })),
  };
  const shared = { thing, change };
  const kind = doc.editor.kind_name(ids[0]) ?? "";
  const ownKind = ["emitter", "shooter", "creature", "runner"].includes(kind);

  const start = (
    <Section key="start" title="At the start" open={!ownKind}>
      <Picker
        label="Kind"
        value={kind}
        choices={doc.catalogue.kinds}
        onChange={(kind) => change(() => ({ kind }))}
      />
      <NumberField
        label="Facing"
        unit="°"
        value={thing.angle ?? 0}
        onChange={(angle) => change(() => ({ angle }))}
      />
      <PlaceFields
        at={thing.at}
        onChange={(axis, units) => change(({ at }) => ({ at: at.with(axis, units) as Point }))}
      />
      <NumberField label="Above the floor" value={thing.z ?? 0} onChange={(z) => change(() => ({ z }))} />
      <Flags names={{ ambush: "Ambush (deaf)" }} {...flags} />
    </Section>
  );
  const sections = [
    [thing.emits, <EmitterFields key="emits" {...shared} />],
    [thing.shoots, <ShooterFields key="shoots" {...shared} />],
    [thing.body || kind === "creature", <BodyFields key="body" {...shared} open={kind === "creature"} />],
  ] as const;
  return (
    <>
      {kind === "runner" && <RunnerFields {...shared} />}
      {kind === "creature" && thing.guard && <GuardFields {...shared} />}
      {sections.map(([used, section]) => ownKind && used && section)}
      {start}
      {sections.map(([used, section]) => !(ownKind && used) && section)}
      {kind === "creature" && !thing.guard && <GuardFields {...shared} />}
      {(playback.about.uses_a_game || !ownKind) && (
        <Section title="Skills and other games">
          <Flags names={{ ...ABSENT, ...OTHER_GAMES }} {...flags} />
          <NumberField
            label="Thing id (Hexen)"
            min={0}
            value={thing.tag ?? 0}
            onChange={(tag) => change(() => ({ tag }))}
          />
        </Section>
      )}
    </>
  );
}

function Timer({
  timer,
  onChange,
}: {
  timer: { start: number; every: number };
  onChange(change: object): void;
}) {
  const seconds = { unit: "s", min: 0, max: 86400, step: "any" } as const;
  return (
    <>
      <NumberField
        label="First at"
        {...seconds}
        value={timer.start}
        onChange={(start) => onChange({ start })}
      />
      <NumberField
        label="Every (0: once)"
        {...seconds}
        value={timer.every}
        onChange={(every) => onChange({ every })}
      />
    </>
  );
}

function EmitterFields({ thing, change }: ThingProps) {
  const { doc, playback } = useStores();
  const emits = { ...doc.catalogue.defaults.emits, ...thing.emits };
  const set = (patch: object) => change((old) => ({ emits: { ...old.emits, ...patch } }));
  return (
    <Section title="Emitter" open={Boolean(thing.emits)}>
      <Toggle
        label="Makes a sound, wherever it goes"
        value={Boolean(thing.emits)}
        onChange={(on) => change(() => ({ emits: on ? { every: 1 } : undefined }))}
      />
      {thing.emits && (
        <>
          {playback.about.sounds.length > 0 && (
            <Picker
              label="Sound"
              value={emits.sound}
              choices={soundChoices(playback.about)}
              onChange={(sound) => set({ sound })}
            />
          )}
          {!emits.sound && (
            <SliderField
              label="Volume"
              min={1}
              max={20}
              value={emits.volume}
              onChange={(volume) => set({ volume })}
              onSlide={(volume) => change((old) => ({ emits: { ...old.emits, volume } }), "preview")}
            />
          )}
          <Timer timer={emits} onChange={set} />
          {(playback.about.uses_a_game || emits.alerts) && (
            <Toggle label="Alerts monsters" value={emits.alerts} onChange={(alerts) => set({ alerts })} />
          )}
        </>
      )}
    </Section>
  );
}

function ShooterFields({ thing, change }: ThingProps) {
  const { playback, doc } = useStores();
  const shoots = { ...doc.catalogue.defaults.shoots, ...thing.shoots };
  const set = (patch: object) => change((old) => ({ shoots: { ...old.shoots, ...patch } }));
  return (
    <Section title="Shooter" open={Boolean(thing.shoots)}>
      <Toggle
        label="Fires on a timer"
        value={Boolean(thing.shoots)}
        onChange={(on) => change(() => ({ shoots: on ? {} : undefined }))}
      />
      {thing.shoots && (
        <>
          <Picker
            label="Projectile"
            value={shoots.missile}
            choices={[{ name: "", label: "The game's first" }, ...playback.simulation.missiles()]}
            onChange={(missile) => set({ missile })}
          />
          <Timer timer={shoots} onChange={set} />
        </>
      )}
    </Section>
  );
}

function BodyFields({ thing, change, open }: ThingProps & { open: boolean }) {
  const { doc } = useStores();
  const { defaults, materials } = doc.catalogue;
  const body = { ...defaults.body, ...thing.body };
  const set = (patch: Body) => change((old) => ({ body: { ...old.body, ...patch } }));
  return (
    <Section title="Ears and body" open={open || Boolean(thing.body)}>
      <SliderField
        label="Hears from level"
        min={1}
        max={20}
        value={body.hearing}
        onChange={(hearing) => set({ hearing })}
        onSlide={(hearing) => change((old) => ({ body: { ...old.body, hearing } }), "preview")}
      />
      <NumberField
        label="Tolerance"
        unit="dB"
        min={0}
        max={160}
        hint="One level is 8 dB"
        value={body.tolerance}
        onChange={(tolerance) => set({ tolerance })}
      />
      <Picker
        label="Ear protection"
        value={body.ear_protection}
        choices={[{ name: "", label: "none" }, ...materials]}
        onChange={(ear_protection) => set({ ear_protection })}
      />
      <Picker
        label="Made of"
        value={body.material || "flesh"}
        choices={materials}
        onChange={(material) => set({ material })}
      />
      <NumberField
        label="Dampening item"
        unit="%"
        min={0}
        max={100}
        value={body.dampening}
        onChange={(dampening) => set({ dampening })}
      />
      <NumberField
        label="Amplifying item"
        unit="%"
        min={0}
        max={1000}
        value={body.amplification}
        onChange={(amplification) => set({ amplification })}
      />
    </Section>
  );
}
