// A file's text, in the encodings that editors save.

/** Reads UTF-8 or UTF-16, and refuses anything else rather than garble it. */
export async function textOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not UTF-8 or UTF-16 text. Save it as UTF-8, and try again.");
  }
}
