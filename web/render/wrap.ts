// Breaks text into lines for a canvas, which cannot do that itself.

/** A word with the spaces after it, or a line's end. */
const WORD = /\n|[^\S\n]+|\S+[^\S\n]*/g;

/** Each line's pieces, with their widths. A word that is wider than a line is broken between letters. */
export function wrap<Run extends { text: string }>(
  runs: Run[],
  most: number,
  widthOf: (run: Run) => number,
): (Run & { width: number })[][] {
  const lines: (Run & { width: number })[][] = [[]];
  let used = 0;
  const breakLine = () => {
    lines.push([]);
    used = 0;
  };
  for (const run of runs) {
    const inked = (text: string) => widthOf({ ...run, text: text.trimEnd() });
    const words = (run.text.match(WORD) ?? []).flatMap((word) => (inked(word) > most ? [...word] : word));
    for (const text of words) {
      // Punctuation after a run in another style stays with its word.
      if (text === "\n" || (used && used + inked(text) > most && !/^[\s.,;:!?)]+$/.test(text))) breakLine();
      if (text === "\n") continue;
      const width = widthOf({ ...run, text });
      lines[lines.length - 1].push({ ...run, text, width });
      used += width;
    }
  }
  return lines;
}
