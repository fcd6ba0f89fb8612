//! Seeded random play that every bundled variant must pass. A new variant is covered as soon as its file exists.

mod changing;
mod clients;
mod commands;
mod exports;
mod geometry;
mod hosting;
mod memory;
mod playing_out;
mod playouts;
mod positions;
mod random_play;
mod saves;
mod secrecy;
mod stacking;
mod store;

use std::path::Path;

use houserules::internals::base::Cancel;
use houserules::internals::engine::Engine;
use houserules::internals::front::{Mode, Repl};
use houserules::internals::record::Game;
use houserules::internals::render::Screen;
use houserules::internals::state::{Generator, Move};
use houserules::internals::variant::{Library, Recipe, Shelf};

/// Runs `test` on each bundled variant, and prints its name, which shows if the test fails.
fn each_variant(mut test: impl FnMut(&Recipe)) {
    let names = Library::bundled_names(Shelf::Variants);
    assert!(names.len() >= 48);
    for recipe in names.iter().map(|name| Recipe::named(name)) {
        println!("{recipe}");
        test(&recipe);
    }
}

/// Variants, each with scripts on it. They use trials, paths, deferred moves, alliances, credits, cooldowns, answers,
/// large pieces, disguises, links, changes of seat and knowledge of cards.
const STACKS: [(&str, &str); 16] = [
    ("strategio-small", "copycat steal snake sniper virus alliance market events"),
    ("strategio-small", "simultaneous draft snake sniper landmine"),
    ("stratego-duel", "simultaneous auction steal sniper virus"),
    ("night-raid", "tests/scenarios/parts/later.lua tests/scenarios/parts/wary.lua snake alliance"),
    ("stratego-duel", "tests/scenarios/parts/wary.lua landmine turncoat cheap-nuke steal"),
    ("stratego-cards", "tests/scenarios/parts/wary.lua fog"),
    ("chess", "fog nuke turncoat"),
    ("go", "torus cheap-nuke landmine"),
    ("draughts", "torus teleport virus"),
    ("strategio-small", "veto shield fortress decoy portals teleport tests/scenarios/knowledge/dealings.lua"),
    ("strategio-endless", "fog fortress decoy"),
    ("stratego-duel", "pie veto fortress landmine"),
    ("connect-four", "pie fortress portals"),
    ("lasca", "fog teleport turncoat"),
    ("tests/scenarios/shapes/heap.lua", "tests/scenarios/parts/wary.lua pie"),
    ("tests/scenarios/shapes/heap.lua", "fog torus"),
];

/// As `each_variant`, and on those stacks too.
fn each_game(mut test: impl FnMut(&Recipe)) {
    each_variant(&mut test);
    for recipe in STACKS.map(|(variant, with)| stacked(variant, with)) {
        println!("{recipe}");
        test(&recipe);
    }
}

/// A variant with these scripts, parted by spaces, stacked on it.
fn stacked(variant: &str, with: &str) -> Recipe {
    let located = |name: &str| {
        if name.ends_with(".lua") { format!("{}/{name}", env!("CARGO_MANIFEST_DIR")) } else { name.into() }
    };
    Recipe { with: with.split(' ').map(located).collect(), ..Recipe::named(&located(variant)) }
}

fn start(recipe: &Recipe, seed: u64) -> Game {
    Game::start(recipe, Path::new(""), seed, &Cancel::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// A new game in a piped REPL, on a board that is small enough to be drawn many times.
fn start_repl(recipe: &Recipe, seed: u64, screen: Screen, folder: &Path) -> Repl {
    let mut repl = Repl::new(Mode::Piped, screen, folder);
    repl.run(&format!("play {} --seed {seed}", small(recipe))).unwrap();
    repl
}

/// The same game, with a smaller board if it has one of Strategio's large ones.
fn small(recipe: &Recipe) -> Recipe {
    let is_large = ["strategio", "strategio-basic", "strategio-endless"].contains(&recipe.variant.as_str());
    Recipe { set: is_large.then(|| "size=13x13".into()).into_iter().collect(), ..recipe.clone() }
}

/// All that a line gives, as text and as JSON, or its error.
fn answer(repl: &mut Repl, line: &str) -> String {
    match repl.run(line) {
        Ok(answer) => repl.as_text(&answer) + &repl.as_json(&answer),
        Err(error) => error.to_string(),
    }
}

/// A legal move. Every other one is of a sort that is chosen first, so that rare moves are played too.
fn varied_move(engine: &Engine, dice: &mut Generator) -> Option<Move> {
    let rules = engine.moves().playable_rules().unwrap();
    let rule = rules.get(dice.index(rules.len() * 2));
    rule.and_then(|&rule| engine.sampler().finish(Move::new(rule), 8, dice).unwrap())
        .or_else(|| engine.sampler().random_move(dice).unwrap())
}

/// Plays up to that many moves.
fn play_some(game: &mut Game, moves: usize, dice: &mut Generator) {
    for _ in 0..moves {
        let Some(action) = varied_move(game.engine(), dice) else { return };
        game.play(&[action]).unwrap_or_else(|error| panic!("{error}"));
    }
}
