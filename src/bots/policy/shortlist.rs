//! Lists the mover's ordinary moves with their scores by the policy. Where they are very many it keeps only the
//! likeliest, choosing argument by argument, as a beam search does.

use std::cell::RefCell;

use super::features::Scene;
use super::groups::Groups;
use super::heat::Heat;
use super::threats::Threats;
use crate::base::Result;
use crate::board::Cell;
use crate::bots::candidates::is_special;
use crate::bots::value::evaluator::Evaluator;
use crate::engine::Simulator;
use crate::rules::Options;
use crate::state::{Arg, Generator, Move, State};

/// Of more cells than this, only those near the action are looked at, and a few others.
const MANY_CELLS: usize = 128;
const HOTTEST: usize = 10;
const MOST_PIECES: usize = 40;
const BY_LOT: usize = 4;
/// With more beginnings of one sort than this, or once anything has been left out, only the best `BEAM` go on.
const MANY_BEGINNINGS: usize = 20;
const BEAM: usize = 6;
/// Of any other argument's values, and of the paths from one beginning, no more than this many are looked at.
const MOST_VALUES: usize = 256;

pub struct Scored {
    /// Its arguments are admitted, but a check may still refuse it.
    pub action: Move,
    pub score: f32,
}

pub struct Shortlist {
    pub moves: Vec<Scored>,
    pub is_complete: bool,
}

impl Shortlist {
    /// Puts the best first, and keeps so many.
    pub fn keep_best(&mut self, most: usize) {
        self.moves.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.is_complete &= self.moves.len() <= most;
        self.moves.truncate(most);
    }

    /// Gives these moves the best scores, in their order.
    pub fn put_first(&mut self, moves: impl DoubleEndedIterator<Item = Move>) {
        let mut score = self.moves.iter().map(|scored| scored.score).fold(0.0, f32::max);
        for action in moves.rev() {
            score += 0.1;
            self.moves.retain(|scored| scored.action != action);
            self.moves.push(Scored { action, score });
        }
    }
}

/// Keeps its working space from one position to the next.
#[derive(Default)]
pub struct Lister {
    heat: Heat,
    threats: Option<Threats>,
    groups: RefCell<Groups>,
}

/// The listing of one position.
struct Listing<'a> {
    simulator: &'a Simulator<'a>,
    evaluator: &'a Evaluator,
    lister: &'a Lister,
    last: Option<Cell>,
    near: Option<Vec<Cell>>,
    is_complete: bool,
}

impl Lister {
    /// `last` is the last cell of the move before. The list has at most `most` moves, in no order.
    pub fn list(
        &mut self,
        simulator: &Simulator,
        evaluator: &mut Evaluator,
        last: Option<Cell>,
        most: usize,
    ) -> Result<Shortlist> {
        self.look(simulator, evaluator);
        let mut listing = Listing { simulator, evaluator, lister: self, last, near: None, is_complete: true };
        let mut moves = Vec::with_capacity(64);
        for rule in simulator.playable_rules()?.into_iter().filter(|&rule| !is_special(simulator, rule)) {
            if simulator.rules().moves[rule].is_journey {
                listing.add_journeys(rule, &mut moves);
            } else {
                listing.add_sort(rule, &mut moves)?;
            }
        }
        listing.keep_best(&mut moves, most);
        Ok(Shortlist { moves, is_complete: listing.is_complete })
    }

    /// The best few of each special move that the mover could play.
    pub fn list_specials(
        &mut self,
        simulator: &Simulator,
        evaluator: &mut Evaluator,
        last: Option<Cell>,
        of_each: usize,
    ) -> Result<Vec<Scored>> {
        let mut list = Vec::new();
        if simulator.rules().special_piles.is_empty() {
            return Ok(list);
        }
        self.look(simulator, evaluator);
        let mut listing = Listing { simulator, evaluator, lister: self, last, near: None, is_complete: true };
        for rule in simulator.playable_rules()?.into_iter().filter(|&rule| is_special(simulator, rule)) {
            let mut moves = Vec::new();
            listing.add_sort(rule, &mut moves)?;
            listing.keep_best(&mut moves, of_each);
            list.append(&mut moves);
        }
        Ok(list)
    }

    /// The features of each of some moves, for learning.
    pub fn features_of(
        &mut self,
        simulator: &Simulator,
        evaluator: &mut Evaluator,
        last: Option<Cell>,
        moves: &[&Move],
    ) -> Vec<Vec<usize>> {
        self.look(simulator, evaluator);
        let state = simulator.state();
        let scene = self.scene(simulator, &state, evaluator, last);
        let features_of = |action: &&Move| {
            let mut features = Vec::with_capacity(24);
            evaluator.model.shape.moves.each_of_move(&scene, action, &mut |feature| features.push(feature));
            features
        };
        simulator.charge(12 * moves.len());
        moves.iter().map(features_of).collect()
    }

    fn scene<'a>(
        &'a self,
        simulator: &'a Simulator,
        state: &'a State,
        evaluator: &'a Evaluator,
        last: Option<Cell>,
    ) -> Scene<'a> {
        let Self { heat, threats, groups } = self;
        Scene {
            state,
            rules: simulator.rules(),
            mirror: &evaluator.mirror,
            heat,
            threats: threats.as_ref(),
            groups,
            last,
        }
    }

    fn look(&mut self, simulator: &Simulator, evaluator: &mut Evaluator) {
        evaluator.follow(simulator);
        self.groups.get_mut().forget();
        self.threats = Threats::to_the_mover(simulator, evaluator.model.shape.survey.landmarks.first().copied());
        if let Some(lines) = &evaluator.model.shape.positions.lines {
            self.heat.measure(simulator, lines, &evaluator.mirror, |seat| evaluator.line_states(seat));
        }
    }
}

impl Listing<'_> {
    /// A piece's journeys share the score of its cell.
    fn add_journeys(&self, rule: usize, moves: &mut Vec<Scored>) {
        let model = &self.evaluator.model;
        let state = self.simulator.state();
        let scene = self.lister.scene(self.simulator, &state, self.evaluator, self.last);
        let score_of = |args: &[Arg], index: usize| {
            let mut score = 0.0;
            model.shape.moves.each_of_argument(&scene, rule, &args[..index], args[index], &mut |feature| {
                score += model.policy[feature]
            });
            score
        };
        let mut start = (Arg::Absent, 0.0);
        self.simulator.each_journey(rule, |action| {
            let args = action.args();
            if start.0 != args[0] {
                start = (args[0], model.policy[model.shape.moves.of_sort(rule)] + score_of(args, 0));
            }
            let score = start.1 + (1..args.len()).map(|index| score_of(args, index)).sum::<f32>();
            moves.push(Scored { action, score });
        });
        self.simulator.charge(3 * moves.len());
    }

    fn add_sort(&mut self, rule: usize, moves: &mut Vec<Scored>) -> Result<()> {
        let model = &self.evaluator.model;
        let declared = &self.simulator.rules().moves[rule];
        let mut beginnings =
            vec![Scored { action: Move::new(rule), score: model.policy[model.shape.moves.of_sort(rule)] }];
        for _ in &declared.args {
            if beginnings.len() > if self.is_complete { MANY_BEGINNINGS } else { BEAM } {
                self.keep_best(&mut beginnings, BEAM);
            }
            let mut longer = Vec::with_capacity(48);
            for beginning in &beginnings {
                self.add_next_argument(beginning, &mut longer)?;
            }
            beginnings = longer;
        }
        if declared.path.is_none() {
            moves.append(&mut beginnings);
            return Ok(());
        }
        for Scored { action, score } in beginnings {
            let (paths, has_all) = self.simulator.some_admitted(action, MOST_VALUES / 4)?;
            self.is_complete &= has_all;
            moves.extend(paths.into_iter().map(|action| Scored { action, score }));
        }
        Ok(())
    }

    fn add_next_argument(&mut self, beginning: &Scored, longer: &mut Vec<Scored>) -> Result<()> {
        let values = self.values_after(&beginning.action)?;
        self.simulator.charge(3 * values.len());
        let model = &self.evaluator.model;
        let state = self.simulator.state();
        let scene = self.lister.scene(self.simulator, &state, self.evaluator, self.last);
        let Scored { action, score } = beginning;
        for value in values {
            let mut score = *score;
            let mut add = |feature: usize| score += model.policy[feature];
            model.shape.moves.each_of_argument(&scene, action.rule.into(), action.args(), value, &mut add);
            longer.push(Scored { action: action.with(value), score });
        }
        Ok(())
    }

    /// The values of a move's next argument that are worth a look.
    fn values_after(&mut self, start: &Move) -> Result<Options> {
        let simulator = self.simulator;
        if simulator.may_take_many_cells(start, MANY_CELLS) {
            self.is_complete = false;
            let near = self.near.get_or_insert_with(|| {
                near_the_action(simulator, &self.lister.heat, self.last, self.evaluator.mirror.key)
            });
            return Ok(simulator.admitted_among(start, near));
        }
        let (mut values, _) = simulator.next_values(start)?;
        if values.len() > MOST_VALUES {
            Generator::new(self.evaluator.mirror.key).shuffle(&mut values);
            values.truncate(MOST_VALUES);
            self.is_complete = false;
        }
        Ok(values)
    }

    fn keep_best(&mut self, moves: &mut Vec<Scored>, most: usize) {
        if moves.len() > most {
            moves.select_nth_unstable_by(most, |a, b| b.score.total_cmp(&a.score));
            moves.truncate(most);
            self.is_complete = false;
        }
    }
}

/// The hottest cells or, with none, some that have pieces; the last move's; the neighbours of those; and a few by lot.
fn near_the_action(simulator: &Simulator, heat: &Heat, last: Option<Cell>, seed: u64) -> Vec<Cell> {
    let state = simulator.state();
    let grid = state.grid();
    let dice = &mut Generator::new(seed);
    let mut centres = heat.hottest(HOTTEST);
    if centres.is_empty() {
        centres.extend(state.pieces.occupied().iter().chain(grid.middle()));
        dice.shuffle(&mut centres);
        centres.truncate(MOST_PIECES);
    }
    let mut near = Vec::with_capacity(MANY_CELLS);
    for centre in centres.into_iter().chain(last) {
        near.push(centre);
        near.extend(grid.tiling().neighbours().iter().filter_map(|&step| grid.step(centre, step)));
    }
    let by_lot = (0..BY_LOT).map(|_| Cell(dice.index(grid.area()) as u32));
    near.extend(by_lot.filter(|&cell| grid.cells().contains(cell)));
    simulator.charge(near.len());
    near.sort_unstable();
    near.dedup();
    near
}
