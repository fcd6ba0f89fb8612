//! The list of games, each with a picture of it being played.

use std::path::Path;

use serde_json::json;

use crate::base::{Cancel, Result};
use crate::engine::Engine;
use crate::front::protocol::success;
use crate::picture::{Picture, svg};
use crate::state::Generator;
use crate::table::catalogue::{self, Catalogue};
use crate::variant::{Recipe, Shelf};

const SEED: u64 = 1;
/// A picture is of the position after about a turn for each so many cells, within these bounds.
const CELLS_FOR_A_TURN: usize = 4;
const FEWEST_TURNS: usize = 4;
const MOST_TURNS: usize = 40;
const MOST_MOVES: usize = 600;

pub fn catalogue() -> String {
    success(Catalogue::read(&Cancel::default()))
}

/// This is quicker than the whole catalogue, for which each script is run.
pub fn variants() -> String {
    success(json!({ "variants": catalogue::shelf(Shelf::Variants, &Cancel::default()) }))
}

/// Many games begin with an empty board, so some random moves are played first.
pub fn thumbnail(variant: &str) -> Result<String> {
    let engine = Engine::load(&Recipe::named(variant), Path::new(""), &Cancel::default())?;
    engine.stop_printing();
    engine.start(SEED)?;
    let first = engine.schema().all_seats().iter().next();
    let turns = (engine.schema().grid.cells().len() / CELLS_FOR_A_TURN).clamp(FEWEST_TURNS, MOST_TURNS);
    let mut dice = Generator::new(SEED);
    for _ in 0..MOST_MOVES {
        let is_far_enough = engine.state().turn().number as usize > turns;
        let Some(action) = engine.sampler().random_move(&mut dice)?.filter(|_| !is_far_enough) else { break };
        engine.play(&action)?;
        if engine.is_over() {
            break;
        }
    }
    Ok(success(json!({ "svg": svg::thumbnail(&Picture::new(&engine, first)?) })))
}
