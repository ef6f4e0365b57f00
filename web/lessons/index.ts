// The lessons by name. Each is a scenario file, fetched when it is first asked for.

const FILES = import.meta.glob<string>("./*.json", { query: "?raw", import: "default" });

/** A lesson's scenario, as JSON. Names are in people's links and pages, so none is ever withdrawn. */
export async function loadLesson(name: string): Promise<string> {
  const load = FILES[`./${name.trim().toLowerCase()}.json`];
  if (load) return load();
  const names = Object.keys(FILES).map((path) => path.slice(2, -5));
  throw new Error(`There is no lesson named "${name}". There are: ${names.join(", ")}.`);
}
