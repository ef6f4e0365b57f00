// The bar along the top.

import { useRef } from "preact/hooks";
import logo from "../../icon.svg";
import type { RuleSet } from "../../sim/types.ts";
import { Options } from "../../ui/controls.tsx";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { ownSite } from "../../ui/site.ts";
import { Menu, MenuItem } from "../common/menu.tsx";
import { saveScenario } from "../common/saving.ts";
import { CompareMenu } from "../features/analysis/compare.tsx";
import { mapTools } from "../features/drawing/map-tools.ts";
import { FileItems } from "../features/files/file-items.tsx";
import { openFile } from "../features/files/opening.ts";
import { HopsDialog } from "../features/footsteps/hops-dialog.tsx";
import { LessonsButton } from "../features/gallery/gallery.tsx";
import { TextGridDialog } from "../features/grid/text-dialog.tsx";
import { EmbedDialog } from "../features/sharing/embed-dialog.tsx";
import { ShareDialog } from "../features/sharing/share-dialog.tsx";
import { RecentDialog } from "../features/storage/recent.tsx";
import type { Workshop, WorkshopProps } from "../state/stores.ts";
import { KeysDialog } from "./keys-dialog.tsx";

const ICONS = {
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h3",
  share:
    "M10 14a4 4 0 0 0 5.7 0l3.2-3.2a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3.2 3.2a4 4 0 0 0 5.7 5.7l1-1",
  embed: "M8.5 7l-5 5 5 5M15.5 7l5 5-5 5",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.700M12 16.700v.01",
};

function startBlank(workshop: Workshop): void {
  workshop.player.open('{"noisebox": 1, "title": "Untitled", "settings": {"chase": true}}');
  workshop.use(mapTools[0]);
  workshop.stage.element.focus();
}

function changeRules(workshop: Workshop, rules: RuleSet): void {
  if (workshop.edit({ rules }) && workshop.core.meaningless().length) workshop.select({});
}

export function Header({ workshop }: WorkshopProps) {
  const { player, core, catalogue } = workshop;
  const picker = useRef<HTMLInputElement>(null);
  return (
    <header class="header">
      <h1>
        <img src={logo} alt="" />
        <span>noisebox</span>
      </h1>
      <LessonsButton workshop={workshop} />
      <Menu label="File">
        <MenuItem onClick={() => startBlank(workshop)}>New empty map</MenuItem>
        <MenuItem onClick={() => picker.current?.click()}>Open a WAD or scenario…</MenuItem>
        <MenuItem onClick={() => workshop.set({ dialog: RecentDialog })}>Recent work…</MenuItem>
        <FileItems workshop={workshop} />
        <MenuItem keys="Ctrl+S" onClick={() => saveScenario(workshop)}>
          Save scenario
        </MenuItem>
        <MenuItem onClick={() => workshop.set({ dialog: EmbedDialog })}>Embed, or save a picture…</MenuItem>
        <MenuItem onClick={() => workshop.set({ dialog: TextGridDialog })}>The grid as text…</MenuItem>
      </Menu>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) openFile(workshop, file);
          currentTarget.value = "";
        }}
      />
      <label class="rules">
        <span class="muted">Rules</span>
        <select
          aria-label="Rules"
          value={player.about.rules}
          onChange={(event) => changeRules(workshop, event.currentTarget.value as RuleSet)}
        >
          <Options choices={catalogue.rules} />
        </select>
      </label>
      <CompareMenu workshop={workshop} />
      <span class="spacer" />
      <IconButton
        path={ICONS.undo}
        label="Undo"
        keys="Ctrl+Z"
        disabled={!core.can_undo()}
        onClick={() => workshop.undo()}
      />
      <IconButton
        path={ICONS.redo}
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={!core.can_redo()}
        onClick={() => workshop.redo()}
      />
      <Menu name="Help" label={<Icon path={ICONS.help} />}>
        <a href={`${ownSite() ?? ""}docs/`} target="_blank" rel="noopener">
          Manual
        </a>
        <MenuItem keys="?" onClick={() => workshop.set({ dialog: KeysDialog })}>
          Keys
        </MenuItem>
        <MenuItem onClick={() => workshop.set({ dialog: HopsDialog })}>Can you hear your FOG?</MenuItem>
      </Menu>
      <button type="button" class="embed-button" onClick={() => workshop.set({ dialog: EmbedDialog })}>
        <Icon path={ICONS.embed} />
        <span>Embed</span>
      </button>
      <button
        type="button"
        class="primary"
        aria-label="Share"
        onClick={() => workshop.set({ dialog: ShareDialog })}
      >
        <Icon path={ICONS.share} />
        <span>Share</span>
      </button>
    </header>
  );
}
