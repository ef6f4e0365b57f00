// The core's types, which are generated from the Rust ones.

export type * from "../../pkg/editor/noisebox.js";
export type { Core as EditorCore } from "../../pkg/editor/noisebox.js";
export type { Core as PlayerCore } from "../../pkg/player/noisebox.js";
