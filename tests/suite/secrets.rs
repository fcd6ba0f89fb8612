//! An error tells a seat no more than it may know. `src/harness/commands.rs` tries every command.

use crate::support::*;

const GAME: &str = "strategio-small --set players=2 --seed 1 --with landmine --with shield";
const BAN: &str = "rule { name = 'r', forbid = { X = function() return 'banned' end } }";

/// What red is told by a `reload` that bans a move, after black's purchases and some moves.
fn failed_reload(purchases: &str, moves: &str, banned: &str, viewer: &str) -> String {
    let folder = Folder::with("r.lua", "rule { name = 'r' }");
    let mut table = Table::playing(&format!("{GAME} --with '{}'", folder.path("r.lua").display()));
    table.ask(&format!("buy {purchases}\nready\nready\n{moves}\nas {viewer}"));
    folder.write("r.lua", BAN.replace('X', banned));
    table.refusal("reload")
}

#[test]
fn a_failed_reload_neither_quotes_nor_counts_a_rivals_secret_moves() {
    for (ours, theirs, banned) in [
        (("landmine", "landmine c3"), ("landmine nuke", "landmine f6"), "landmine"),
        (("nuke", "circle a1"), ("smiley shield", "circle a1"), "buy"),
        (("nuke", "circle a1\ncircle h8"), ("smiley shield", "circle a1\ncircle h8"), "circle"),
    ] {
        let said = failed_reload(ours.0, ours.1, banned, "red");
        assert_has(&said, "does not replay");
        assert_eq!(said, failed_reload(theirs.0, theirs.1, banned, "red"));
    }
    for viewer in ["black", "referee"] {
        assert_has(&failed_reload("landmine", "landmine c3", "landmine", viewer), "(`landmine c3`) does not replay");
    }
}

#[test]
fn a_save_that_does_not_replay_keeps_its_secrets() {
    let folder = Folder::new();
    folder.feed(&format!("play {GAME}"), "buy landmine\nready\nready\nlandmine c3\nsave g.save").ok();
    folder.write("g.save", folder.read("g.save").replace("play = \"landmine c3\"", "play = \"landmine c33\""));
    let said = folder.run("load g.save").failure();
    assert!(said.contains("a secret move after move 2 does not replay") && !said.contains("c3"), "{said}");
    folder.write("a.play", "play gomoku\nload g.save");
    assert_has(&folder.run("test a.play").failure(), "`landmine c33`");
}

#[test]
fn asking_about_a_rivals_move_tells_nothing() {
    let answers = |purchase: &str| {
        let lines = format!(
            "buy nuke\nready\nbuy {purchase}\nready\nnuke c3\nas black\nrefuse shield\nwhy shield\nrefuse shield : holds"
        );
        Folder::new().ask(&format!("play {GAME}"), &lines).split_off(6)
    };
    assert_eq!(answers("shield"), answers("smiley"));
    assert_has(&answers("shield")[0].to_string(), "this is not red's view");
}
