// Fills corpus/ from the lessons, the tests' inputs, seeds/, and any WADs or zips that are named.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

const here = fileURLToPath(new URL(".", import.meta.url));

function put(target, source, bytes) {
  const folder = join(here, "corpus", target);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, basename(source)), bytes);
}

function files(folder, extension) {
  const names = readdirSync(join(here, folder)).filter((name) => name.endsWith(extension));
  return names.map((name) => join(here, folder, name));
}

for (const path of files("../web/lessons", ".json")) {
  const json = readFileSync(path);
  put("scenario", path, json);
  put("link", path, `#s=1${deflateSync(json).toString("base64url")}`);
}
for (const path of files("../tests/reference/grid", ".txt")) {
  put("text_grid", path, readFileSync(path, "utf8").split(">")[0]);
}
for (const path of files("seeds", ".udmf")) put("udmf", path, readFileSync(path));
const demos = "../tests/reference/demos";
for (const folder of ["dehacked", "line", "machine", "weapon"]) {
  // A short demo is played sooner.
  for (const path of files(`${demos}/${folder}`, ".lmp"))
    put("demo", path, readFileSync(path).subarray(0, 400));
}
for (const [target, folder, extensions] of [
  ["dehacked", `${demos}/wads`, [".deh"]],
  ["dehacked", "seeds", [".bex"]],
  ["game_lumps", "seeds", [".lumps"]],
  ["ascii_level", "../tests/tiles", [".txt"]],
  ["tiled_level", "../tests/tiles", [".tmx", ".tmj"]],
  ["exported_level", "seeds", [".level"]],
]) {
  for (const path of extensions.flatMap((extension) => files(folder, extension)))
    put(target, path, readFileSync(path));
}
const mapFiles = ["seeds", "../tests/files", "../tests/files/packed"].flatMap((folder) =>
  [".wad", ".zip", ".pk3"].flatMap((extension) => files(folder, extension)),
);
for (const path of [...mapFiles, ...process.argv.slice(2)]) {
  put(/\.wad$/i.test(path) ? "wad" : "archive", path, readFileSync(path));
}
