// Tells a tool's user that this game cannot do what is asked, and offers one that can.

import { effect, untracked } from "@preact/signals";
import type { Lack, RuleSet } from "../../../sim/types.ts";
import type { Notice } from "../../state/notices.ts";
import type { Stores } from "../../state/stores.ts";

export function noticeOf({ doc }: Stores, { text, game }: Lack): Notice {
  const action = game && { label: `Use ${game.label}`, run: () => doc.edit({ rules: game.name as RuleSet }) };
  return { text, action, stays: true };
}

/** Keeps the notice up for as long as `lack` gives one, or until the returned function is called. */
export function watchLack(stores: Stores, lack: () => Lack | undefined): () => void {
  const { notices } = stores;
  return effect(() => {
    const lacking = lack();
    if (!lacking) return;
    untracked(() => notices.say(noticeOf(stores, lacking)));
    return () => notices.current?.text === lacking.text && notices.dismiss();
  });
}
