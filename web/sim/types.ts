// The types that are generated from the Rust ones.

export type * from "../../pkg/editor/noisebox.js";
