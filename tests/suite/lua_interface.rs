use serde_json::json;

use crate::support::*;

#[test]
fn cells_seats_and_pieces_behave_as_documented() {
    let mut table = Table::playing("strategio-basic --set size=5x5");
    table.ask("square c3\nlua c = game:cell('c3')");
    for (code, wanted) in [
        ("c.name, c.column, c.row, c.terrain, c.piece.kind, c.piece.owner", "c3 3 3 land square black"),
        ("c:step('ne'), game:cell('e5'):step('n'), game:cell('z9'), game:cell(2, 4)", "d4 nil nil b4"),
        ("c:ray('w'), #c:area(1), #game:cell('a1'):area(1), c:distance(game:cell('e4'))", "{ b3, a3 } 9 4 2"),
        (
            "c == game:cell('c3'), c.piece == game:pieces()[1], game.mover == game.seats[2], 'at ' .. c",
            "true true true at c3",
        ),
        (
            "c:step('n'):protectors(), c:direction(game:cell('a1')), c:between(game:cell('c5'))",
            "{ black's square } sw { c4 }",
        ),
        ("game:refuses('protection', c:step('n'))", "c4 is protected by black's square at c3"),
    ] {
        assert_eq!(table.value(code), wanted, "{code}");
    }
}

#[test]
fn misspellings_are_errors_with_suggestions() {
    let mut table = Table::playing("strategio-small");
    for (code, meant) in [
        ("game.movre", "mover"),
        ("game:cell('a1').peice", "piece"),
        ("game.options.lien", "line"),
        ("game.mover.vars.credit_spent", "credits_spent"),
        ("game:put('a1', 'red', 'cirlce')", "circle"),
        ("game:put('a1', 'red', 'arrow').facng", "facing"),
        ("game.mover:grant('nuek')", "nuke"),
        ("ipiars({})", "ipairs"),
        ("math.flor(1)", "floor"),
    ] {
        assert_has(&table.refusal(&format!("lua {code}")), &format!("did you mean `{meant}`"));
    }
}

#[test]
fn nothing_varies_from_run_to_run() {
    let mut table = Table::playing("gomoku");
    let keys = "local s = '' for k in pairs { b = 1, a = 1, [2] = 1, [game:cell('a1')] = 1, [1] = 1 } do \
                s = s .. k end return s";
    assert_eq!(table.value(keys), "12aba1");
    let sorted = "local t = { 'b1', 'a1', 'b2', 'a2' } table.sort(t, function(x, y) return x:byte() < y:byte() end) \
                  return table.concat(t)";
    assert_eq!(table.value(sorted), "a1a2b1b2");
    assert_eq!(table.value("tostring({}), ('%s'):format(print)"), "table function");
}

#[test]
fn a_write_at_any_depth_is_undone() {
    let folder = Folder::with(
        "r.lua",
        "rule { name = 'r', vars = { log = { cells = {} } }, after = { place = function(game, cell) table.insert(game.vars.log.cells, { at = cell }) end } }",
    );
    let answers = folder.ask("play gomoku --with r.lua", "a1\nb2\nshow\nundo\nshow");
    assert_eq!(answers[2]["state"]["vars"]["log"], json!({ "cells": [{ "at": "a1" }, { "at": "b2" }] }));
    assert_eq!(answers[4]["state"]["vars"]["log"], json!({ "cells": [{ "at": "a1" }] }));
}

#[test]
fn a_check_sees_only_what_the_mover_sees() {
    let script = "special { name = 'peek', args = { arg.cell('at'):enemy() }, check = function(game, at) return 'it is ' .. tostring(at.piece.kind) .. ' ' .. tostring(at.piece.owner:holds('peek')) end }";
    Folder::with("s.lua", script).scenario("play stratego --with s.lua\nput a9 blue flag\ngive red peek\ngive blue peek\nturn red play\nrefuse peek a9 : it is nil false");
}

#[test]
fn two_of_one_name_clash_unless_the_later_replaces() {
    for (script, name) in [
        ("special { name = 'nuke' X }", "nuke"),
        ("piece { name = 'circle' X }", "circle"),
        ("rule { name = 'r', options = { line = 2 } X }", "line"),
    ] {
        assert_has(
            &Folder::with("s.lua", script.replace('X', "")).run("play strategio-small --with s.lua").failure(),
            &format!("`{name}` is declared already"),
        );
        Folder::with("s.lua", script.replace('X', ", replaces = true")).run("play strategio-small --with s.lua").ok();
    }
}

#[test]
fn waive_free_limit_and_needs_do_what_they_say() {
    let folder = Folder::with(
        "s.lua",
        "special { name = 's', free = true, limit = 1, waive = { 'protection', 'line-of-sight' }, needs = { games = { 'strategio' } } }",
    );
    folder.scenario("play strategio-small --with s.lua\nbuy s\nrefuse buy s : limit\nturn black play\nput c3 red arrow\ns\nexpect turn black\ncircle c4\nturn black\ndestroy c3\nrefuse play othello --with s.lua : needs the game strategio");
}

#[test]
fn a_seat_with_no_move_ends_the_game_in_a_draw() {
    let folder = Folder::with(
        "r.lua",
        "rule { name = 'r', forbid = { any = function(game) return game.round > 1 and 'time' end } }",
    );
    folder.scenario("play gomoku --with r.lua\na1\na2\nexpect result draw\nexpect said has no legal move");
}
