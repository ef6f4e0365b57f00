// The oldest browsers that can run noisebox, and the test for an older one.

/** Why this browser cannot run noisebox, or undefined if it can. */
export function whyUnsupported(): string | undefined {
  // These are the newest features in use. Browsers that have both also have wasm SIMD.
  if (!("canParse" in URL && "popover" in HTMLElement.prototype))
    return "This browser is too old for noisebox, which needs Chrome or Edge 120, Firefox 125 or Safari 17, or later.";
  if (!globalThis.WebAssembly)
    return "noisebox needs WebAssembly, which is turned off in this browser. Safari's Lockdown Mode is one setting that does that.";
  return undefined;
}
