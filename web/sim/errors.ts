// Distinguishes a refusal from a crash.

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/** A panic traps, and leaves its instance unusable. A refusal is an ordinary Error. */
export function isCrash(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError;
}
