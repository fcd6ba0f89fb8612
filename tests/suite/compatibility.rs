//! The saves of earlier releases open whole. `tests/frozen` has one of each format, and its scenarios open those.

use crate::support::*;

/// A folder with a save of an earlier format, for a game of one script.
fn old_save(format: u8, script: &str, steps: &[&str]) -> Folder {
    let count = steps.len();
    let steps: String = steps.iter().map(|step| format!("{{ play = '{step}' }}, ")).collect();
    let save = format!(
        "format = {format}\nseed = '1'\nat = {count}\nredo_to = {count}\nsteps = [{steps}]
         [[rules]]\nvariant = './old.lua'\n[rules.files]\n'./old.lua' = \"\"\"\n{script}\n\"\"\"\n[end]\nsteps = {count}\n"
    );
    Folder::with("g.save", save)
}

fn frozen(name: &str) -> String {
    std::fs::read_to_string(project("tests/frozen").join(name)).unwrap()
}

#[test]
fn each_set_of_rules_in_a_save_names_its_interface() {
    for (start, version) in [("load 1.save", 1), ("load 2.save", 2), ("play gomoku", 3)] {
        let folder = Folder::with("1.save", frozen("1/strategio.save"));
        folder.write("2.save", frozen("2/additions.save"));
        folder.feed(start, "save again.save\nload again.save").ok();
        let save: toml::Table = folder.read("again.save").parse().unwrap();
        for rules in save["rules"].as_array().unwrap() {
            assert_eq!(rules["interface"].as_integer(), Some(version), "{start}");
        }
    }
}

#[test]
fn rules_for_a_later_interface_are_refused_as_such() {
    let folder = Folder::new();
    folder.feed("play gomoku", "save g.save").ok();
    folder.write("g.save", folder.read("g.save").replace("interface = 3", "interface = 4"));
    assert_has(&folder.run("load g.save").failure(), "newer release (interface 4");
}

#[test]
fn the_shop_in_an_old_save_is_still_a_shop() {
    for name in ["1/strategio.save", "4/parts.save"] {
        let save: toml::Table = frozen(name).parse().unwrap();
        let folder = Folder::with("g.save", frozen(name));
        let back_to_start = "undo\n".repeat(save["at"].as_integer().unwrap() as usize);
        let screen = folder.feed("load g.save", format!("{back_to_start}show")).out;
        assert_has(&screen, "Special moves, with their prices in credits");
        assert_has(&screen, "credits left: ");
        assert!(!screen.contains("prices: "), "{screen}");
    }
}

#[test]
fn in_an_old_save_the_key_special_means_the_move_of_that_name() {
    let game = "define { name = 'old', seats = { 'a', 'b' }, vars = { sum = 0 },
      after = { special = function(game, number) game.vars.sum = game.vars.sum + number end } }
      move { name = 'special', args = { arg.number('number', 1, 9) } }
      rule { name = 'odd', forbid = { special = function(_, number) return number % 2 == 0 and 'it is even' end } }";
    old_save(2, game, &["special 3", "special 5"])
        .scenario(":load g.save\nexpect var sum 8\nrefuse special 2 : it is even (odd)");
}

#[test]
fn in_an_old_save_a_verb_takes_its_name_from_the_bundled_scripts_too() {
    let game = "define { name = 'old', seats = { 'a', 'b' } }
      verb { name = 'try', apply = function() return 7 end }
      local random = require 'lib.random'
      move { name = 'ask', apply = function(game) game:say('it is %d', random.of(game)) end }";
    let folder = old_save(2, game, &["ask"]);
    let library = "'scripts/lib/random.lua' = 'return { of = function(game) return game:try() end }'";
    folder.write("g.save", folder.read("g.save").replace("[end]", &format!("{library}\n[end]")));
    folder.scenario(":load g.save\nexpect said it is 7");
}

#[test]
fn in_an_old_save_each_name_means_the_file_that_it_meant() {
    let folder = Folder::with("g.save", frozen("2/names.save"));
    for line in ["load g.save\nsave again.save", "load again.save"] {
        folder.scenario(&format!("{line}\nexpect var random bundled\nexpect var specials own\nexpect var laser 7"));
    }
}

#[test]
fn in_a_save_of_format_1_an_amendment_leaves_the_phases_alone() {
    let game = "define { name = 'old', seats = { 'a', 'b' } }
      phase { name = 'early', opening = true }
      move { name = 'wait', phase = { 'early', 'play' } }
      move { name = 'wait', phase = 'early', amends = true }";
    old_save(1, game, &["wait", "wait", "wait"]).scenario(":load g.save\nexpect phase play\nexpect turn b");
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

#[test]
fn an_old_save_opens_though_its_script_changes_a_local_or_says_a_secret() {
    let game = "local placed = 0
      define { name = 'old', seats = { 'a', 'b' }, board = { size = '3x3' } }
      piece { name = 'spy', hidden = true }
      piece { name = 'guard', hidden = true }
      move { name = 'place', args = { arg.cell('cell') }, apply = function(game, cell)
        placed = placed + 1
        game:say('%s number %d', game:put(cell, game.mover, 'spy').kind, placed, game:count(nil, nil, 'extra'))
      end }";
    for format in [1, 2] {
        let folder = old_save(format, game, &["place a1", "place b1"]);
        folder.write("old.lua", game);
        folder.scenario(":load g.save\nexpect said spy number 2\nplace c1\n:reload here\nrefuse place a2 : argument");
    }
}

#[test]
fn in_an_old_save_a_later_false_leaves_a_goal_on() {
    let game =
        "define { name = 'old', seats = { 'a', 'b' }, board = { size = '1x1' }, goals = { draw_when_full = true } }
      part { goals = { draw_when_full = false } }
      piece { name = 'stone' }
      move { name = 'place', apply = function(game) game:put(game:cell('a1'), game.mover, 'stone') end }";
    old_save(2, game, &["place"]).scenario(":load g.save\nexpect result draw");
}
