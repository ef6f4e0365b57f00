//! Bindings for the readers of WADs, demos and tile levels: a second wasm module, loaded only when a file is opened or
//! exported.

mod tiles;

use noisebox_demo::{Load, Recording};
use noisebox_map::Map;
use noisebox_rules::RuleSet;
use noisebox_wad::{File, Game};
use serde::{Serialize, Serializer};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Enough to read and export a large map.
const FIRST_HEAP: usize = 48 << 20;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    // The allocator grows memory 64 kB at a time, and each step is slow in V8. Untouched pages cost nothing.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(FIRST_HEAP)));
}

/// A map's name and how much it holds.
#[derive(Serialize, Tsify)]
pub struct MapSummary {
    name: String,
    sectors: usize,
    lines: usize,
    things: usize,
}

/// The rule set that a map looks made for, and the evidence.
#[derive(Serialize, Tsify)]
pub struct Guess {
    rules: String,
    why: String,
}

/// One kind of trouble, and every place that has it.
#[derive(Default, Serialize, Tsify)]
pub struct Problem {
    message: String,
    lines: Vec<u32>,
    sectors: Vec<u32>,
    things: Vec<u32>,
}

#[derive(Serialize, Tsify)]
pub struct Imported {
    /// The map as JSON, ready to stand in a scenario.
    map: String,
    /// What the files change about the game, as a scenario's `patch`.
    patch: Vec<String>,
    problems: Vec<Problem>,
}

/// A PWAD, and what it could not carry.
#[derive(Serialize, Tsify)]
pub struct Exported {
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
    notes: Vec<String>,
    /// Whether it holds this map alone, and not the rest of its file.
    is_alone: bool,
}

fn as_bytes<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(bytes)
}

fn to_js<T: Serialize + Tsify>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::from_rust(value)?)
}

fn game(rules: &str) -> Result<Game, JsError> {
    Game::of_rules(rules).ok_or_else(|| JsError::new(&format!("there is no rule set named {rules}")))
}

/// An opened WAD, zip or PK3. It holds the file's bytes until it is freed.
#[wasm_bindgen]
pub struct MapFile {
    file: File,
    /// The DeHackEd files that a port would load with it.
    patches: Vec<Vec<u8>>,
    names: Vec<String>,
}

/// A demo, as a scenario for each map that it plays.
#[wasm_bindgen]
pub struct Playtest(noisebox_demo::Playtest);

#[wasm_bindgen]
impl Playtest {
    pub fn maps(&self) -> Vec<String> {
        self.0.scenarios.iter().map(|scenario| scenario.map.name.clone()).collect()
    }

    /// What may keep it from playing as it was recorded.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    pub fn scenario(&self, part: usize) -> Result<String, JsError> {
        Ok(self.0.scenarios.get(part).ok_or_else(|| JsError::new("the demo has no such part"))?.to_json())
    }
}

#[wasm_bindgen]
impl MapFile {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, name: String) -> Result<Self, JsError> {
        Ok(Self { file: File::open(bytes)?, patches: Vec::new(), names: vec![name] })
    }

    /// Adds a WAD or an archive that is loaded before this one, and after those added earlier.
    pub fn add_file(&mut self, bytes: Vec<u8>, name: String) -> Result<(), JsError> {
        self.file.load_beside(File::open_even_without_maps(bytes)?);
        self.names.push(name);
        Ok(())
    }

    pub fn add_patch(&mut self, bytes: Vec<u8>, name: String) {
        self.patches.push(bytes);
        self.names.push(name);
    }

    fn load(&self) -> Load<'_> {
        Load {
            files: self.file.all_loaded().collect(),
            patches: self.patches.iter().map(Vec::as_slice).collect(),
            names: self.names.clone(),
        }
    }

    /// The names of its own demo lumps.
    pub fn demos(&self) -> Vec<String> {
        let is_there = |name: &String| self.file.lumps_named(name).any(|lump| !lump.is_empty());
        (1..=4).map(|number| format!("DEMO{number}")).filter(is_there).collect()
    }

    pub fn demo_lump(&self, name: &str) -> Vec<u8> {
        self.load().lump(name).unwrap_or_default().to_vec()
    }

    pub fn play(&self, demo: &[u8]) -> Result<Playtest, JsError> {
        Ok(Playtest(noisebox_demo::Playtest::new(&self.load(), &Recording::read(demo)?)?))
    }

    pub fn maps(&self) -> Result<Vec<Ts<MapSummary>>, JsError> {
        summaries(&self.file)
    }

    pub fn guess(&self, name: &str) -> Result<Ts<Guess>, JsError> {
        let guess = self.file.guess(name)?;
        to_js(&Guess { rules: guess.rules.to_owned(), why: guess.why })
    }

    pub fn read(&self, name: &str, rules: &str) -> Result<Ts<Imported>, JsError> {
        let imported = self.file.map(name, game(rules)?)?;
        let problems = imported.problems.into_iter().map(|problem| Problem {
            message: problem.message,
            lines: problem.lines.iter().map(|id| id.0).collect(),
            sectors: problem.sectors.iter().map(|id| id.0).collect(),
            things: problem.things.iter().map(|id| id.0).collect(),
        });
        let rules = RuleSet::ALL.into_iter().find(|each| each.name() == rules).unwrap_or_default();
        let patched = self.load().patch_for(&imported.map, rules);
        let notes = patched.notes.into_iter().map(|message| Problem { message, ..Problem::default() });
        let (map, problems) = (serde_json::to_string(&imported.map)?, problems.chain(notes).collect());
        to_js(&Imported { map, patch: patched.rows, problems })
    }

    /// Exports a map that was read from this file, changing as little of it as possible.
    pub fn export(&self, map_json: &str, rules: &str) -> Result<Ts<Exported>, JsError> {
        write(map_json, rules, Some(&self.file))
    }
}

fn summaries(file: &File) -> Result<Vec<Ts<MapSummary>>, JsError> {
    let summary = |noisebox_wad::MapSummary { name, sectors, lines, things, .. }| MapSummary {
        name,
        sectors,
        lines,
        things,
    };
    file.maps().into_iter().map(|map| to_js(&summary(map))).collect()
}

/// The maps of a WAD or an archive, which may have none.
#[wasm_bindgen(js_name = listMaps)]
pub fn list_maps(bytes: Vec<u8>) -> Result<Vec<Ts<MapSummary>>, JsError> {
    summaries(&File::open_even_without_maps(bytes)?)
}

/// What a file is, by its first bytes, if it is of a known kind that does not open.
#[wasm_bindgen(js_name = otherKindOfFile)]
pub fn other_kind_of_file(bytes: &[u8]) -> Option<String> {
    noisebox_wad::other_kind_of_file(bytes).map(|refusal| refusal.to_string())
}

/// Exports a map that has no original file.
#[wasm_bindgen(js_name = exportMap)]
pub fn export_map(map_json: &str, rules: &str) -> Result<Ts<Exported>, JsError> {
    write(map_json, rules, None)
}

fn write(map_json: &str, rules: &str, original: Option<&File>) -> Result<Ts<Exported>, JsError> {
    let map: Map = serde_json::from_str(map_json)?;
    let noisebox_wad::Exported { bytes, notes, is_alone, .. } =
        noisebox_wad::export_as(&map, rules, original)?;
    to_js(&Exported { bytes, notes, is_alone })
}
