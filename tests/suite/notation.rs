//! Every listed move can be typed and saved, and a refusal says what is so.

use crate::support::*;

fn game(moves: &str) -> Folder {
    Folder::with(
        "g.lua",
        format!("define {{ name = 'g', seats = {{ 'a', 'b' }}, board = {{ size = '8x8' }} }}\n{moves}"),
    )
}

#[test]
fn every_listed_move_is_read_as_itself_and_opens_from_a_save() {
    let words =
        "{ 'd4xf6', 'd4-f6', 'd4f6', 'a1', 'O-O', 'Bet', 'bet', 'all in', 'all-in', 'all_in', '7', '1-0', 'é' }";
    let tell = "apply = function(game, ...) game:say(('<%s>'):rep(select('#', ...)), ...) end";
    for args in [
        format!("arg.choice('word', {words})"),
        format!("arg.choice('word', function() return {words} end), arg.number('n', 1, 2)"),
        "arg.number('a', 1, 2):optional(), arg.number('b', 1, 2):optional()".into(),
    ] {
        let folder = game(&format!("move {{ name = 'say', args = {{ {args} }}, {tell} }}"));
        let listed = folder.ask("play g.lua", "moves")[0]["moves"].take();
        let listed: Vec<&str> = listed.as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let played = folder.ask("play g.lua", &format!("{}\nsave g.save\nlog", listed.join("\n")));
        let effects: std::collections::HashSet<_> =
            played[..listed.len()].iter().map(|answer| &answer["events"]).collect();
        assert_eq!(effects.len(), listed.len(), "{played:?}");
        for (line, answer) in listed.iter().zip(&played) {
            assert_eq!(answer["move"], *line);
        }
        assert_eq!(folder.ask("load g.save", "log").last(), played.last());
        folder.run("check g.lua --games 1").ok();
    }
}

#[test]
fn check_reports_a_listed_move_that_cannot_be_typed() {
    let folder = game("move { name = 'say', args = { arg.choice('word', { 'a b', 'a+b', 'a-b' }) } }");
    assert_has(&folder.run("check g.lua --games 1").failure(), "a listed `say` cannot be typed or saved");
}

#[test]
fn a_bad_bound_is_called_by_its_own_name() {
    let said = game("move { name = 'bid', args = { arg.number('a', 1, 2.5) } }").run("play g.lua").failure();
    assert_has(&said, "g.lua:2: `arg.number(…)` needs a whole number, not 2.5");
}

#[test]
fn a_refused_list_of_purchases_says_that_none_was_made() {
    let mut table = Table::playing("strategio-small");
    let said = table.refusal("buy nuke nuke nuke nuke");
    assert_has(&said, "none of these 4 moves is made, since after the first 3");
    assert_has(&said, "left of 10");
    table.ask("expect pile black.specials");
}

#[test]
fn a_record_stops_at_its_first_failure_and_keeps_the_moves_before_it() {
    let answers = Folder::new().ask("play chess", "1. e4 e5 2. Ke3 Nc6\nlog\nNf3 Nc6\n{open\nundo");
    assert_eq!(answers[0]["error"]["message"], "the record stops after 2 moves: white has no king that can play Ke3");
    assert_eq!(answers[1]["log"].as_array().unwrap().len(), 2);
    assert_eq!(answers[2]["move"], "move g1 f3, move b8 c6");
    assert_has(answers[3]["error"]["message"].as_str().unwrap(), "never closed");
    assert_eq!(answers[4]["ok"], true);
}

const FAULTY_RECORD: &str = "1. e4 e5 2. Nf6 Nc6\n3. Bc4 {a comment on\ntwo lines} Bc5\n4. d3 d6";

#[test]
fn the_later_lines_of_a_piped_record_that_has_failed_are_passed_over() {
    let ran = Folder::new().feed("play chess", format!("{FAULTY_RECORD}\nNf3\nNc6 Bb5\nlua 'turns', game.turns"));
    assert_has(&ran.out, "turns\t5");
    assert_has(&ran.failure(), "the record has stopped");
}

#[test]
fn a_comment_that_the_input_leaves_open_is_an_error() {
    assert_has(
        &Folder::new().feed("play chess", "1. e4 {never\nclosed").failure(),
        "after 1 move: what begins at `{never`",
    );
}

#[test]
fn a_faulty_notation_hook_is_blamed_and_leaves_commands_alone() {
    for (body, words) in [
        ("return { 'pass' }, text", "must return less text"),
        ("return 7", "returned a number"),
        ("return { 'hop' }, ''", "there is no move `hop`"),
    ] {
        let hook =
            format!("\nrule {{ name = 'n', notation = function(_, text) {body} end }}\nmove {{ name = 'pass' }}");
        let folder = Folder::with("n.lua", hook);
        let said = folder.feed("play tic-tac-toe --with ./n.lua", "zzz").failure();
        assert_has(&said, "n.lua:2:");
        assert_has(&said, words);
        folder.feed("play tic-tac-toe --with ./n.lua", "a1\nplace b2\nundo\nreload").ok();
    }
}
