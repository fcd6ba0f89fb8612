//! What the project says of its own shape.

use crate::support::*;

#[test]
fn no_rust_knows_a_game() {
    let is_example = |line: &&str| line.trim_start().starts_with("//");
    for path in &files_below(&project("src"), "rs") {
        let code = source(path).lines().filter(|line| !is_example(line)).collect::<String>().to_lowercase();
        for name in [
            "strategio",
            "stratego",
            "chestria",
            "triplezone",
            "tactics",
            "othello",
            "gomoku",
            "breakthrough",
            "chess",
            "draughts",
            "castl",
            "nuke",
            "smiley",
            "scout",
            "bomb",
            "wreck",
        ] {
            assert!(!code.contains(name), "{} names {name}", path.display());
        }
    }
}
