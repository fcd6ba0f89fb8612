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

#[test]
fn a_users_verb_keeps_a_name_that_the_game_has_gained() {
    for name in ["directions", "turns", "attacked", "has_fog"] {
        let folder = Folder::with("v.lua", format!("verb {{ name = '{name}', apply = function() return 7 end }}"));
        folder.feed("play tic-tac-toe --with ./v.lua", format!("lua assert(game:{name}() == 7)")).ok();
    }
}

#[test]
fn reload_gives_a_game_of_format_1_the_present_meanings() {
    let save = std::fs::read_to_string(project("tests/frozen/1/old-meanings.save")).unwrap();
    let script = save.parse::<toml::Table>().unwrap()["rules"][0]["files"]["./old.lua"].as_str().unwrap().to_owned();
    let folder = Folder::with("g.save", save);
    folder.write("old.lua", script);
    for reload in ["reload here", "undo 8\nreload"] {
        let lines = format!(":load g.save\nrefuse pair a1 a2\n{reload}\npair a1 a2\nrefuse lua game.vars.bag > 0");
        folder.scenario(&lines);
    }
    folder.scenario(":load g.save\nrefuse :reload : attempt to compare\ncompare\nexpect said true table");
}
