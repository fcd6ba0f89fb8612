//! Whole random games, in which no script may fail or change a local, and no seat may be left with no move.

use super::varied_move;
use houserules::internals::base::Result;
use houserules::internals::engine::Engine;
use houserules::internals::state::{Generator, Move};

/// In its first turns a game that is played out gets every special move, and plays one whenever it can.
const LIVELY_TURNS: u32 = 40;
const LONGEST_GAME: usize = 20_000;

fn lively_move(engine: &Engine, number: usize, dice: &mut Generator) -> Result<Option<Move>> {
    let rules = engine.rules();
    if number.is_multiple_of(50) {
        for seat in engine.schema().all_seats().iter() {
            for (_, special) in rules.specials() {
                engine.grant(seat, special.word);
            }
        }
    }
    let playable = engine.moves().playable_rules()?;
    let special = playable.into_iter().rfind(|&rule| rules.moves[rule].special.is_some() && dice.below(3) == 0);
    let chosen = special.map_or(Ok(None), |rule| engine.sampler().finish(Move::new(rule), 8, dice))?;
    Ok(chosen.or_else(|| varied_move(engine, dice)))
}

/// Says whether the game has ended.
fn play(engine: &Engine, seed: u64, most_moves: usize) -> Result<bool> {
    let dice = &mut Generator::new(seed);
    engine.start(seed)?;
    for number in 0..most_moves {
        if engine.is_over() {
            return Ok(true);
        }
        let turn = engine.state().turn().number;
        if turn > LIVELY_TURNS {
            engine.silently(|| engine.play_at_random(dice))?;
            continue;
        }
        match lively_move(engine, number, dice)? {
            Some(action) if turn > 0 => drop(engine.play_aloud(&action)?),
            Some(action) => engine.play(&action)?,
            None => engine.end_stalemate()?,
        }
    }
    Ok(false)
}

/// Says whether the game has ended within so many moves.
pub fn play_for(engine: &Engine, seed: u64, most_moves: usize, name: &str) -> bool {
    let has_ended = play(engine, seed, most_moves).unwrap_or_else(|error| panic!("{name}, seed {seed}: {error}"));
    assert!(engine.locals().changed().unwrap().is_none(), "{name} changes a local");
    assert!(!engine.has_ended_in_stalemate(), "{name}, seed {seed}, jams");
    has_ended
}

/// Random play can go on for ever, so a game that is too long gives way to another.
pub fn play_out(engine: &Engine, seed: u64, name: &str) {
    assert!((seed..seed + 5).any(|seed| play_for(engine, seed, LONGEST_GAME, name)), "{name} does not end");
}
