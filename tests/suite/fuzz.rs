//! Arbitrary text never panics a parser, and what is refused changes nothing.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::support::*;

fn for_all(cases: u32, texts: impl Strategy<Value = String>, test: impl FnMut(&str)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let test = RefCell::new(test);
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
        .run(&texts, |text| {
            test.borrow_mut()(&text);
            Ok(())
        })
        .unwrap();
}

/// Lines of words that mean something, among any others. None of them writes a file.
fn lines() -> impl Strategy<Value = String> {
    let first = "(move|place|buy|card|discard|swap|put|pile|turn|rig|give|clear|why|refuse|expect|inspect|show|pan|moves|help|as|undo|redo|goto|deploy|with|play|:|[a-k][0-9]{1,2}|\\PC{0,3})";
    let word = "([a-k][0-9]{1,2}|red|blue|none|all|scout|flag|nuke|play|pile|red\\.hand|-?[0-9]{1,22}|hp=[0-9]|--set|--seed|size=|[=:,#\"'-]|\\PC{0,5}|\\pC)";
    (first, prop::collection::vec((word, "[ ,\t-]?"), 0..5))
        .prop_map(|(first, words)| words.iter().fold(first + " ", |line, (word, gap)| line + word + gap))
        .prop_filter("no file is written", |line| {
            !["sa", "rec", "expo"].iter().any(|start| line.to_lowercase().contains(start))
        })
}

/// A good text with a few stretches replaced.
fn damaged(good: String) -> impl Strategy<Value = String> {
    let edit = (any::<prop::sample::Index>(), 0..12usize, "(\\PC{0,4}|[0-9]{1,20}|[\n\"\\[\\]{}=,./ -]{1,3})");
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut letters: Vec<char> = good.chars().collect();
        for (at, length, new) in edits {
            let at = at.index(letters.len().min(1200));
            letters.splice(at..letters.len().min(at + length), new.chars());
        }
        letters.into_iter().collect()
    })
}

#[test]
fn moves_and_commands() {
    let mut table = Table::playing("stratego-cards --with nuke --seed 1");
    table.ask("buy nuke\nready\nready\ndeploy random\nready\ndeploy random\nready");
    for_all(3000, lines(), |line| {
        let before = table.ask("show");
        if table.0.run(line).is_err() && !line.starts_with("refuse") {
            assert_eq!(table.ask("show"), before, "{line}");
        }
    });
}

#[test]
fn scenarios() {
    let folder = Folder::new();
    let mut count = 0;
    for_all(300, prop::collection::vec(lines(), 1..4).prop_map(|lines| lines.join("\n")), |text| {
        count += 1;
        folder.write(&format!("{count}.play"), format!("play strategio-small\n{text}"));
    });
    let report: serde_json::Value = serde_json::from_str(&folder.run("test --json").failure()).unwrap();
    assert_eq!(report["passed"].as_u64().unwrap() + report["failed"].as_u64().unwrap(), count);
}

#[test]
fn layouts() {
    let folder = Folder::new();
    let mut table = Table::playing("stratego");
    for_all(400, damaged(std::fs::read_to_string(project("variants/layouts/stratego.txt")).unwrap()), |text| {
        folder.write("layout.txt", text);
        match table.0.run(&format!("deploy {}", folder.path("layout.txt").display())) {
            Ok(_) => drop(table.ask("expect pile red.army\nundo 30")),
            Err(error) => assert_eq!(error.kind(), houserules::ErrorKind::File, "{error}"),
        }
    });
}

#[test]
fn saves_and_variants() {
    let folder = Folder::new();
    let mut table = Table::playing("chestria --seed 1");
    table.ask(&format!(
        "place fodder c3\nput a2 red rook\nundo\nwith freeze\nsave {}",
        folder.path("good.save").display()
    ));
    for (command, name, good) in [
        ("load", "bad.save", folder.read("good.save")),
        ("play", "bad.toml", std::fs::read_to_string(project("variants/tri-tactics.toml")).unwrap()),
    ] {
        for_all(300, damaged(good), |text| {
            folder.write(name, text);
            let before = table.ask("show");
            match table.0.run(&format!("{command} {}", folder.path(name).display())) {
                Ok(_) => drop(table.ask("moves")),
                Err(_) => assert_eq!(table.ask("show"), before),
            }
        });
    }
}
