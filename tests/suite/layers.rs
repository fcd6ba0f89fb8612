//! The house that `docs/architecture.md` describes: its folders' order, and types that keep to a few files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::*;

const ORDER: [&str; 16] = [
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
    let folders: BTreeSet<_> = entries.filter(|path| path.is_dir() && !path.ends_with("harness")).collect();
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
    assert_eq!(listed, [&ORDER[..], &["harness"]].concat());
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
        assert!(names_after("crate::engine::", &code).iter().all(|name| *name == "Simulator"), "{}", path.display());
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

/// For each file of one folder, the others that it imports from, directly or by a name that `mod.rs` passes on.
fn imports_within(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let files = files_below(folder, "rs").into_iter().filter(|path| path.parent() == Some(folder));
    let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let codes: BTreeMap<String, String> = files.map(|path| (stem(&path), code(&path))).collect();
    let defines = |code: &str, name: &str| {
        let words: Vec<&str> = code.lines().filter(|line| !line.starts_with(' ')).flat_map(words).collect();
        words.windows(2).any(|pair| {
            pair[1] == name && "struct enum trait type const static fn".split(' ').any(|key| key == pair[0])
        })
    };
    let home = |name: &str| {
        let passes_on = |file: &&String| {
            codes["mod"].split(&format!("use {file}::")).skip(1).any(|names| {
                let names = names.split(';').next().unwrap();
                words(names).any(|own| own == name) || (names == "*" && defines(&codes[*file], name))
            })
        };
        let own = codes.keys().find(|file| *file == name).or_else(|| codes.keys().find(passes_on));
        own.cloned().or_else(|| defines(&codes["mod"], name).then(|| "mod".into()))
    };
    let imports = |(file, code): (&String, &String)| {
        let homes = names_after("super::", code).into_iter().filter_map(home).filter(|home| home != file);
        (file.clone(), if file == "mod" { BTreeSet::new() } else { homes.collect() })
    };
    codes.iter().map(imports).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let maps = ORDER.into_iter().flat_map(files_of).filter(|path| path.ends_with("mod.rs"));
    for folder in maps.map(|path| path.parent().unwrap().to_owned()) {
        let mut left = imports_within(&folder);
        // A file that imports none of those that are left is in no circle.
        while let Some(free) =
            left.keys().find(|&file| left[file].iter().all(|other| !left.contains_key(other))).cloned()
        {
            left.remove(&free);
        }
        assert!(left.is_empty(), "in {}: {left:#?}", folder.display());
    }
}
