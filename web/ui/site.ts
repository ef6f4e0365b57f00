// Where the sandbox is.

/** The site that this code was loaded from. A bundler moves the code, and leaves the site behind. */
export function ownSite(): string | undefined {
  if (import.meta.env.DEV) return `${new URL(import.meta.url).origin}/`;
  return import.meta.url.match(/^(https?:.*\/)parts\/[^/]+$/)?.[1];
}

/** An http(s) address without its fragment, or undefined for anything else. */
export function webAddress(text: string, base?: string): string | undefined {
  if (!URL.canParse(text, base)) return undefined;
  const { protocol, href } = new URL(text, base);
  return /^https?:$/.test(protocol) ? href.split("#")[0] : undefined;
}

export function sandboxOf(host: Element): string | undefined {
  const asked = host.getAttribute("sandbox")?.trim();
  if (asked === "none") return undefined;
  return asked ? webAddress(asked, host.baseURI) : ownSite();
}
