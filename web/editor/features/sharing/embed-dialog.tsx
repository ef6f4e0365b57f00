// The Embed dialog: a live preview, its options, and what to paste into each kind of page.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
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
  htmlSnippet,
  iframeSnippet,
  isLocal,
  markdownSnippet,
  mediaWikiSnippet,
  siteOf,
} from "./snippets.ts";

const FORMS = {
  HTML: "For a page that may run scripts, such as MkDocs, mdBook or Docusaurus. One script tag serves every figure of the page. If the page is on another site, this one must send Access-Control-Allow-Origin.",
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

export function EmbedDialog() {
  const stores = useStores();
  const { playback, stage } = stores;
  const start = useMemo(
    () => ({ view: currentView(stores), time: playback.now }),
    [stores, playback.revision],
  );
  const [form, setForm] = useState<Form>("HTML");
  const [format, setFormat] = useState<"gif" | "png">("gif");
  const [pictureChoices, setPictureChoices] = useState<Partial<PictureOptions>>({});
  const [typedSite, setSite] = useSite();
  // A noise shows only in these layers.
  const usualTools =
    stage.view.shows("sound") || stage.view.shows("alert") ? ["noise", "fire"] : ["fire", "steer"];
  const [options, setOptions] = useState({
    controls: "full",
    tools: usualTools,
    theme: "auto",
    autoplay: true,
    caption: true,
    loop: playback.loop,
  });
  const set = (change: Partial<typeof options>) => setOptions({ ...options, ...change });
  const [height, setHeight] = useState(560);
  const [opensAt, openingControl] = useOpeningTime();
  const payload = useMemo(
    () => playback.simulation.link({ ...start.view, start: opensAt, repeat: options.loop }),
    [stores, start, opensAt, options.loop],
  );

  const site = siteOf(typedSite);
  const tools = options.tools.join(" ") || "none";
  const attributes = [
    options.autoplay && ["autoplay", ""],
    options.controls !== "full" && ["controls", options.controls],
    tools !== (options.controls === "full" ? "noise fire" : "none") && ["tools", tools],
    options.theme !== "auto" && ["theme", options.theme],
    !options.caption && ["caption", ""],
  ].filter(Boolean) as Embedding["attributes"];
  const picture = `${fileStem(stores)}.${format}`;
  const embedding = site && { site, payload, title: playback.about.title, attributes, picture };
  const write = {
    HTML: htmlSnippet,
    iframe: (what: Embedding) => iframeSnippet(what, height),
    MediaWiki: mediaWikiSnippet,
    Markdown: markdownSnippet,
  }[form];
  const live = form === "HTML" || form === "iframe";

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
          <Preview payload={payload} attributes={attributes} onHeight={setHeight} />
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
            <Toggle
              label="Play when in view"
              value={options.autoplay}
              onChange={(autoplay) => set({ autoplay })}
            />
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
            ...firstPictureOptions(start.time, opensAt, options.loop || playback.about.script_end + 5),
            ...pictureChoices,
          }}
          onChange={(change) => setPictureChoices({ ...pictureChoices, ...change })}
        />
      )}
    </Dialog>
  );
}

function Preview(props: Pick<Embedding, "payload" | "attributes"> & { onHeight(pixels: number): void }) {
  const { payload, attributes, onHeight } = props;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const figure = document.createElement("noise-box");
    for (const [name, value] of [...attributes, ["scenario", payload]]) figure.setAttribute(name, value);
    figure.addEventListener("load", () => onHeight(Math.ceil(figure.offsetHeight / 10) * 10));
    holder.current?.replaceChildren(figure);
  }, [payload, attributes.join()]);
  return <div ref={holder} />;
}
