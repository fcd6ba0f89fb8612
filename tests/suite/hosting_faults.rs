//! A script that fails at a hosted table costs only its own line or move, and tells the host no secret unnoted.

use serde_json::{Value, json};

use crate::hosted::*;
use crate::support::*;

const ZAP: &str = "special { name = 'zap', args = { arg.cell('at') },\n\
                   check = function(game, at) return at.peice.kind end, apply = function() end }";
const SHOWN_AN_ERROR: &str = "the host was shown a script's error";

fn names(offers: &Value) -> Vec<&str> {
    offers["moves"].as_array().unwrap().iter().map(|offer| offer["name"].as_str().unwrap()).collect()
}

#[test]
fn a_status_hook_that_fails_costs_its_own_line_until_it_is_mended() {
    let rules = |status: &str| {
        format!(
            "rule {{ name = 'r', status = function(game) {status} end }}\n\
             rule {{ name = 's', status = function() return 'fine' end }}"
        )
    };
    for (typo, cause) in [("return gmae.round", "gmae"), ("while true do end", "r.lua:1")] {
        let folder = Folder::with("r.lua", rules("return 'well'"));
        let mut host = Host::start(&folder, "tic-tac-toe --with ./r.lua");
        let [mut x, mut o] = ["x", "o"].map(|name| host.guest(name));
        folder.write("r.lua", rules(typo));
        host.ask("reload");
        wait_for_error(&folder, cause);
        x.ask("a1");
        let state = o.updates().pop().unwrap()["state"].take();
        assert_eq!(state["to_move"], "o");
        assert_has(state["status"][0].as_str().unwrap(), "error: a line is missing");
        assert_eq!(state["status"][1], "fine");
        assert_eq!(host.guest("o").ask(":follow")["state"], state);
        assert!(!o.heard.concat().contains("r.lua"));
        assert_has(&host.ask("show")["state"]["status"].to_string(), cause);
        folder.write("r.lua", rules("return 'well'"));
        host.ask("reload");
        assert_eq!(o.updates().pop().unwrap()["state"]["status"], json!(["well", "fine"]));
        assert_eq!(folder.read("errors").matches("error: ").count(), 1);
    }
}

#[test]
fn the_other_hooks_that_only_tell_of_the_game_do_the_same() {
    let folder = Folder::with(
        "r.lua",
        "rule { name = 'r', describe = function() oops() end,\nexplain = function() oops() end }",
    );
    let host = Host::start(&folder, "tic-tac-toe --with ./r.lua");
    let mut x = host.guest("x");
    for line in ["inspect a1", "help stone", ":guide"] {
        assert_has(&x.ask(line).to_string(), "a line is missing");
    }
    wait_for_error(&folder, "r.lua:1");
    wait_for_error(&folder, "r.lua:2");
}

#[test]
fn a_check_that_fails_costs_its_holder_only_that_move() {
    let folder = Folder::with("zap.lua", ZAP);
    let mut host = Host::start(&folder, "tic-tac-toe --seat o --with ./zap.lua");
    let mut x = host.guest("x");
    x.ask("buy zap\nready");
    host.ask("ready");
    let offers = x.ask(":next");
    assert_eq!(names(&offers), ["place"]);
    assert_eq!(offers["failed"], json!(["zap"]));
    let listed = x.ask("moves");
    assert_eq!(listed["moves"].as_array().unwrap().len(), 9);
    assert_eq!(listed["failed"], json!(["zap"]));
    assert_eq!(x.ask(":complete pl")["words"], json!(["place"]));
    // Even its line tells the host what x holds.
    wait_for_error(&folder, "zap.lua:2");
    assert_has(&x.last_note(), SHOWN_AN_ERROR);
    assert_has(&x.refusal("zap a1"), "script: the game's script has failed");
    x.ask("a1");
    host.ask("b2");
    assert_eq!(x.notes().len(), 1);
}

#[test]
fn a_bot_plays_on_without_a_special_move_that_fails() {
    // With so many forms, it is the first move that a random bot tries.
    let zap = ZAP.replace("arg.cell('at')", "arg.cell('at'), arg.number('times', 1, 100)");
    for bot in ["random", "easy"] {
        let folder = Folder::with("zap.lua", &zap);
        let mut host = Host::start(&folder, "gomoku --with ./zap.lua --seed 1");
        let mut black = host.guest("black");
        host.ask(&format!("turn black play\ngive white zap\nbot white {bot}"));
        black.ask("a1");
        black.wait_for_turn("black");
        wait_for_error(&folder, "zap.lua:2");
    }
}

#[test]
fn bots_that_a_script_has_stopped_are_seen_to_wait_and_go_on_when_it_is_mended() {
    let rule = |body: &str| format!("rule {{ name = 'r', after = {{ place = function(game) {body} end }} }}");
    let folder = Folder::with("r.lua", rule("if game.mover.name == 'o' then oops() end"));
    let mut host = Host::start(&folder, "tic-tac-toe --with ./r.lua --bot o=random");
    let mut x = host.guest("x");
    x.ask("a1");
    x.wait_for(|update| update["state"]["status"].to_string().contains("the bots have stopped"));
    wait_for_error(&folder, "o's bot stopped");
    folder.write("r.lua", rule(""));
    host.ask("reload");
    x.wait_for_turn("x");
}

#[test]
fn a_refusal_goes_to_whoever_was_refused() {
    let folder = Folder::new();
    let mut host = Host::start(&folder, "stratego --seat red");
    let mut blue = host.guest("blue");
    blue.ask("place flag e10");
    let refusal = blue.refusal("deploy example");
    assert!(refusal.starts_with("refused: ") && !refusal.contains("file"), "{refusal}");
    assert_has(&refusal, "e10 is taken by blue's flag");
    host.ask("show");
    host.quit();
    assert_eq!(folder.read("errors"), "");
}

#[test]
fn an_error_in_the_hosts_own_move_and_a_print_are_noted_where_there_are_secrets() {
    let rule = "rule { name = 'r', after = { place = function(game, cell)\n\
                local held = table.concat(game.mover.next:pile('specials'):items())\n\
                if cell.name == 'a1' then error(held) else print(held) end end } }";
    let folder = Folder::with("r.lua", rule);
    let mut host = Host::start(&folder, "tic-tac-toe --seat x --with nuke --with ./r.lua");
    let mut o = host.guest("o");
    o.ask("buy nuke\nready");
    host.ask("ready");
    assert_has(&host.send("a1").to_string(), "nuke");
    assert_has(&o.last_note(), SHOWN_AN_ERROR);
    assert_eq!(host.ask("b2")["printed"], json!(["nuke"]));
    assert_has(&o.last_note(), "the host is shown what the scripts print");
}

#[test]
fn a_pipe_plays_on_too_and_fails_at_the_end() {
    let folder = Folder::with("zap.lua", ZAP);
    let ran = folder.feed("play tic-tac-toe --with ./zap.lua", "buy zap\nready\nready\nmoves\na1\nexpect a1 x stone");
    assert_has(&ran.out, "place b2");
    assert_has(&ran.out, "moves of `zap` are missing");
    assert_eq!((ran.status, ran.err.matches("zap.lua:2").count()), (1, 1));
}
