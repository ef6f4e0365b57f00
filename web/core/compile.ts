// Fetches and compiles each wasm module once, however many figures use it.

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function fetchAndCompile(url: string): Promise<WebAssembly.Module> {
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
