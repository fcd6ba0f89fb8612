//! The steps that win the game at once, such as that of a certain kind onto the rival's headquarters.

use super::fights::Fights;
use super::gaits::{Gaits, Kinds};
use super::stage;
use crate::base::Result;
use crate::board::Cell;
use crate::engine::Simulator;
use crate::state::{Arg, KindId, Move, PieceId, Seat};

pub struct Objective {
    pub seat: Seat,
    pub entry: Cell,
    pub cell: Cell,
    pub kinds: Kinds,
    /// The sort of move that makes a step.
    rule: usize,
}

impl Objective {
    /// Whether this very piece would win so. Its past may stand in the way, which its kind does not tell.
    pub fn is_won_by(&self, game: &Simulator, piece: PieceId) -> Result<bool> {
        stage::experiment(game, || {
            stage::stand(game, piece, &[self.entry, self.cell])?;
            let step = Move::new(self.rule).with(Arg::Cell(self.entry)).with(Arg::Cell(self.cell));
            if !game.is_legal(&step)? {
                return Ok(false);
            }
            game.play(&step)?;
            Ok(stage::has_won(&game.state(), self.seat))
        })
    }
}

/// Tries a step onto every cell, with every kind of every seat.
pub fn discover(game: &Simulator, gaits: &Gaits, fights: &Fights) -> Result<Vec<Objective>> {
    let mut objectives = Vec::new();
    let seats = game.state().order.in_play();
    for seat in seats.iter() {
        objectives.extend(stage::experiment(game, || {
            game.skip_to(seat)?;
            of_the_mover(game, gaits, fights)
        })?);
    }
    Ok(objectives)
}

fn of_the_mover(game: &Simulator, gaits: &Gaits, fights: &Fights) -> Result<Vec<Objective>> {
    let seat = game.state().turn().mover;
    let is_step = |action: &Move| {
        let is_onto_empty = |(_, to)| game.state().pieces.at(to).is_none();
        action.args().len() == 2 && action.ends().is_some_and(is_onto_empty)
    };
    let runner = stage::mobile_pieces(game, seat).first().copied();
    let Some((step, runner)) = stage::find_move(game, is_step)?.zip(runner) else { return Ok(Vec::new()) };
    let try_out = |kinds: Kinds, entry, cell| -> Result<Objective> {
        let mut objective = Objective { seat, entry, cell, kinds: 0, rule: step.rule.into() };
        for kind in (0..Kinds::BITS as KindId).filter(|kind| kinds >> kind & 1 != 0) {
            let wins = game.trying(|| {
                stage::recast(game, runner, kind);
                objective.is_won_by(game, runner)
            })?;
            objective.kinds |= Kinds::from(wins) << kind;
        }
        Ok(objective)
    };
    let mut objectives = Vec::new();
    for cell in game.schema().grid.cells().iter() {
        // Only on rare terrain is it likely to matter where a piece comes from.
        let is_rare = !fights.grounds.contains(&game.state().terrain(cell));
        for gait in &gaits.all {
            for &entry in gaits.approaches(gait.kinds, seat, cell) {
                let objective = try_out(gait.kinds, entry, cell)?;
                if objective.kinds != 0 {
                    add(&mut objectives, objective);
                } else if !is_rare {
                    break;
                }
            }
        }
    }
    Ok(objectives)
}

/// Kinds that win by the same step share one objective.
fn add(objectives: &mut Vec<Objective>, new: Objective) {
    match objectives.iter_mut().find(|known| (known.entry, known.cell) == (new.entry, new.cell)) {
        Some(known) => known.kinds |= new.kinds,
        None => objectives.push(new),
    }
}
