// Downloading a file whose address may come from an untrusted link.

const MAX_MEBIBYTES = 256;

/** Throws, in words for the user, unless the text is a web address that is fit to fetch. */
export function webAddress(text: string): URL {
  if (!text.trim() || !URL.canParse(text, location.href)) throw new Error("That is not a web address.");
  const url = new URL(text, location.href);
  if (!/^https?:$/.test(url.protocol)) throw new Error("Only http and https addresses can be opened.");
  if (url.username || url.password)
    throw new Error("An address with a user name or password cannot be opened.");
  return url;
}

/** Sends no cookies and no referrer. `progress` gets the bytes so far, and the total if it is known. */
export async function fetchFile(
  url: URL,
  signal: AbortSignal,
  progress: (bytes: number, total: number) => void,
): Promise<File> {
  const isOwn = url.origin === location.origin;
  // The page's own files are fetched without consent, so they must not redirect to anywhere else.
  const mode = isOwn ? "same-origin" : "cors";
  const response = await fetch(url, {
    mode,
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal,
  }).catch(() => {
    const cause = isOwn
      ? "could not be reached"
      : "could not be reached, or does not let other sites read its files";
    throw new Error(`${url.host} ${cause}. Download the file yourself, and drop it here.`);
  });
  if (!response.ok || !response.body) throw new Error(`${url.host} answered with status ${response.status}.`);

  const total = Number(response.headers.get("content-length"));
  const reader = response.body.getReader();
  const parts: BlobPart[] = [];
  for (let bytes = 0; ; ) {
    if (Math.max(bytes, total) > MAX_MEBIBYTES * 2 ** 20) {
      await reader.cancel();
      throw new Error(`The file is over the limit of ${MAX_MEBIBYTES} MiB.`);
    }
    progress(bytes, total);
    const { value } = await reader.read();
    if (!value) return new File(parts, nameIn(url));
    parts.push(value);
    bytes += value.length;
  }
}

function nameIn({ pathname, host }: URL): string {
  const name = pathname.split("/").pop()?.slice(-80) || host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
