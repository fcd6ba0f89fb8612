use crate::support::*;

fn special(body: &str) -> Folder {
    Folder::with("s.lua", format!("local uses, seen = 0, {{}}\nspecial {{\n  name = 's', help = 'x',\n  {body}\n}}"))
}

#[test]
fn every_bundled_variant_passes() {
    let report = Folder::new().run("check --games 4 --json").json();
    assert!(report["reports"].as_array().unwrap().iter().all(|report| report["moves"].as_u64() > Some(0)));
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
