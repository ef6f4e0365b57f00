// Opens what the page's address names.

import type { Workshop } from "./workshop.ts";

export function followAddress(workshop: Workshop): void {
  const open = () => {
    if (!/^#s(=|%3d)/i.test(location.hash)) return;
    try {
      workshop.player.open(location.hash);
    } catch (error) {
      workshop.fail(error, "The link was not opened.");
    }
  };
  addEventListener("hashchange", open);
  open();
}
