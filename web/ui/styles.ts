// Style sheets for shadow roots. Constructed sheets are shared between figures, and pass a strict CSP.

const sheets = new Map<string, CSSStyleSheet>();

export function adoptStyles(root: ShadowRoot, ...sources: string[]): void {
  for (const source of sources) {
    let sheet = sheets.get(source);
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(source);
      sheets.set(source, sheet);
    }
    if (!root.adoptedStyleSheets.includes(sheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}
