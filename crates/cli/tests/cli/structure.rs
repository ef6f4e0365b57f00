//! Guards the shape of the workspace: small crates, whose top modules depend on each other one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const MAX_LINES: usize = 7000;

/// A source file, by its path below `src`.
struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// The top module that it belongs to. `lib` and `main` stand for the crate's root.
    fn module(&self) -> &str {
        self.path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
    }

    fn is_root(&self) -> bool {
        ["lib", "main"].contains(&self.module())
    }

    fn code(&self) -> String {
        let code = self.text.lines().take_while(|line| *line != "#[cfg(test)]");
        code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    }

    /// The names that it takes from the crate's root.
    fn imports(&self) -> Vec<String> {
        let depth = self.path.iter().count() - usize::from(self.path.ends_with("mod.rs"));
        let code = self.code();
        let starts = ["crate::".to_owned(), "super::".repeat(depth)];
        starts.iter().flat_map(|start| code.split(start).skip(1)).flat_map(first_names).collect()
    }
}

/// The first segment of each path in a use tree: `a` and `c` for `{a::b, c::{d, e}}`.
fn first_names(tree: &str) -> Vec<String> {
    let word = |text: &str| text.trim_start().chars().take_while(|&letter| is_in_name(letter)).collect();
    let (mut names, mut depth) = (vec![word(tree)], 0);
    for (at, letter) in tree.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (..=0, _) => break,
            (1, '{' | ',') => names.push(word(&tree[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name: &String| !name.is_empty());
    names
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn mentions(text: &str, name: &str) -> bool {
    text.split(|letter| !is_in_name(letter)).any(|word| word == name)
}

fn sources_in(folder: &Path, src: &Path) -> Vec<Source> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        None => sources_in(&path, src),
        Some(extension) if extension == "rs" => {
            let text = std::fs::read_to_string(&path).unwrap();
            vec![Source { path: path.strip_prefix(src).unwrap().into(), text }]
        }
        Some(_) => Vec::new(),
    };
    paths.flat_map(read).collect()
}

fn crates() -> BTreeMap<String, Vec<Source>> {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().read_dir().unwrap();
    let named = folders.map(Result::unwrap).map(|entry| (entry.file_name(), entry.path().join("src")));
    let with_source = named.filter(|(_, src)| src.is_dir());
    let crates: BTreeMap<_, _> =
        with_source.map(|(name, src)| (name.into_string().unwrap(), sources_in(&src, &src))).collect();
    assert!(crates.contains_key("world"), "the crates were not found");
    crates
}

/// Which top module imports which, directly or through a re-export at the root.
fn dependencies(sources: &[Source]) -> BTreeSet<(&str, &str)> {
    let (roots, others): (Vec<_>, Vec<_>) = sources.iter().partition(|source| source.is_root());
    let root: String = roots.iter().map(|source| source.code()).collect();
    let exports = |source: &Source, name: &str| {
        let start = format!("use {}::", source.module());
        let mut trees = root.split(&start).skip(1).filter_map(|rest| rest.split(';').next());
        let mut public =
            source.text.split("\npub ").skip(1).filter_map(|item| item.split([';', '(', '=']).next());
        trees.any(|tree| {
            mentions(tree, name)
                || tree == "*" && public.any(|item| mentions(item.lines().next().unwrap_or_default(), name))
        })
    };
    let mut edges = BTreeSet::new();
    for source in &others {
        for name in source.imports() {
            let owner = others.iter().find(|other| other.module() == name);
            let owner = owner.or_else(|| others.iter().find(|other| exports(other, &name)));
            edges
                .extend(owner.map(|owner| (source.module(), owner.module())).filter(|(from, to)| from != to));
        }
    }
    edges
}

/// The dependencies that lie on a cycle, or between two.
fn cycles(sources: &[Source]) -> BTreeSet<(&str, &str)> {
    let mut edges = dependencies(sources);
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|edge| edge.1 == *from) && before.iter().any(|edge| edge.0 == *to)
        });
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn no_crate_is_too_long_to_read() {
    for (name, sources) in crates() {
        let lines: usize = sources.iter().map(|source| source.text.lines().count()).sum();
        println!("{name}: {lines} lines");
        assert!(lines <= MAX_LINES, "{name} has {lines} lines of source; split it");
    }
}

#[test]
fn no_top_modules_import_each_other() {
    let crates = crates();
    assert!(dependencies(&crates["world"]).contains(&("timeline", "world")), "no imports were found");
    let found: Vec<_> = crates.iter().map(|(name, sources)| (name, cycles(sources))).collect();
    let found: Vec<_> = found.into_iter().filter(|(_, edges)| !edges.is_empty()).collect();
    assert!(found.is_empty(), "these imports form cycles: {found:?}");
}

#[test]
fn a_cycle_is_found_through_super_and_through_a_re_export() {
    let files = [
        ("lib.rs", "pub use one::{First, Other};\npub use two::*;"),
        ("one.rs", "use super::{three::helper, Second};"),
        ("two/mod.rs", "\npub struct Second;"),
        ("two/inner.rs", "use super::Second;\nfn make() -> crate::First {}"),
        ("three.rs", "// Not crate::one."),
    ];
    let sources = files.map(|(path, text)| Source { path: path.into(), text: text.into() });
    assert_eq!(cycles(&sources), [("one", "two"), ("two", "one")].into());
}

#[test]
fn no_module_is_hidden_from_the_documentation() {
    for (name, sources) in crates() {
        for Source { path, text } in sources {
            let is_hidden = text.contains("#[doc(hidden)]\npub mod") || text.contains("#![doc(hidden)]");
            assert!(!is_hidden, "{name}: {}", path.display());
        }
    }
}
