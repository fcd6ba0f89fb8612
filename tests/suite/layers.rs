//! The house that `docs/architecture.md` describes: its folders' order, and types that keep to a few files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::*;

const ORDER: [&str; 17] = [
    "base",
    "board",
    "state",
    "mechanics",
    "rules",
    "variant",
    "script",
    "engine",
    "record",
    "bots",
    "picture",
    "table",
    "render",
    "front",
    "workshop",
    "workbench",
    "cli",
];
const MOST_FILES_FOR_A_TYPE: usize = 3;

fn files_of(folder: &str) -> Vec<PathBuf> {
    files_below(&project(&format!("src/{folder}")), "rs")
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs"))
        .collect()
}

/// A file without its tests and comments.
fn code(path: &Path) -> String {
    source(path).lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that come straight after `prefix`, such as `a` in `crate::a::b`, and `a` and `b` in `crate::{a, b::c}`.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let names = |rest: &'a str| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').filter_map(|path| words(path).next()).collect(),
        None => Vec::from_iter(words(rest).next()),
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let entries = project("src").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders: BTreeSet<_> = entries.filter(|path| path.is_dir()).collect();
    assert_eq!(folders, ORDER.map(|folder| project("src").join(folder)).into(), "every folder has a place");
    for (level, folder) in ORDER.iter().enumerate() {
        for path in files_of(folder) {
            let code = code(&path);
            let later = names_after("crate::", &code).into_iter().find(|name| ORDER[level + 1..].contains(name));
            assert_eq!(later, None, "{}", path.display());
        }
    }
}

#[test]
fn the_manual_lists_the_folders_in_that_order() {
    let manual = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let listed: Vec<_> = manual.lines().filter_map(|line| words(line.strip_prefix("| `src/")?).next()).collect();
    assert_eq!(listed, ORDER);
}

#[test]
fn the_files_that_the_manual_points_to_exist() {
    let manual = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let paths: Vec<_> =
        manual.split('`').filter(|quoted| quoted.starts_with("src/") || quoted.starts_with("tests/")).collect();
    assert!(paths.len() > ORDER.len());
    assert_eq!(paths.into_iter().find(|path| !project(path).exists()), None);
}

#[test]
fn what_is_private_to_a_layer_stays_there() {
    let homes: [(&str, &[&str]); 4] = [
        ("unsafe", &["script/raw"]),
        ("mlua", &["script/raw"]),
        ("Runtime", &["script", "engine"]),
        ("state_mut", &["script", "engine"]),
    ];
    for path in ORDER.into_iter().flat_map(files_of) {
        let code = code(&path);
        for (word, folders) in homes {
            let is_at_home = folders.iter().any(|folder| path.starts_with(project("src").join(folder)));
            assert!(is_at_home || words(&code).all(|own| own != word), "{} names `{word}`", path.display());
        }
    }
}

#[test]
fn the_search_knows_a_game_only_through_a_simulator() {
    for path in files_of("bots").iter().filter(|path| !path.ends_with("mod.rs")) {
        let code = code(path);
        assert!(
            names_after("crate::engine::", &code).iter().all(|name| ["Simulator", "Workers"].contains(name)),
            "{}",
            path.display()
        );
        assert!(!code.contains("crate::script") && !code.contains("crate::record"), "{}", path.display());
    }
}

/// The type whose own methods follow, if the line begins such a block.
fn type_implemented(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("impl").filter(|rest| !rest.contains(" for "))?;
    words(if rest.starts_with('<') { rest.split_once("> ")?.1 } else { rest }).next()
}

#[test]
fn no_type_has_its_methods_in_more_than_a_few_files() {
    let mut homes: BTreeMap<String, BTreeSet<PathBuf>> = BTreeMap::new();
    for path in ORDER.into_iter().flat_map(files_of) {
        for name in code(&path).lines().filter_map(type_implemented) {
            homes.entry(name.into()).or_default().insert(path.clone());
        }
    }
    assert!(["Runtime", "State", "Engine", "Table"].iter().all(|name| homes.contains_key(*name)));
    homes.retain(|_, files| files.len() > MOST_FILES_FOR_A_TYPE);
    assert!(homes.is_empty(), "{homes:#?}");
}

/// Whether a folder only sorts some of its parent's files, which may use each other as if they stood in a row.
fn is_group(folder: &Path) -> bool {
    code(&folder.join("mod.rs")).lines().all(|line| line.is_empty() || line.starts_with("pub mod "))
}

/// The paths that a file imports or passes on, each as its parts.
fn used_paths(file: &Path) -> Vec<Vec<String>> {
    let parts = |path: &str| -> Vec<String> { path.split("::").map(|part| part.trim().replace("r#", "")).collect() };
    let mut paths = Vec::new();
    for statement in code(file).split(';').map(str::trim) {
        let Some(tree) = statement.trim_start_matches("pub ").strip_prefix("use ") else { continue };
        match tree.trim_end_matches('}').split_once('{') {
            Some((head, names)) => paths.extend(names.split(',').map(|name| parts(&format!("{head}{name}")))),
            None => paths.push(parts(tree)),
        }
    }
    paths
}

fn defines(file: &Path, name: &str) -> bool {
    let code = code(file);
    let words: Vec<&str> = code.lines().filter(|line| !line.starts_with(' ')).flat_map(words).collect();
    let is_keyword = |word: &str| "struct enum trait type const static fn".split(' ').any(|key| key == word);
    words.windows(2).any(|pair| is_keyword(pair[0]) && pair[1] == name)
}

/// The file that a path leads to from a folder, directly or by a name that a `mod.rs` passes on.
fn home(folder: &Path, path: &[String]) -> Option<PathBuf> {
    let (first, rest) = path.split_first()?;
    let file = folder.join(format!("{first}.rs"));
    if file.is_file() {
        return Some(file);
    }
    if !first.is_empty() && folder.join(first).is_dir() {
        return home(&folder.join(first), rest);
    }
    let passed_on = used_paths(&folder.join("mod.rs")).into_iter().filter(|own| own.len() > 1 && own != path);
    let mut homes = passed_on.filter(|own| [first, "*"].contains(&&*own[own.len() - 1])).filter_map(|own| {
        let file = home(folder, &own[..own.len().min(2)])?;
        (own[own.len() - 1] != "*" || defines(&file, first)).then_some(file)
    });
    homes.next()
}

/// The files of this crate that a file imports from.
fn imports(file: &Path) -> BTreeSet<PathBuf> {
    let home = |path: Vec<String>| match &*path[0] {
        "super" => home(file.parent()?, &path[1..]),
        "crate" => home(&project("src"), &path[1..]),
        _ => None,
    };
    used_paths(file).into_iter().filter_map(home).filter(|home| home != file).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut folders: BTreeMap<PathBuf, BTreeMap<PathBuf, BTreeSet<PathBuf>>> = BTreeMap::new();
    for file in ORDER.into_iter().flat_map(files_of).filter(|path| !path.ends_with("mod.rs")) {
        let folder = file.ancestors().skip(1).find(|folder| !is_group(folder)).unwrap();
        folders.entry(folder.into()).or_default().insert(file.clone(), imports(&file));
    }
    let of_the_engine = &folders[&project("src/engine")][&project("src/engine/play/fog.rs")];
    assert!(of_the_engine.contains(&project("src/engine/legal/moves.rs")));
    assert!(of_the_engine.contains(&project("src/state/values/ids.rs")));

    for (folder, mut left) in folders {
        // A file that imports none of those that are left is in no circle.
        while let Some(free) =
            left.keys().find(|&file| left[file].iter().all(|other| !left.contains_key(other))).cloned()
        {
            left.remove(&free);
        }
        assert!(left.is_empty(), "in {}: {:#?}", folder.display(), left.keys());
    }
}
