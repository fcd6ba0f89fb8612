//! Scores positions by a model. It keeps each seat's sum of weights, and corrects that for each cell that changes.

use std::sync::Arc;

use super::features::Features;
use super::mirror::{Change, Mirror};
use super::standing::Standing;
use super::weight::{self, Visit, Weight};
use crate::base::Result;
use crate::bots::model::model::Model;
use crate::engine::Simulator;
use crate::state::{KindId, MOST_SEATS, Schema, Seat};

/// The board as one seat sees it.
#[derive(Clone)]
struct Tally {
    /// Of the features that follow the board.
    sum: Weight,
    /// For each window.
    fillings: Vec<u16>,
    /// For each stretch on which a line could be made.
    line_states: Vec<u32>,
    /// How many of those one move could finish.
    lines_at_hand: u32,
}

pub struct Evaluator {
    pub model: Arc<Model>,
    pub mirror: Mirror,
    tallies: Vec<Tally>,
}

impl Evaluator {
    pub fn new(model: Arc<Model>, schema: &Schema) -> Self {
        let features = &model.shape.positions;
        let empty = Tally {
            sum: Weight::default(),
            lines_at_hand: 0,
            fillings: vec![0; features.windows.all.len()],
            line_states: vec![0; features.lines.as_ref().map_or(0, |lines| lines.count())],
        };
        Self { mirror: Mirror::new(schema.grid.area()), tallies: vec![empty; schema.seats.len()], model }
    }

    /// Catches up with the simulator's position.
    pub fn follow(&mut self, simulator: &Simulator) {
        self.mirror.follow(simulator);
        let schema = simulator.schema();
        let features = &self.model.shape.positions;
        let weights = self.model.value_weights();
        simulator.charge(5 * self.mirror.changes.len() * self.tallies.len());
        for change in &self.mirror.changes {
            let has_new_occupant = change.before.occupant != change.after.occupant;
            for (site, sign) in [(change.before, -1.0), (change.after, 1.0)].into_iter().filter(|_| has_new_occupant) {
                features.pieces.each_fixed(schema, change.cell, site.occupant, |seat, feature| {
                    weight::add(&mut self.tallies[seat.index()].sum, &weights[feature], sign);
                });
            }
            for (seat, tally) in (0..).map(Seat).zip(&mut self.tallies) {
                tally.refill_windows(features, weights, schema, seat, change);
                tally.recount_lines(features, weights, seat, change);
            }
        }
    }

    pub fn standing(&mut self, simulator: &Simulator) -> Result<Standing> {
        self.follow(simulator);
        let features = &self.model.shape.positions;
        let weights = self.model.value_weights();
        let mut sums = [Weight::default(); MOST_SEATS];
        self.each_passing(simulator, &mut |seat: Seat, feature: usize, amount| {
            weight::add(&mut sums[seat.index()], &weights[feature], amount);
        })?;
        let state = simulator.state();
        let mut standing = Standing::even(&state);
        for seat in standing.playing.iter() {
            let sum = &mut sums[seat.index()];
            weight::add(sum, &self.tallies[seat.index()].sum, 1.0);
            standing.scores[seat.index()] = weight::dot(sum, &features.facets(&state, seat));
        }
        Ok(standing)
    }

    /// The features that are worked out anew for each position.
    #[inline]
    fn each_passing(&self, simulator: &Simulator, visit: &mut impl Visit) -> Result<()> {
        let features = &self.model.shape.positions;
        if let (Some(zugzwang), Some(lines)) = (&features.zugzwang, &features.lines) {
            simulator.charge(lines.count() / 16);
            let states = [Seat(0), Seat(1)].map(|seat| self.line_states(seat));
            zugzwang.each(&simulator.state(), &self.mirror, lines, states, visit);
        }
        features.each_passing(simulator, visit)
    }

    /// Every feature of the position, for learning.
    pub fn each_feature(&mut self, simulator: &Simulator, visit: &mut impl Visit) -> Result<()> {
        self.follow(simulator);
        let features = &self.model.shape.positions;
        self.each_passing(simulator, visit)?;
        let state = simulator.state();
        for cell in state.pieces.occupied().iter() {
            features
                .pieces
                .each_fixed(&state.schema, cell, self.mirror.occupant(cell), |seat, feature| visit(seat, feature, 1.0));
        }
        for (seat, tally) in (0..).map(Seat).zip(&self.tallies) {
            simulator.charge((tally.fillings.len() + tally.line_states.len()) / 16);
            for (window, &filling) in
                features.windows.all.iter().zip(&tally.fillings).filter(|(_, filling)| **filling != 0)
            {
                window.each_feature(filling, |feature| visit(seat, feature, 1.0));
            }
            let Some(lines) = &features.lines else { continue };
            for &state in tally.line_states.iter().filter(|&&state| state != 0 && lines.is_open(state)) {
                visit(seat, lines.feature(state), 1.0);
            }
        }
        Ok(())
    }

    /// For each stretch on which a seat could make a line.
    pub fn line_states(&self, seat: Seat) -> &[u32] {
        &self.tallies[seat.index()].line_states
    }

    /// Whether a rival of the mover's could finish a line with one move, and the mover cannot.
    pub fn is_line_threatened(&mut self, simulator: &Simulator) -> bool {
        if self.model.shape.positions.lines.is_none() {
            return false;
        }
        self.follow(simulator);
        let state = simulator.state();
        let mover = state.turn().mover;
        let has_one_at_hand = |seat: Seat| self.tallies[seat.index()].lines_at_hand > 0;
        !has_one_at_hand(mover) && state.order.in_play().minus(state.teams().of(mover)).iter().any(has_one_at_hand)
    }

    /// Roughly what a piece of a kind adds to its owner's score.
    #[inline]
    pub fn worth(&self, kind: KindId) -> f32 {
        self.model.value_weights()[self.model.shape.positions.pieces.material(kind)][0]
    }
}

impl Tally {
    #[inline(always)]
    fn refill_windows(
        &mut self,
        features: &Features,
        weights: &[Weight],
        schema: &Schema,
        seat: Seat,
        change: &Change,
    ) {
        let windows = &features.windows;
        let [before, after] =
            [change.before, change.after].map(|site| windows.alphabet.letter(seat, site.occupant) as u16);
        if before == after {
            return;
        }
        let mut difference = Weight::default();
        for membership in windows.through(features.pieces.bearings.as_seen_by(seat, &schema.grid, change.cell)) {
            let window = windows.all[membership.window as usize];
            let filling = &mut self.fillings[membership.window as usize];
            let mut local = Weight::default();
            window.each_feature(*filling, |feature| weight::add(&mut local, &weights[feature], -1.0));
            *filling = *filling - before * membership.place_value + after * membership.place_value;
            window.each_feature(*filling, |feature| weight::add(&mut local, &weights[feature], 1.0));
            weight::add(&mut difference, &local, 1.0);
        }
        weight::add(&mut self.sum, &difference, 1.0);
    }

    #[inline(always)]
    fn recount_lines(&mut self, features: &Features, weights: &[Weight], seat: Seat, change: &Change) {
        let Some(lines) = &features.lines else { return };
        let [before, after] = [change.before, change.after].map(|site| lines.share(seat, site));
        if before == after {
            return;
        }
        let mut gained = Weight::default();
        let mut lost = Weight::default();
        for &stretch in lines.through(change.cell) {
            let state = &mut self.line_states[stretch as usize];
            weight::add(&mut lost, &weights[lines.feature(*state)], 1.0);
            self.lines_at_hand -= u32::from(lines.is_at_hand(*state));
            *state = *state - before + after;
            self.lines_at_hand += u32::from(lines.is_at_hand(*state));
            weight::add(&mut gained, &weights[lines.feature(*state)], 1.0);
        }
        weight::add(&mut gained, &lost, -1.0);
        weight::add(&mut self.sum, &gained, 1.0);
    }
}
