//! The list of moves, refusals, undo and seeds agree with each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{each_game, play_some, stacked, start, varied_move};
use houserules::internals::engine::Engine;
use houserules::internals::rules::ArgSort;
use houserules::internals::state::{Arg, Generator, Move, Seat, SeatSet, Word};
use houserules::internals::variant::Recipe;

const MOVES: usize = 300;
const MOVES_PER_LISTING: usize = 15;
/// Of a longer list only a sample is played.
const MOST_PLAYED: usize = 600;

/// A legal move with one argument changed, or some other move with arguments of the right types.
fn near_miss(engine: &Engine, legal: &Move, dice: &mut Generator) -> Move {
    let schema = engine.schema();
    let rules = engine.rules();
    let index = if dice.below(3) == 0 { dice.index(rules.moves.len()) } else { legal.rule.into() };
    let mut action = Move::new(index);
    let changed = dice.index(rules.moves[index].args.len());
    for (position, arg) in rules.moves[index].args.iter().enumerate() {
        let any_cell = schema.grid.cells().nth(dice.index(schema.grid.cells().len()));
        action.push(match &arg.spec.sort {
            _ if index == usize::from(legal.rule) && position != changed => legal.args()[position],
            ArgSort::Cell(_) | ArgSort::Column => Arg::Cell(any_cell.unwrap()),
            ArgSort::Seat { .. } => Arg::Seat(Seat(dice.index(schema.seats.len()) as u8)),
            ArgSort::Number(low, _) => Arg::Number(low - 1 + dice.below(9) as i32),
            ArgSort::Direction => Arg::Word(Word(dice.below(8) as u32)),
            ArgSort::Item(piles) => {
                let items = &schema.piles[piles[0]].holds;
                Arg::Word(items.get(dice.index(items.len())).copied().unwrap_or(Word(0)))
            }
            _ if schema.kinds.is_empty() => Arg::Word(Word(0)),
            _ => Arg::Word(schema.kinds[dice.index(schema.kinds.len())].word),
        });
    }
    if rules.moves[index].path.is_some() {
        let first = schema.grid.cells().nth(dice.index(schema.grid.cells().len())).unwrap();
        let near: Vec<_> = schema.grid.around(first, 1).collect();
        action.set_path([first].into_iter().chain((0..dice.index(4)).map(|_| near[dice.index(near.len())])).collect());
    }
    action
}

fn check_listing(engine: &Engine, dice: &mut Generator) {
    let before = engine.state().clone();
    let listed = engine.moves().legal().unwrap();
    let distinct: FxHashSet<Move> = listed.iter().cloned().collect();
    assert_eq!(distinct.len(), listed.len(), "each move is listed once");
    for action in listed.iter().step_by(listed.len().div_ceil(MOST_PLAYED)) {
        let spelt = engine.reader().spell(action);
        assert_eq!(engine.reader().read_move(&spelt).unwrap(), *action, "{spelt}");
        assert_eq!(engine.moves().refusal(action).unwrap(), None, "{spelt}");
        engine.trying(|| engine.play_aloud(action)).unwrap_or_else(|error| panic!("{spelt}: {error}"));
        assert!(*engine.state() == before, "undoing {spelt} restores the position");
    }
    for _ in 0..40 {
        let action = near_miss(engine, &listed[dice.index(listed.len())], dice);
        let is_refused = engine.moves().refusal(&action).unwrap().is_some_and(|reason| !reason.is_empty());
        let spelt = engine.reader().spell(&action);
        assert!(is_refused != distinct.contains(&action) || !engine.rules().rule(&action).listed, "{spelt}");
        assert!(distinct.contains(&engine.sampler().random_move(dice).unwrap().unwrap()));
    }
}

#[test]
fn listed_moves_parse_and_play_and_others_are_refused() {
    each_game(|recipe| {
        let mut game = start(recipe, 1);
        let dice = &mut Generator::new(2);
        for _ in 0..MOVES / MOVES_PER_LISTING {
            if game.engine().is_over() {
                game = start(recipe, dice.number());
            }
            check_listing(game.engine(), dice);
            play_some(&mut game, MOVES_PER_LISTING, dice);
        }
    });
}

#[test]
fn undo_restores_every_position_and_redo_brings_it_back() {
    each_game(|recipe| {
        let mut game = start(recipe, 3);
        let dice = &mut Generator::new(4);
        let mut positions = Vec::new();
        while let Some(action) = varied_move(game.engine(), dice).filter(|_| game.len() < MOVES) {
            positions.push(game.engine().state().clone());
            game.play(&[action]).unwrap();
        }
        let end = game.engine().state().clone();
        for (len, position) in positions.iter().enumerate().rev() {
            game.rewind_to(len);
            assert!(*game.engine().state() == *position, "after {len} moves");
        }
        for _ in &positions {
            game.redo(SeatSet::NONE).unwrap();
        }
        assert!(*game.engine().state() == end);
    });
}

#[test]
fn a_seed_replays_identically() {
    each_game(|recipe| {
        let played = || {
            let mut game = start(recipe, 5);
            play_some(&mut game, MOVES, &mut Generator::new(6));
            let view = game.engine().view(None);
            (
                game.log(None, None),
                view.vars().map(|(name, value)| (name, view.state.vars.export(value))).collect::<Vec<_>>(),
            )
        };
        assert_eq!(played(), played());
    });
}

#[test]
fn random_moves_are_uniform_over_whole_moves() {
    // These take each way of sampling: one rule, pieces that go unevenly far, several rules, links, and a journey
    // that is the only open rule.
    for (variant, opening) in [
        ("breakthrough", 9),
        ("draughts", 1),
        ("stratego-classic", 100),
        ("stratego-cards", 90),
        ("stratego-conquest", 90),
    ] {
        let mut game = start(&Recipe::named(variant), 7);
        let dice = &mut Generator::new(8);
        play_some(&mut game, opening, dice);
        while game.engine().state().turn().is_asking() {
            play_some(&mut game, 1, dice);
        }
        let moves = game.engine().moves().legal().unwrap().len();
        let mut counts = FxHashMap::<Move, f64>::default();
        for _ in 0..400 * moves {
            *counts.entry(game.engine().sampler().random_move(dice).unwrap().unwrap()).or_default() += 1.0
        }
        assert!(moves > 4 && counts.len() == moves, "{variant}: {} of {moves}", counts.len());
        assert!(counts.values().all(|count| (count - 400.0).abs() < 90.0), "{variant}: {:?}", counts.values());
    }
}

/// Listing uses the open cells that the position keeps, and judging one move does not.
#[test]
fn the_kept_open_cells_stay_right_through_play_and_going_back() {
    for seed in 0..8 {
        let game = start(&stacked("strategio-small", "teleport turncoat bulldozer alliance"), seed);
        let engine = game.engine();
        let mut dice = Generator::new(seed);
        let circle = engine.rules().moves.iter().position(|rule| rule.name == "circle").unwrap();
        let destroy = engine.rules().moves.iter().position(|rule| rule.name == "destroy").unwrap();
        let compare = || {
            let listed = engine.moves().legal().unwrap();
            for (rule, cell) in engine.schema().grid.cells().iter().flat_map(|cell| [(circle, cell), (destroy, cell)]) {
                let mut action = Move::new(rule);
                action.push(Arg::Cell(cell));
                assert_eq!(listed.contains(&action), engine.moves().is_legal(&action).unwrap(), "seed {seed}");
            }
        };
        let mut play = || engine.sampler().random_move(&mut dice).unwrap().map(|action| engine.play(&action).unwrap());
        while play().is_some() {
            compare();
            engine.trying(|| (0..3).for_each(|_| _ = play()));
        }
    }
}
