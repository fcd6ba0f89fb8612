//! Moves as format 1 spelt them, with nothing to stand for an argument that was left out before another.

use crate::base::Result;
use crate::engine::Engine;
use crate::rules::notation::LEFT_OUT;
use crate::state::Move;

/// Reads a saved move. If it is refused as it stands, it is the legal move that was once spelt so, if there is one.
pub fn read(engine: &Engine, line: &str) -> Result<Move> {
    let read = engine.reader().read_move(line);
    let has_optional_args = engine.rules().moves.iter().flat_map(|rule| &rule.args).any(|arg| arg.spec.optional);
    if !has_optional_args {
        return read;
    }
    let is_refused = match &read {
        Ok(action) => !engine.moves().is_legal(action)?,
        Err(error) => error.is_refusal(),
    };
    if !is_refused {
        return read;
    }
    let was_spelt_so = |action: &Move| engine.reader().spell(action).replace(&format!(" {LEFT_OUT}"), "") == line;
    let legal = engine.moves().legal().unwrap_or_default();
    legal.into_iter().find(was_spelt_so).map_or(read, Ok)
}
