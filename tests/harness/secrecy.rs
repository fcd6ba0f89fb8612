//! The secrecy promise: deal a seat's unknowns afresh, and everything shown to that seat is the same.

use std::path::Path;

use super::{answer, each_game, stacked, start_repl, varied_move};
use houserules::internals::bots::Bot;
use houserules::internals::front::Repl;
use houserules::internals::render::json_scene::SceneJson;
use houserules::internals::render::{Colors, Screen, json};
use houserules::internals::state::{Generator, Seat, View};
use houserules::internals::table::{Eyes, completion, offers};
use houserules::internals::variant::Recipe;
use houserules::internals::workshop::check::secrecy::{probe, twin};

const PROBES: usize = 8;
const MOVES_BETWEEN: usize = 23;

/// Questions whose answers would differ if anything leaked.
fn questions(repl: &Repl, dice: &mut Generator) -> Vec<String> {
    let engine = repl.table.game().unwrap().engine();
    let state = engine.state();
    let grid = &engine.schema().grid;
    let mut cell = || {
        let occupied = state.pieces.occupied().nth(dice.index(state.pieces.occupied().len()));
        occupied.or(grid.cells().nth(0)).map_or(String::new(), |cell| grid.name(cell))
    };
    let mut lines: Vec<String> =
        ["show", "overview", "moves", "log", "rules", "branches", "holdings", "hint 6"].map(String::from).into();
    lines.extend((0..6).map(|_| format!("inspect {}", cell())));
    for rule in &engine.rules().moves {
        let kind = engine.schema().kinds.first().map_or("", |kind| &kind.name);
        lines.extend(
            [cell(), format!("{} {}", cell(), cell()), format!("{kind} {}", cell())]
                .map(|args| format!("why {} {args}", rule.name)),
        );
    }
    if repl.table.viewer(&repl.client) == engine.to_move() {
        drop(state);
        let moves = (0..6).filter_map(|_| varied_move(engine, dice));
        lines.extend(moves.map(|action| format!("preview {}", engine.reader().spell(&action))));
    }
    lines
}

fn answers(repl: &mut Repl, questions: &[String]) -> Vec<String> {
    let mut answers: Vec<_> = questions.iter().map(|line| answer(repl, line)).collect();
    let engine = repl.table.game().unwrap().engine();
    let names = engine.rules().moves.iter().map(|rule| format!("{} ", rule.name));
    answers.extend(
        names.chain([String::new()]).flat_map(|line| completion::of_line(&repl.table, &repl.client, &line).words),
    );
    answers.push(json::line(&offers::offers(&repl.table, &repl.client).unwrap()));
    answers.push(json::line(&SceneJson::of(&repl.table.picture(&repl.client).unwrap())));
    // A watcher knows no more than any seat does.
    let eyes = std::mem::replace(&mut repl.client.eyes, Eyes::Fixed(Some(Seat::WATCHER)));
    let watched = questions.iter().filter(|line| !line.starts_with("why") && !line.starts_with("preview"));
    answers.extend(watched.map(|line| answer(repl, line)));
    answers.push(json::line(&SceneJson::of(&repl.table.picture(&repl.client).unwrap())));
    repl.client.eyes = eyes;
    answers
}

fn bots_choice(repl: &Repl, seat: Seat) -> Vec<Option<houserules::internals::state::Move>> {
    let game = repl.table.game().unwrap();
    let bots = [Bot::Random, Bot::Search(Some(9))].into_iter().filter(|_| game.engine().to_move() == Some(seat));
    bots.map(|bot| bot.choose(game.engine(), game.dice(seat)).unwrap()).collect()
}

fn check_promise(recipe: &Recipe) {
    let screen = Screen { colors: Colors::True, ..Screen::UNBOUNDED };
    let mut repl = start_repl(recipe, 22, screen, Path::new(""));
    let dice = &mut Generator::new(21);
    let schema = repl.table.game().unwrap().engine().schema().clone();
    let mut has_dealt_otherwise = false;
    if !repl.table.game().unwrap().engine().rules().has_secrets {
        return;
    }
    for _ in 0..PROBES {
        for number in 0..MOVES_BETWEEN {
            let engine = repl.table.game().unwrap().engine();
            let Some(action) = varied_move(engine, dice) else { break };
            if let Some(leak) = (number % 4 == 0).then(|| probe(engine, &action, dice).unwrap()).flatten() {
                panic!("{leak}");
            }
            let spelt = engine.reader().spell(&action);
            repl.run("as referee").and_then(|_| repl.run(&spelt)).unwrap();
            if number % 8 == 7 && repl.table.game().unwrap().len() < 30 {
                break;
            }
        }
        // A game that is over has no secrets.
        if repl.table.engine().unwrap().is_over() {
            break;
        }
        for seat in schema.all_seats().iter() {
            repl.run(&format!("as {}", schema.seat(seat).name)).unwrap();
            let asked = questions(&repl, dice);
            let truth = (answers(&mut repl, &asked), bots_choice(&repl, seat));
            let engine = repl.table.game().unwrap().engine();
            let dealt = twin(engine, seat, dice).unwrap();
            has_dealt_otherwise |= View::of(&dealt, None) != engine.view(None);
            let real = engine.replace_state(dealt);
            let imagined = (answers(&mut repl, &asked), bots_choice(&repl, seat));
            repl.table.engine().unwrap().replace_state(real);
            for (truth, imagined) in truth.0.iter().zip(&imagined.0) {
                assert_eq!(truth, imagined);
            }
            assert!(truth == imagined, "completions or a bot's choice differ");
        }
    }
    assert!(has_dealt_otherwise, "the dealer never changed a secret, so nothing was tested");
}

#[test]
fn no_output_depends_on_what_a_seat_may_not_know() {
    each_game(check_promise);
}

#[test]
fn that_holds_with_secret_house_rules_stacked_on() {
    for (variant, with) in [
        ("stratego-duel", "fog nuke shield landmine spyglass turncoat"),
        ("stratego-barrage", "silent-defence rescue no-chasing"),
    ] {
        check_promise(&stacked(variant, with));
    }
}

#[test]
fn a_deal_keeps_the_army_and_what_is_known_of_each_piece() {
    let mut game = super::start(&Recipe::named("stratego-classic"), 1);
    let dice = &mut Generator::new(2);
    super::play_some(&mut game, 300, dice);
    let engine = game.engine();
    let blue = Some(Seat(1));
    let kinds = |state: &houserules::internals::state::State| {
        let mut kinds: Vec<_> = state.seen_by(None).pieces(blue).map(|id| state.pieces[id].kind).collect();
        kinds.sort();
        kinds
    };
    for _ in 0..50 {
        let dealt = twin(engine, Seat(0), dice).unwrap();
        assert_eq!(kinds(&dealt), kinds(&engine.state()));
        let moved = dealt.seen_by(None).pieces(blue).map(|id| dealt.pieces[id]).filter(|piece| piece.moved);
        assert!(
            moved.into_iter().all(|piece| dealt.schema.kind(piece.kind).rank.is_some()),
            "what has moved is no bomb or flag"
        );
    }
}
