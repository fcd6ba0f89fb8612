//! People who share a keyboard, in a game with secrets.

use crate::pty::Terminal;
use crate::support::*;

const GAME: &str = "play strategio-small --with landmine --set players=2";

#[test]
fn a_shared_keyboard_is_handed_over_and_keeps_no_secret() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play strategio-small --with spyglass --set players=2");
    terminal.wait_for("black>");
    assert_has(&terminal.enter("buy nuke spyglass", "black>"), "holds nuke, spyglass");
    terminal.enter("buy nuek", "black>");
    assert!(!terminal.enter("ready", "Pass the keyboard to red, and press Enter.").contains("nuke"));
    assert!(terminal.raw().contains("\x1b[3J"), "the scrollback is cleared");
    assert!(!terminal.enter("", "red>").contains("holds"));
    terminal.press("\x1b[A\x1b[A\x1b[A").wait_for("red> ready");
    terminal.press("\x03").wait_for("red>");
    terminal.enter("buy smiley", "red>");
    terminal.enter("ready", "press Enter.");
    terminal.enter("", "black>");
    assert_has(&terminal.enter("spyglass red", "Press Enter to clear the screen."), "red holds smiley");
    assert!(!terminal.enter("", "press Enter.").contains("smiley"));
    assert_has(&terminal.enter("", "red>"), "black spies on red");
    terminal.enter("as black", "red>");
    assert_has(&terminal.enter("log", "red>"), "somebody looked as black");
    assert!(!folder.read("state/history").contains("buy"));
}

#[test]
fn a_line_that_was_typed_ahead_never_answers_a_hand_over() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, GAME, "buy nuke");
    terminal.press("ready\r\r\r").wait_for("Pass the keyboard to red, and press Enter.");
    // Were an earlier Enter to count, this would be typed at red's prompt.
    let screen = terminal.enter("show", "Pass the keyboard to red, and press Enter.");
    assert!(!terminal.raw().contains("red>"), "{screen}");
    terminal.enter("", "red>");
}

#[test]
fn an_opened_game_begins_with_a_hand_over_and_keeps_its_notes() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, GAME, "buy nuke\nsave g.save\nas red\nas mover");
    terminal.leave();
    for args in ["load g.save", "resume 2"] {
        let mut terminal = Terminal::open(&folder, "", args);
        terminal.wait_for("Pass the keyboard to black, and press Enter.");
        assert!(!terminal.raw().contains("nuke"), "{}", terminal.raw());
        assert_has(&terminal.enter("", "black>"), "holds nuke");
        let note = if args == "resume 2" { "somebody looked as red" } else { "the game was saved" };
        assert_has(&terminal.enter("log", "black>"), note);
        assert!(!terminal.enter("load g.save", "press Enter.").contains("nuke"));
    }
}

#[test]
fn a_question_about_a_secret_stays_out_of_the_shared_history() {
    let folder = Folder::new();
    let questions = "moves buy landmine\nrefuse buy landmine\nhelp me landmine\ninspect c3\nwhy buy landmine";
    let mut terminal = Terminal::after_playing(&folder, GAME, &format!("rules\n{questions}"));
    terminal.press("\x1b[A").wait_for("black> why buy landmine");
    terminal.press("\x03").wait_for("black>");
    terminal.enter("ready", "press Enter.");
    terminal.enter("", "red>");
    terminal.press("\x1b[A\x1b[A").wait_for("red> rules");
    let history = folder.read("state/history");
    assert!(!history.contains("landmine") && !history.contains("c3"), "{history}");
}

#[test]
fn the_rest_of_a_record_stays_out_of_the_shared_history_when_it_is_refused() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, "play chess --with fog", "rules");
    terminal.enter("1. {an open", "...>");
    terminal.enter("comment} Qh5", "white>");
    let history = folder.read("state/history");
    assert!(history.contains("rules") && !history.contains("Qh5"), "{history}");
}
