//! One person at a terminal.

use std::time::Duration;

use crate::pty::Terminal;
use crate::support::*;

#[test]
fn tab_completes_commands_moves_and_only_legal_arguments() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play breakthrough");
    terminal.wait_for("black>");
    terminal.press("insp\t").wait_for("inspect");
    terminal.press("\x03").wait_for("black>");
    terminal.press("move a\t").wait_for("move a7");
    terminal.press("b\t").wait_for("move a7 b6");
    terminal.enter("", "white>");
    assert_has(&terminal.enter("mvoe a2 a3", "white>"), "did you mean `move`");
    terminal.press("lua game:cell('a1'):dista\t").wait_for(":distance");
    assert!(terminal.raw().contains("\x1b[48;"), "the board is coloured");
}

#[test]
fn a_pasted_record_stops_at_its_first_failure_and_may_be_typed_on_from_there() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "NO_COLOR=1", "play chess");
    terminal.wait_for("white>");
    terminal.press("\x1b[200~1. e4 e5 2. Nf6 Nc6\n3. Bc4\x1b[201~\r").wait_for("white>");
    assert_has(&terminal.screen(), "no knight that can play Nf6");
    terminal.enter("2. Nf3 Nc6 3. Bb5", "black>");
}

#[test]
fn a_large_board_follows_the_play_on_a_small_screen() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "NO_COLOR=1", "play strategio-basic --set size=50x100 --ascii");
    terminal.wait_for("black>");
    let screen = terminal.enter("square aw98", "red>");
    assert!(
        screen.contains("[bS]") && screen.contains("100 ") && screen.contains("red to move") && screen.is_ascii(),
        "{screen}"
    );
    assert!(!terminal.enter("pan sw 60", "red>").contains("bS"));
    assert_has(&terminal.enter("overview", "red>"), "@");
    assert!(!terminal.raw().contains("\x1b[48;"));
}

#[test]
fn ctrl_c_cancels_work_and_ctrl_d_leaves() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", "play othello");
    terminal.wait_for("black>");
    terminal.enter("hint 10000000", "");
    std::thread::sleep(Duration::from_millis(500));
    assert_has(&terminal.press("\x03").wait_for("black>"), "interrupted");
    terminal.enter("lua", "lua>");
    terminal.enter("if true then", "...>");
    assert_has(&terminal.enter("return 6 * 7 end", "lua>"), "42");
    terminal.press("\x04").wait_for("black>");
    terminal.leave();
}

#[test]
fn lines_that_are_typed_ahead_are_all_played() {
    let folder = Folder::new();
    let mut terminal = Terminal::after_playing(&folder, "play gomoku", "");
    terminal.press("a1\rb2\rc3\rlua 6 * 7\rd4").wait_for("white> d4");
    terminal.enter("", "black>");
    assert_has(&terminal.enter("lua 'stones: ' .. #game:pieces()", "black>"), "stones: 4");
}

#[test]
fn every_path_that_tab_completes_opens() {
    let folder = Folder::new();
    let names = ["my game.save", "it's #1 (old).save", "home/old.save"];
    folder.write("home/.keep", "");
    for name in names {
        folder.feed("play tic-tac-toe", format!("b2\nsave \"{name}\"")).ok();
    }
    let mut terminal = Terminal::open(&folder, "HOME=$PWD/home", "play othello");
    terminal.wait_for("black>");
    for begun in ["my", "\"my", "it", "~/ol"] {
        terminal.press(&format!("load {begun}\t")).wait_for(".save");
        terminal.enter("", "o>");
        terminal.enter("play othello", "black>");
    }
}

#[test]
fn a_plain_undo_takes_back_a_whole_line_but_only_at_a_terminal() {
    let folder = Folder::new();
    let count = "lua 'placed: ' .. game:count()";
    let mut terminal = Terminal::after_playing(&folder, "play stratego --bot blue=easy", "place F b1\ndeploy example");
    for (line, placed) in [("undo", 1), ("redo", 30), ("undo 1", 29), ("undo", 1), ("undo", 0)] {
        terminal.enter(line, "red>");
        assert_has(&terminal.enter(count, "red>"), &format!("placed: {placed}\n"));
    }
    assert_has(&folder.feed("play stratego", format!("deploy example\nundo\n{count}")).ok(), "placed: 29");
    let mut terminal = Terminal::after_playing(&folder, "play chess", "e4\ne5 Nf3 Nc6");
    terminal.enter("undo", "black>");
    assert!(!terminal.enter("log", "black>").contains("2. black"));
}

#[test]
fn a_hook_that_fails_costs_only_its_line_and_its_error_stays_in_sight() {
    let folder = Folder::with("r.lua", "rule { name = 'r', status = function() oops() end }");
    let mut terminal = Terminal::after_playing(&folder, "play tic-tac-toe --with ./r.lua", "");
    assert_has(&terminal.enter("a1", "(r.lua:1 fails: `show`) o>"), "o to move");
    assert_has(&terminal.enter("show", "o>"), "error: ./r.lua:1: ");
    folder.write("r.lua", "rule { name = 'r' }");
    assert!(terminal.enter("reload", "o>").trim_end().ends_with("\no>"));
}

#[test]
fn ctrl_c_stops_a_long_list_of_moves() {
    let game = "define { name = 'g', seats = { 'a', 'b' }, options = { size = '1000x1000' } }\n\
                move { name = 'go', args = { arg.cell('at'), arg.number('n', 1, 4) } }";
    let folder = Folder::with("g.lua", game);
    let mut terminal = Terminal::after_playing(&folder, "play g.lua", "");
    terminal.press("moves\r").wait_for("");
    assert_has(&terminal.press("\x03").wait_for("a>"), "interrupted");
}
