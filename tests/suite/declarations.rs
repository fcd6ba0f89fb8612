//! No declaration is silently ignored.

use crate::support::*;

#[test]
fn cells_alone_mean_whichever_main_move_is_legal() {
    let leap = "rule { name = 'r' }\nmove { name = 'leap', main = true, check = function() return 'not today' end,\n\
                args = { arg.cell('from'):mine(), arg.cell('to'):reached_from('from', step('forward'):range(3, 3)) } }";
    let folder = Folder::with("r.lua", leap);
    folder.scenario("play breakthrough --with r.lua\nrefuse a7a4 : not today\nrefuse a7a3 : cannot reach\na7a6");
}

#[test]
fn an_amendment_changes_a_moves_phases() {
    let folder = Folder::with("r.lua", "rule { name = 'r' }\nmove { name = 'buy', phase = 'play', amends = true }");
    folder.scenario("play strategio-small --with r.lua\nrefuse buy nuke\nready\nready\nready\nbuy nuke");
}

#[test]
fn an_amended_special_keeps_what_is_not_given() {
    let folder = Folder::with("s.lua", "special { name = 'nuke', amends = true, price = 10 }");
    folder.scenario(
        "play strategio-small --with s.lua\nbuy nuke\nrefuse buy cheap-nuke : has 0 credits left\n\
         turn black play\nnuke c3\nexpect b2 none wreck",
    );
    assert_has(&folder.run("play gomoku --with s.lua").failure(), "there is no special `nuke` to amend");
}

#[test]
fn an_amended_rule_keeps_what_is_not_given() {
    let folder =
        Folder::with("a.lua", "rule { name = 'a', help = 'Old.', forbid = { place = function() return 'no' end } }");
    folder.write("b.lua", "rule { name = 'a', amends = true, help = 'New.' }");
    let said = folder.feed("play gomoku --with a.lua --with b.lua", "rules").ok();
    assert!(said.contains("New.") && !said.contains("Old."), "{said}");
    folder.scenario("play gomoku --with a.lua --with b.lua\nrefuse a1 : no");
}

#[test]
fn a_skip_at_the_start_waits_for_the_first_turn_of_play() {
    let late = project("tests/scenarios/scripting/late.lua");
    let mut table = Table::playing(&format!("strategio-small --with '{}'", late.display()));
    table.ask("expect turn black\nready\nready\nready\nexpect said black misses a turn\nexpect turn red");
    table.ask("circle a1\ncircle h8\nexpect turn black\nexpect round 2");
}

#[test]
fn a_given_pattern_leads_from_an_empty_cell() {
    let script = "rule { name = 'r' }\nmove { name = 'pair',\n\
                  args = { arg.cell('a'):empty(), arg.cell('b'):reached_from('a', step('orthogonal')) } }";
    Folder::with("r.lua", script).scenario(
        "play tic-tac-toe --with r.lua\nexpect moves 33\nrefuse pair a1 b2 : b2 cannot be reached from a1\npair a1 a2",
    );
}

#[test]
fn a_region_may_be_a_function_of_the_boards_size() {
    let script = "define { name = 'g', seats = { 'a' }, options = { size = '3x2' }, board = { regions = { a = {\n\
                  home = function(column, row, columns, rows) return column == columns and row == rows end } } } }\n\
                  move { name = 'wait' }";
    let answers = Folder::with("g.lua", script).ask("play g.lua --set size=4x5", "lua game.mover:cells('home')");
    assert_eq!(answers[0]["values"][0], "{ d5 }");
}
