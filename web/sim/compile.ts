// Fetches and compiles each wasm module once, however many figures use it.

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> };
}

const node = (globalThis as { process?: NodeProcess }).process;
const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function fetchAndCompile(url: string): Promise<WebAssembly.Module> {
  // Node cannot fetch a file. Loading its module this way hides it from bundlers.
  const files = url.startsWith("file:") && node?.getBuiltinModule("node:fs/promises");
  if (files) return WebAssembly.compile(await files.readFile(new URL(url)));
  const response = await fetch(url);
  if (!response.ok)
    throw new Error(`The simulation could not be loaded: ${url} answered ${response.status}.`);
  // Not compileStreaming, which refuses the MIME type that many static hosts send.
  return WebAssembly.compile(await response.arrayBuffer());
}

export function compile(url: string): Promise<WebAssembly.Module> {
  let module = compiled.get(url);
  if (!module) {
    module = fetchAndCompile(url);
    compiled.set(url, module);
    module.catch(() => compiled.delete(url));
  }
  return module;
}
