// The bar along the top.

import { useRef } from "preact/hooks";
import logo from "../../icon.svg";
import type { RuleSet, Scenario } from "../../sim/types.ts";
import { Options } from "../../ui/controls.tsx";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { ownSite } from "../../ui/site.ts";
import { Menu, MenuItem } from "../common/menu.tsx";
import { saveScenario } from "../common/saving.ts";
import { CompareMenu } from "../features/analysis/compare.tsx";
import { FileItems } from "../features/files/file-items.tsx";
import { changeRules } from "../features/files/reopening.ts";
import { openFiles } from "../features/files/several.tsx";
import { HopsDialog } from "../features/footsteps/hops-dialog.tsx";
import { LessonsButton } from "../features/gallery/gallery.tsx";
import { TextGridDialog } from "../features/grid/text-dialog.tsx";
import { EmbedDialog } from "../features/sharing/embed-dialog.tsx";
import { ShareDialog } from "../features/sharing/share-dialog.tsx";
import { exportForGame } from "../features/stealth/exporting.tsx";
import type { Address } from "../features/storage/address.ts";
import { RecentDialog } from "../features/storage/recent.tsx";
import { type Stores, useStores } from "../state/stores.ts";
import { showKeys } from "./commands.ts";

const ICONS = {
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h3",
  share:
    "M10 14a4 4 0 0 0 5.7 0l3.2-3.2a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3.2 3.2a4 4 0 0 0 5.7 5.7l1-1",
  embed: "M8.5 7l-5 5 5 5M15.5 7l5 5-5 5",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.700M12 16.700v.01",
};

const EMPTY_MAP: Scenario = {
  noisebox: 1,
  title: "Untitled",
  settings: { chase: true, damage: true },
  // Finer and quicker than the format's defaults, which stay as they are for the sake of saved files.
  grid: { square: 16, loss: 0.2, steps_per_second: 24, flat: true },
  view: { layers: ["sound", "forces", "names"] },
};

function startBlank({ stage, playback, tools }: Stores): void {
  playback.open(JSON.stringify(EMPTY_MAP));
  tools.use("room");
  stage.element.focus();
}

function chooseRules(stores: Stores, rules: RuleSet): void {
  if (changeRules(stores, rules) && stores.doc.editor.meaningless().length) stores.selection.select({});
}

/** It names no game until the scenario uses one, or one has been chosen. */
function RulesPicker() {
  const stores = useStores();
  const { playback, doc, layout } = stores;
  return (
    <label class="rules" data-unnamed={!layout.showsGames || undefined}>
      <span>Rules</span>
      <select
        aria-label="Rules"
        value={playback.about.rules}
        onChange={(event) => {
          layout.asksForGames.value = true;
          chooseRules(stores, event.currentTarget.value as RuleSet);
        }}
      >
        <Options choices={doc.catalogue.rules} />
      </select>
    </label>
  );
}

export function Header({ address }: { address: Address }) {
  const stores = useStores();
  const { doc, layout } = stores;
  const picker = useRef<HTMLInputElement>(null);
  const embed = () => layout.openDialog(() => <EmbedDialog lesson={address.unchangedLesson} />);
  return (
    <header class="header">
      <h1>
        <img src={logo} alt="" />
        <span>noisebox</span>
      </h1>
      <LessonsButton lessons={address} />
      <Menu label="File">
        <MenuItem onClick={() => startBlank(stores)}>New empty map</MenuItem>
        <MenuItem onClick={() => picker.current?.click()}>Open a WAD or scenario…</MenuItem>
        <MenuItem onClick={() => layout.openDialog(() => <RecentDialog address={address} />)}>
          Recent work…
        </MenuItem>
        <FileItems />
        <MenuItem onClick={() => exportForGame(stores)}>Export for a game</MenuItem>
        <MenuItem keys="Ctrl+S" onClick={() => saveScenario(stores)}>
          Save scenario
        </MenuItem>
        <MenuItem onClick={embed}>Embed, or save a picture…</MenuItem>
        <MenuItem onClick={() => layout.openDialog(TextGridDialog)}>The grid as text…</MenuItem>
      </Menu>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) openFiles(stores, [...currentTarget.files]);
          currentTarget.value = "";
        }}
      />
      <RulesPicker />
      <CompareMenu />
      <span class="spacer" />
      <IconButton
        path={ICONS.undo}
        label="Undo"
        keys="Ctrl+Z"
        disabled={!doc.editor.can_undo()}
        onClick={() => doc.undo()}
      />
      <IconButton
        path={ICONS.redo}
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={!doc.editor.can_redo()}
        onClick={() => doc.redo()}
      />
      <Menu name="Help" label={<Icon path={ICONS.help} />}>
        <a href={`${ownSite() ?? ""}docs/`} target="_blank" rel="noopener">
          Manual
        </a>
        <MenuItem keys="?" onClick={() => showKeys(stores)}>
          Keys
        </MenuItem>
        <MenuItem onClick={() => layout.openDialog(HopsDialog)}>The footstep ear test</MenuItem>
      </Menu>
      <button type="button" class="embed-button" onClick={embed}>
        <Icon path={ICONS.embed} />
        <span>Embed</span>
      </button>
      <button type="button" class="primary" aria-label="Share" onClick={() => layout.openDialog(ShareDialog)}>
        <Icon path={ICONS.share} />
        <span>Share</span>
      </button>
    </header>
  );
}
