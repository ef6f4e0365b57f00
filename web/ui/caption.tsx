// A caption with its emphasis and links. Nothing in it is ever read as HTML.

import type { ComponentChild } from "preact";
import { type Run, runsOf } from "../render/caption.ts";

function styled({ text, isBold, isItalic, isCode, href }: Run): ComponentChild {
  let node: ComponentChild = isCode ? <code>{text}</code> : text;
  if (isItalic) node = <em>{node}</em>;
  if (isBold) node = <strong>{node}</strong>;
  const address =
    href !== undefined && URL.canParse(href, document.baseURI) && new URL(href, document.baseURI);
  if (!address || !/^https?:$/.test(address.protocol)) return node;
  // Only a link within the page leaves the reader where they were.
  const target = href.startsWith("#") ? undefined : "_blank";
  return (
    <a href={address.href} target={target} rel="noopener">
      {node}
    </a>
  );
}

export function Caption({ text }: { text: string }) {
  return <>{runsOf(text).map(styled)}</>;
}
