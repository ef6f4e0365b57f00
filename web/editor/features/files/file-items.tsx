// The File menu's commands for mappers.

import { MenuItem } from "../../common/menu.tsx";
import { useStores } from "../../state/stores.ts";
import { UrlDialog } from "./by-url.tsx";
import { exportWad } from "./exporting.tsx";
import { canFollow, pickAndFollow } from "./following.ts";
import { LevelDialog } from "./levels.tsx";

export function FileItems() {
  const stores = useStores();
  const { layout } = stores;
  return (
    <>
      <MenuItem onClick={() => layout.openDialog(() => <LevelDialog />)}>Bring a tile level…</MenuItem>
      {canFollow() && <MenuItem onClick={() => pickAndFollow(stores)}>Follow a WAD as it is saved…</MenuItem>}
      <MenuItem onClick={() => layout.openDialog(() => <UrlDialog />)}>Open by URL…</MenuItem>
      <hr />
      <MenuItem onClick={() => exportWad(stores)}>Export WAD</MenuItem>
    </>
  );
}
