//! What was written against a release keeps working. Files under `tests/frozen` are added to, and never changed.

use crate::support::*;

#[test]
fn frozen_scripts_variants_and_saves_still_work() {
    assert_has(&Folder::new().run(&format!("test '{}'", project("tests/frozen").display())).ok(), "0 failed");
}

#[test]
fn the_frozen_scripts_use_the_whole_interface() {
    let scripts: String = files_below(&project("tests/frozen"), "lua")
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    let words: std::collections::HashSet<&str> =
        scripts.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let entries = Folder::new().run("api --json").json()["entries"].take();
    let names = entries.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap());
    let unused: Vec<_> = names
        .filter(|name| !words.contains(name.trim_end_matches([' ', '}']).rsplit(['.', ':', ' ']).next().unwrap()))
        .collect();
    assert!(unused.is_empty(), "add a frozen script that uses {unused:?}");
}
