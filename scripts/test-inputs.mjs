// The inputs outside the repository that some Rust tests need. crates/test-inputs looks in the same places.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, root } from "./programs.mjs";

const { DOOMWADDIR, NOISEBOX_MAPS, NOISEBOX_REQUIRE = "", PATH = "" } = process.env;

const find = (folders, name) =>
  folders.flatMap((folder) => (folder ? join(folder, name) : [])).find(existsSync);
const iwad = (name) => find([DOOMWADDIR, "/usr/share/games/doom"], name);

function hasRecordedFreedoom() {
  const recording = JSON.parse(readFileSync(join(root, "tests/reference/doom/flood-freedoom2.json")));
  const path = iwad(recording.iwad);
  return path && createHash("sha256").update(readFileSync(path)).digest("hex") === recording.iwad_sha256;
}

/** Each absent input, with the word in its tests' names. Fails if $NOISEBOX_REQUIRE lists that word. */
export function missingInputs() {
  const missing = [
    { word: "freedoom", what: "Freedoom", found: iwad("freedoom1.wad") && iwad("freedoom2.wad") },
    { word: "recorded_freedoom", what: "the recorded release of Freedoom", found: hasRecordedFreedoom() },
    {
      word: "dsda_doom",
      what: "dsda-doom",
      found: find([...PATH.split(delimiter), "/usr/games"], "dsda-doom"),
    },
    { word: "community", what: "a folder of maps in $NOISEBOX_MAPS", found: NOISEBOX_MAPS },
  ].filter(({ found }) => !found);
  const required = missing.find(({ word }) => NOISEBOX_REQUIRE.split(",").includes(word));
  if (required) fail(`$NOISEBOX_REQUIRE asks for ${required.what}, which was not found.`);
  return missing;
}
