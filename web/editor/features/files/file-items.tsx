// The File menu's commands for mappers.

import { MenuItem } from "../../common/menu.tsx";
import type { WorkshopProps } from "../../state/stores.ts";
import { UrlDialog } from "./by-url.tsx";
import { exportWad } from "./exporting.tsx";
import { canFollow, pickAndFollow } from "./following.ts";

export function FileItems({ workshop }: WorkshopProps) {
  return (
    <>
      {canFollow() && (
        <MenuItem onClick={() => pickAndFollow(workshop)}>Follow a WAD as it is saved…</MenuItem>
      )}
      <MenuItem onClick={() => workshop.set({ dialog: UrlDialog })}>Open by URL…</MenuItem>
      <hr />
      <MenuItem onClick={() => exportWad(workshop)}>Export WAD</MenuItem>
    </>
  );
}
