//! `perft` and `bench`.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::base::{Cancel, Result};
use crate::engine::Engine;
use crate::state::Generator;
use crate::variant::Recipe;

pub const DEEPEST_PERFT: u32 = 200;
/// A longer game is given up, so that its journal stays small.
const LONGEST_GAME: u64 = 50_000;
const MOVES_PER_LOOK: u64 = 64;

/// An engine whose scripts print nothing.
pub fn load(recipe: &Recipe) -> Result<Engine> {
    Engine::load(recipe, Path::new(""), &Cancel::default()).inspect(Engine::stop_printing)
}

/// The number of move sequences of exactly that length.
pub fn perft(engine: &Engine, depth: u32) -> Result<u64> {
    if depth == 0 {
        return Ok(1);
    }
    engine.check_cancelled()?;
    let moves = engine.moves().legal()?;
    if depth == 1 {
        return Ok(moves.len() as u64);
    }
    let mut count = 0;
    for action in &moves {
        count += engine.trying(|| {
            engine.play(action)?;
            perft(engine, depth - 1)
        })?;
    }
    Ok(count)
}

#[derive(serde::Serialize)]
pub struct Bench {
    pub moves_per_second: f64,
    pub games: u64,
    pub moves: u64,
    pub seconds: f64,
}

/// Plays uniformly random games. The last is played out, unless that would take much longer than was asked.
pub fn bench(engine: &Engine, seed: u64, duration: Duration) -> Result<Bench> {
    let started = Instant::now();
    let mut dice = Generator::new(seed);
    let mut games = 0u64;
    let mut moves = 0u64;
    let mut elapsed = Duration::ZERO;
    while games == 0 || elapsed < duration {
        engine.start(dice.number())?;
        let end = moves + LONGEST_GAME;
        while moves < end && elapsed < duration + Duration::from_secs(1) && !engine.is_over() {
            moves += u64::from(engine.play_at_random(&mut dice)?.is_some());
            if moves.is_multiple_of(MOVES_PER_LOOK) {
                elapsed = started.elapsed();
            }
        }
        games += 1;
        if games.is_multiple_of(MOVES_PER_LOOK) {
            elapsed = started.elapsed();
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok(Bench { moves_per_second: (moves as f64 / seconds).round(), games, moves, seconds })
}
