// The Embed dialog: a live preview, its options, and what to paste into each kind of page.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { sizeOf } from "../../../render/figure-size.ts";
import type { View } from "../../../sim/types.ts";
import { Toggle } from "../../../ui/controls.tsx";
import { fireTool, noiseTool, steerTool } from "../../../ui/play-tools.ts";
import { ownSite } from "../../../ui/site.ts";
import { Copyable, Dialog } from "../../common/dialog.tsx";
import { NumberField, Picker, TextField, withFlag } from "../../common/fields.tsx";
import { currentView, fileStem } from "../../common/saving.ts";
import { useStores } from "../../state/stores.ts";
import { useOpeningTime } from "./opening-time.tsx";
import { firstPictureOptions, PictureExport, type PictureOptions } from "./picture-export.tsx";
import {
  type Embedding,
  elementAttributes,
  htmlSnippet,
  iframeSnippet,
  isLocal,
  markdownSnippet,
  mediaWikiSnippet,
  siteOf,
} from "./snippets.ts";

const FORMS = {
  HTML: "For a page that may run scripts, such as MkDocs, mdBook or MDX. One script tag serves every figure of the page. If the page is on another site, this one must send Access-Control-Allow-Origin.",
  iframe: "For a page that allows frames but no scripts.",
  MediaWiki:
    "MediaWiki strips scripts and frames, so this is a picture with a link. Save the picture, and upload it under the same name.",
  Markdown: "For a README or a forum. Save the picture beside the page. A click on it opens the scenario.",
};
type Form = keyof typeof FORMS;

const choices = (labels: Record<string, string>) =>
  Object.entries(labels).map(([name, label]) => ({ name, label }));
const CONTROLS = choices({ full: "All", minimal: "Play and restart", none: "None" });
const themes = (auto: string) => choices({ auto, light: "Light", dark: "Dark" });
const SITE_KEY = "noisebox.public-address";

/** The address is remembered where storage allows. */
function useSite(): [string, (typed: string) => void] {
  const here = ownSite() ?? location.href;
  const [typed, setTyped] = useState(() => {
    try {
      return localStorage.getItem(SITE_KEY) || here;
    } catch {
      return here;
    }
  });
  function change(address: string) {
    setTyped(address.trim() || here);
    try {
      localStorage.setItem(SITE_KEY, address.trim());
    } catch {}
  }
  return [typed, change];
}

/** The attributes that make a lesson look like this view, or undefined if none could. */
function changesTo(own: View, view: View, isZoomed: boolean): Embedding["attributes"] | undefined {
  const same = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
  if (
    isZoomed ||
    !same(own.z_level, view.z_level) ||
    !own.coverage !== !view.coverage ||
    !same(own.compare, view.compare)
  )
    return undefined;
  return [
    !same(own.layers?.toSorted(), view.layers?.toSorted()) && ["layers", view.layers?.join(" ") || "none"],
    (own.repeat ?? 0) !== view.repeat && ["loop", String(view.repeat)],
  ].filter(Boolean) as Embedding["attributes"];
}

/** `lesson` names the lesson that the open scenario still is. */
export function EmbedDialog({ lesson }: { lesson?: string }) {
  const stores = useStores();
  const { playback, stage } = stores;
  const start = useMemo(() => {
    const { compare } = JSON.parse(playback.simulation.save(undefined)).view ?? {};
    return { view: currentView(stores), own: { ...playback.about.view, compare }, time: playback.now };
  }, [stores, playback.revision]);
  const [form, setForm] = useState<Form>("HTML");
  const [format, setFormat] = useState<"gif" | "png">("gif");
  const [pictureChoices, setPictureChoices] = useState<Partial<PictureOptions>>({});
  const [typedSite, setSite] = useSite();
  // A noise shows only in these layers.
  const showsNoises = stage.view.shows("sound") || stage.view.shows("alert");
  const usualTools = showsNoises ? ["noise", "fire"] : ["fire"];
  const [options, setOptions] = useState({
    controls: "full",
    tools: usualTools,
    theme: "auto",
    autoplay: true,
    caption: true,
    step: String(stage.story.number),
    loop: playback.loop,
  });
  const set = (change: Partial<typeof options>) => setOptions({ ...options, ...change });
  const [height, setHeight] = useState(560);
  const { aspects, captionLength } = sizeOf(stage.panes[0], start.view.area ?? undefined);
  const size: Embedding["size"] = [
    ["aspect", aspects.join(" ")],
    ["caption-length", String(captionLength)],
  ];
  const [opensAt, openingControl] = useOpeningTime();
  const payload = useMemo(
    () => playback.simulation.link({ ...start.view, start: opensAt, repeat: options.loop }),
    [stores, start, opensAt, options.loop],
  );

  const site = siteOf(typedSite);
  const tools = options.tools.join(" ") || "none";
  const live = form === "HTML" || form === "iframe";
  const changes =
    lesson && changesTo(start.own, { ...start.view, repeat: options.loop }, Boolean(start.view.area));
  // A picture's link has no attributes to make the changes with.
  const isLesson = changes && (live || !changes.length);
  const canStart = options.controls !== "none";
  const attributes = [
    ...(isLesson ? changes : []),
    options.step !== "0" && ["step", options.step],
    (options.autoplay || !canStart) && ["autoplay", ""],
    options.controls !== "full" && ["controls", options.controls],
    tools !== (options.controls === "full" ? "noise fire" : "none") && ["tools", tools],
    options.theme !== "auto" && ["theme", options.theme],
    !options.caption && ["caption", ""],
  ].filter(Boolean) as Embedding["attributes"];
  const picture = `${fileStem(stores)}.${format}`;
  const { title, steps, caption } = playback.about;
  const figure = { payload, lesson: isLesson ? lesson : undefined, size, title, attributes, picture };
  const embedding = site && { ...figure, site };
  const write = {
    HTML: htmlSnippet,
    iframe: (what: Embedding) => iframeSnippet(what, height),
    MediaWiki: mediaWikiSnippet,
    Markdown: markdownSnippet,
  }[form];

  return (
    <Dialog title="Embed" wide>
      <div class="tabs embed-forms">
        {(Object.keys(FORMS) as Form[]).map((name) => (
          <button key={name} type="button" aria-pressed={form === name} onClick={() => setForm(name)}>
            {name}
          </button>
        ))}
      </div>
      <p class="muted">{FORMS[form]}</p>
      {openingControl}
      {embedding && <Copyable label={`${form} snippet`} text={write(embedding)} rows={3} />}
      <div class="embed-site">
        <TextField
          label="Public address"
          hint="Where your readers reach this site"
          value={typedSite}
          onChange={setSite}
        />
        {!site && (
          <p class="warning" role="alert">
            That is not a site's address. It should look like https://example.org/noisebox/
          </p>
        )}
        {site && isLocal(site) && (
          <p class="warning">
            This points at {new URL(site).hostname}, which your readers cannot reach. Publish the site, and
            give its address here.
          </p>
        )}
      </div>
      {live ? (
        <div class="embed">
          <Preview attributes={elementAttributes({ ...figure, size: [] })} onHeight={setHeight} />
          <div class="embed-options">
            <Picker
              label="Controls"
              value={options.controls}
              choices={CONTROLS}
              onChange={(controls) => set({ controls, tools: controls === "full" ? usualTools : [] })}
            />
            <Picker
              label="Theme"
              value={options.theme}
              choices={themes(form === "iframe" ? "As the system" : "As the page")}
              onChange={(to) => set({ theme: to })}
            />
            <NumberField
              label="Loop after"
              hint="0 never starts again"
              unit="s"
              min={0}
              max={3600}
              step="any"
              value={options.loop}
              onChange={(loop) => set({ loop })}
            />
            {steps.length > 0 && (
              <Picker
                label="Opens on"
                value={options.step}
                choices={[
                  { name: "0", label: caption ? "The whole scene" : "The start" },
                  ...steps.map((_, index) => ({ name: String(index + 1), label: `Step ${index + 1}` })),
                ]}
                onChange={(step) => set({ step })}
              />
            )}
            {canStart && (
              <Toggle
                label="Play when in view"
                value={options.autoplay}
                onChange={(autoplay) => set({ autoplay })}
              />
            )}
            <Toggle
              label="Show the caption"
              value={options.caption}
              onChange={(caption) => set({ caption })}
            />
            <b>The reader's tools</b>
            {[noiseTool, fireTool, steerTool].map(({ id, name }) => (
              <Toggle
                key={id}
                label={name}
                value={options.tools.includes(id)}
                onChange={(on) => set({ tools: withFlag(options.tools, id, on) })}
              />
            ))}
          </div>
        </div>
      ) : (
        <PictureExport
          key={playback.revision}
          scenario={payload}
          name={picture}
          format={format}
          onFormat={setFormat}
          options={{
            ...firstPictureOptions(
              stores,
              start.time,
              opensAt,
              options.loop || playback.about.script_end + 5,
            ),
            ...pictureChoices,
          }}
          onChange={(change) => setPictureChoices({ ...pictureChoices, ...change })}
        />
      )}
    </Dialog>
  );
}

function Preview({
  attributes,
  onHeight,
}: Pick<Embedding, "attributes"> & { onHeight(pixels: number): void }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const figure = document.createElement("noise-box");
    for (const [name, value] of attributes) figure.setAttribute(name, value);
    figure.addEventListener("load", () => onHeight(Math.ceil(figure.offsetHeight / 10) * 10));
    holder.current?.replaceChildren(figure);
  }, [attributes.join()]);
  return <div ref={holder} />;
}
