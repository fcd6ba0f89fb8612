//! A user's own name, or file, wins over a bundled one.

use crate::support::*;

#[test]
fn a_verb_may_have_the_name_of_anything_in_game_and_bundled_scripts_do_not_notice() {
    let entries = Folder::new().run("api game --json").json()["entries"].take();
    let names = entries.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap());
    let members = names.filter_map(|name| name.strip_prefix("game.").or(name.strip_prefix("game:")));
    let members: Vec<_> = members.filter(|name| !["destroy", "win", "tie", "eliminate"].contains(name)).collect();
    assert!(members.contains(&"put") && members.contains(&"mover") && members.contains(&"try"));

    let mut script = String::new();
    let mut uses = String::new();
    for name in &members {
        script += &format!("verb {{ name = '{name}', apply = function() return 7 end }}\n");
        uses += &format!("assert(game:{name}() == 7, '{name}') ");
    }
    script += &format!("rule {{ name = 'own', after = {{ any = function(game) {uses} end }} }}");
    let folder = Folder::with("own.lua", script);
    for variant in ["othello", "stratego-barrage"] {
        let play = format!("play {variant} --seed 1 --bot all=random");
        let log = |with: &str| folder.feed(&format!("{play} {with}"), "as referee\nlog").ok();
        assert_eq!(log("--with ./own.lua"), log(""));
    }
    folder.feed("play othello --with ./own.lua", "d3\nlua assert(game:count() == 7)\nsave g.save\nload g.save").ok();
}

#[test]
fn a_verb_that_the_game_has_is_wrapped_and_not_declared_again() {
    let folder = Folder::with("own.lua", "verb { name = 'destroy', apply = function() end }");
    assert_has(&folder.run("play gomoku --with ./own.lua").failure(), "changed with `wrap`");
}

#[test]
fn a_move_wins_over_any_command_and_a_colon_means_the_command() {
    for command in ["show", "undo", "set", "bot", "holdings", "links"] {
        let script = format!("move {{ name = '{command}', apply = function(game) game:say('mine') end }}");
        let lines = format!("play gomoku --with ./own.lua\n{command}\nexpect said mine\n:undo\nexpect turn black");
        Folder::with("own.lua", script).scenario(&lines);
    }
}

#[test]
fn a_game_wins_over_a_bundled_variant_or_game() {
    let game = "define { name = 'own', seats = { 'me', 'you' } } move { name = 'wait' }";
    for (file, name) in [
        ("scripts/gomoku.lua", "gomoku"),
        ("scripts/games/cold-war.lua", "cold-war"),
        ("scripts/games/stratego.lua", "stratego"),
        ("scripts/games/hex.lua", "hex"),
    ] {
        Folder::with(file, game).scenario(&format!("play {name}\nwait\nsave g.save\nload g.save\nexpect turn you"));
    }
}

#[test]
fn a_copy_of_a_bundled_game_is_played_by_its_variants() {
    let folder = Folder::new();
    let file = "scripts/games/strategio/init.lua";
    folder.write(file, std::fs::read_to_string(project(file)).unwrap() + "part { vars = { whose = 'mine' } }");
    folder.scenario("play strategio\nbuy nuke\nsave g.save\nload g.save\nexpect var whose mine");
}

#[test]
fn a_module_wins_over_a_bundled_library_which_keeps_its_own() {
    let folder = Folder::with("own.lua", "rule { name = 'own', vars = { whose = require 'random' } }");
    folder.write("random/init.lua", "return 'mine'");
    folder.scenario("play stratego --with ./own.lua\ndeploy random\nsave g.save\nload g.save\nexpect var whose mine");
}

#[test]
fn a_users_file_can_build_on_the_bundled_one_that_it_hides() {
    let folder = Folder::with("own.lua", "rule { name = 'own', vars = { whose = require('random').whose } }");
    folder.write("random.lua", "return { whose = require('random').pick and 'both' }");
    folder.scenario("play gomoku --with ./own.lua\nsave g.save\nload g.save\nexpect var whose both");

    folder.write("variants/gomoku.toml", "extends = 'gomoku'\noptions.line = 2");
    folder.write("scripts/gomoku.lua", "error('this is not the parent')");
    folder.scenario("play gomoku\nsave h.save\nload h.save\nlua assert(game.options.line == 2)");
}

#[test]
fn a_save_tells_a_users_copy_from_the_bundled_file() {
    let folder = Folder::with("scripts/nuke.lua", "return 7");
    folder.write("scripts/specials/nuke.lua", "special { name = 'nuke', vars = { n = require 'nuke' } }");
    folder.scenario("play gomoku --with nuke\nbuy nuke\nsave g.save\nload g.save\nexpect var n 7");
    folder.scenario("play gomoku --with nuke\nwith laser\nsave h.save\nload h.save\nexpect var n 7");
    folder.run("pack gomoku --with nuke -o packed.toml").ok();
    Folder::with("packed.toml", folder.read("packed.toml")).scenario("play ./packed.toml\nbuy nuke\nexpect var n 7");
}

#[test]
fn adding_a_rule_leaves_the_meaning_of_the_names_in_use() {
    let author = Folder::new();
    author.feed("play gomoku --with nuke", "save g.save").ok();
    let friend = Folder::with("g.save", author.read("g.save"));
    friend.write("scripts/gomoku.lua", "error('this is not the game')");
    friend.write("scripts/nuke.lua", "error('this is not the special move')");
    friend.scenario("load g.save\nwith laser\nbuy nuke\nexpect pile black.specials nuke");
}

#[test]
fn a_rule_that_is_added_gets_the_users_module() {
    let folder = Folder::with("own.lua", "rule { name = 'own', vars = { whose = require 'random' } }");
    folder.write("random/init.lua", "return 'mine'");
    folder.scenario("play stratego\nwith ./own.lua\nsave g.save\nload g.save\nexpect var whose mine");
}

/// A saved game whose rule `a` has the bundled `random`. A module of that name has been written since.
fn saved_before_own_module(module: &str) -> Folder {
    let folder = Folder::new();
    for name in ["a", "b"] {
        let script = format!(
            "local whose = require('random').whose or 'bundled'
             rule {{ name = '{name}', vars = {{ {name} = '' }},
               after = {{ any = function(game) game.vars.{name} = whose end }} }}"
        );
        folder.write(&format!("{name}.lua"), script);
    }
    folder.feed("play gomoku --with ./a.lua", "save g.save").ok();
    folder.write(module, "return { whose = 'mine' }");
    folder
}

#[test]
fn a_rule_is_refused_if_it_would_give_a_name_in_use_a_second_meaning() {
    for module in ["random.lua", "random/init.lua", "scripts/random.lua"] {
        saved_before_own_module(module).scenario(
            "load g.save\nrefuse with ./b.lua : `random` means scripts/lib/random.lua in this game
             reload\nwith ./b.lua\nh8\nsave h.save\nload h.save\nexpect var a mine\nexpect var b mine",
        );
    }
}

#[test]
fn a_module_in_use_stays_when_a_rule_is_added() {
    saved_before_own_module("scripts/random.lua")
        .scenario("load g.save\nwith laser\nh8\nsave h.save\nload h.save\nexpect var a bundled");
}

#[test]
fn a_file_wins_over_any_word_of_a_shortcut() {
    for file in ["random", "sensible.txt", "variants/layouts/again.txt"] {
        let word = std::path::Path::new(file).file_stem().unwrap().display();
        Folder::with(file, "F 10 9 3 2 2 S B . .\n..........\n..........\n..........")
            .scenario(&format!("play stratego-barrage\ndeploy {word}\nexpect a4 red flag\nexpect h4 red bomb"));
    }
}

#[test]
fn the_key_special_means_special_moves_beside_a_move_of_that_name() {
    let game = "define { name = 'own', seats = { 'a', 'b' }, forbid = { special = function() return 'never' end } }
      move { name = 'special' }
      special { name = 'zap' }";
    Folder::with("own.lua", game).scenario("play ./own.lua\nbuy zap\nready\nready\nrefuse zap : never\nspecial");
}
