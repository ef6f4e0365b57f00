// A caption's Markdown as runs of styled text. Only emphasis, code and links count; all else stays as typed.

import { Lexer, type MarkedToken } from "marked";

export interface Run {
  text: string;
  isBold?: boolean;
  isItalic?: boolean;
  isCode?: boolean;
  /** As written. Whoever makes a link of it must check it. */
  href?: string;
}

function runsIn(tokens: MarkedToken[], style: Omit<Run, "text">): Run[] {
  return tokens.flatMap((token) => {
    const inner = (more: typeof style) =>
      runsIn((token as { tokens: MarkedToken[] }).tokens, { ...style, ...more });
    switch (token.type) {
      case "strong":
        return inner({ isBold: true });
      case "em":
        return inner({ isItalic: true });
      case "link":
        return inner({ href: token.href });
      case "codespan":
        return { ...style, text: token.text, isCode: true };
      case "escape":
        return { ...style, text: token.text };
      default:
        return { ...style, text: token.raw };
    }
  });
}

export function runsOf(caption: string): Run[] {
  return runsIn(Lexer.lexInline(caption, { gfm: false }) as MarkedToken[], {});
}

export function plainText(caption: string): string {
  return runsOf(caption)
    .map(({ text }) => text)
    .join("");
}
