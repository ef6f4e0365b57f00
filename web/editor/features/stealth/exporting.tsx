// Saving the level as the file that a game loads.

import { ownSite } from "../../../ui/site.ts";
import { enterTyping } from "../../common/keyboard.ts";
import { download, fileStem } from "../../common/saving.ts";
import { type Stores, useStores } from "../../state/stores.ts";

export function exportForGame(stores: Stores): void {
  const { doc, notices } = stores;
  enterTyping(stores);
  notices.attempt(() => {
    const name = `${fileStem(stores).replace(/-(txt|tmx|tmj|json)$/, "")}.grid.json`;
    download(name, doc.analysis.tile_level(), "application/json");
    notices.say({
      text: `${name} has the level as it starts, for noisebox/grid and the noisebox-grid crate. To go on tuning another day, also save the scenario.`,
      action: {
        label: "How to load it",
        run: () => open(`${ownSite() ?? ""}docs/games.html#ship-it`, "_blank", "noopener"),
      },
    });
  });
}

export function ExportButton() {
  const stores = useStores();
  return (
    <button type="button" onClick={() => exportForGame(stores)}>
      Export for a game
    </button>
  );
}
