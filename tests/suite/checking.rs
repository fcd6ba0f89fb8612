use crate::support::*;

fn special(body: &str) -> Folder {
    Folder::with("s.lua", format!("local uses, seen = 0, {{}}\nspecial {{\n  name = 's', help = 'x',\n  {body}\n}}"))
}

#[test]
fn every_bundled_variant_passes() {
    let report = Folder::new().run("check --games 4 --json").json();
    assert!(report["reports"].as_array().unwrap().iter().all(|report| report["moves"].as_u64() > Some(0)));
    for doubt in ["returns a reason", "without its metatable", "the same symbol"] {
        assert!(!report.to_string().contains(doubt), "{report}");
    }
}

#[test]
fn an_error_comes_with_a_scenario_that_reproduces_it() {
    let bodies = [
        "args = { arg.cell('at') }, apply = function(game, at) at.piece:remove() end",
        "args = { arg.cell('at') }, check = function(game, at) return at:step('w').terain end",
    ];
    for body in bodies {
        let folder = special(body);
        assert_has(&folder.run("check s.lua").failure(), "s.lua:4");
        assert_has(&folder.run("test strategio-small-error.play").failure(), "s.lua:4");
    }
}

#[test]
fn state_in_an_upvalue_is_named() {
    assert_has(&special("apply = function() uses = uses + 1 end").run("check s.lua").failure(), "the local `uses`");
    assert_has(
        &special("apply = function(game) seen[game.round] = true end").run("check s.lua").failure(),
        "the local `seen`",
    );
    special("apply = function(game) game:say('%d', uses + #seen) end").run("check s.lua").ok();
}

#[test]
fn leaks_are_found() {
    let target = "args = { arg.cell('at'):enemy() },";
    let leaks = [
        format!("{target} apply = function(game, at) game:say('it is a %s', at.piece.kind) end"),
        format!("{target} vars = {{ peek = '' }}, apply = function(game, at) game.vars.peek = at.piece.kind end"),
        "args = { arg.cell('at'):secret() }, apply = function(game, at) game:say('at %s', at) end".into(),
    ];
    for body in leaks {
        assert_has(&special(&body).run("check stratego-duel --with s.lua").failure(), "a secret leaks in `s`");
    }
    special(&format!("{target} apply = function(game, at) game:say('it is %s', at.piece) end"))
        .run("check stratego-duel --with s.lua")
        .ok();
}

#[test]
fn moves_that_are_never_legal_and_games_that_never_end_are_reported() {
    let game = "define { name = 'g', seats = { 'a', 'b' }, board = { size = '2x2' } }\nmove { name = 'wait' }\nmove { name = 'fly', check = function() return 'no' end }";
    let said = Folder::with("g.lua", game).run("check g.lua").ok();
    for words in ["`fly` never became legal", "did not end", "most time: g: fly check"] {
        assert_has(&said, words);
    }
}

#[test]
fn a_move_that_is_legal_but_seldom_played_is_not_called_illegal() {
    let rare =
        "rule { name = 'r' }\nmove { name = 'rare', check = function(game) return game.turn ~= 3 and 'not now' end }";
    let said = Folder::with("r.lua", rare).run("check gomoku --with r.lua --games 1 --seed 1").ok();
    assert!(!said.contains("rare`"), "{said}");
}

#[test]
fn a_leak_is_blamed_on_the_effect_that_lets_it_out() {
    let gossip = "rule { name = 'gossip', on = { round_end = function(game)\n\
                  game:say('%s', game:pieces(game.seats[1])[1].kind) end } }";
    let said = Folder::with("r.lua", gossip).run("check stratego-duel --with nuke --with r.lua --seed 1").failure();
    for words in &["r.lua:2", "a secret leaks in `gossip", "`game:announce`"] {
        assert_has(&said, words);
    }
    assert!(!said.contains("nuke.lua"), "{said}");
}

#[test]
fn what_an_effect_announces_is_no_leak_but_another_effects_leak_still_is() {
    let target = "args = { arg.cell('at'):enemy() }, vars = { named = '' },";
    let announcing =
        "apply = function(game, at) game.vars.named = at.piece.kind game:announce('a %s', at.piece.kind) end";
    let folder = special(&format!("{target} {announcing}"));
    folder.run("check stratego-duel --with s.lua --seed 1").ok();
    folder.scenario(
        "play stratego-duel --with s.lua\nput a8 blue spy\nturn red play\ngive red s\ns a8\nexpect said a spy",
    );

    let greeting = "apply = function(game) game:announce('hello') end";
    let leak = "after = { s = function(game, at) game:say('a %s', at.piece.kind) end }";
    let folder = special(&format!("{target} {greeting}, {leak}"));
    assert_has(&folder.run("check stratego-duel --with s.lua --seed 1").failure(), "a secret leaks");
}

#[test]
fn a_scripts_own_verb_called_announce_wins() {
    let script = "rule { name = 'r' }\nverb { name = 'announce', apply = function() return 'mine' end }";
    Folder::with("r.lua", script).scenario("play gomoku --with r.lua\nlua assert(game:announce() == 'mine')");
}

#[test]
fn games_that_show_secrets_by_their_rules_pass() {
    for game in [
        "stratego-fortress --seed 3",
        "triplezone-expert --seed 3",
        "stratego-ultimate --with turncoat --seed 3",
        "stratego-cards --with laser --with fog --seed 3",
        "stratego-waterloo --seed 17",
    ] {
        Folder::new().run(&format!("check {game}")).ok();
    }
}

#[test]
fn what_is_allowed_but_probably_not_meant_is_warned_of() {
    for (body, warning) in [
        ("apply = function() return 'not now' end", "s.lua:4: `apply` or `after` returns a reason"),
        (
            "vars = { box = 0 }, apply = function(game) game.vars.box = setmetatable({}, {}) end",
            "s.lua:4: a table is stored without its metatable",
        ),
        ("vars = { box = setmetatable({}, {}) }", "a table is stored without its metatable"),
    ] {
        assert_has(&special(body).run("check s.lua --games 4").ok(), warning);
    }
    let folder = Folder::with("v.toml", "extends = 'stratego-duel'\n[pieces.spy]\nsymbol = '2'");
    assert_has(&folder.run("check v.toml --games 1").ok(), "are in one army, and have the same symbol, `2`");
}
