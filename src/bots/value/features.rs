//! All the features of a game's positions. They follow from the declarations, whatever the game.

use super::holdings::Holdings;
use super::lines::Lines;
use super::pieces::{Pieces, is_left_to_hooks};
use super::weight::{FACETS, LOGITS_PER_LEAD, Visit, Weight};
use super::windows::Windows;
use super::zugzwang::Zugzwang;
use crate::base::Result;
use crate::bots::model::layout::Layout;
use crate::bots::model::survey::Survey;
use crate::engine::Simulator;
use crate::rules::Rules;
use crate::state::{MOST_SEATS, Schema, Seat, State};

/// Beyond this, a lead by the `evaluate` hooks grows only slowly.
const LARGE_LEAD: f32 = 2.0;

/// Where the hooks judge the board, they are taken to be mostly right, and leave this share of the doubt.
const DOUBT_BESIDE_HOOKS: f32 = 0.25;

pub struct Features {
    pub layout: Layout,
    /// The feature that every seat always has.
    bias: usize,
    /// The feature that is what the game's `evaluate` hooks say.
    pub advice: usize,
    pub pieces: Pieces,
    pub windows: Windows,
    pub lines: Option<Lines>,
    pub zugzwang: Option<Zugzwang>,
    holdings: Holdings,
    fewest_pieces: usize,
    most_pieces: usize,
}

impl Features {
    pub fn new(schema: &Schema, rules: &Rules, survey: &Survey) -> Self {
        let mut layout = Layout::new(FACETS);
        let advice = layout.add("evaluate", 1, 0.1);
        layout.expect(advice, LOGITS_PER_LEAD);
        let pieces = Pieces::new(schema, rules, survey, &mut layout);
        let windows = Windows::new(schema, &mut layout);
        let lines = Lines::new(schema, rules, &mut layout);
        let zugzwang = lines.as_ref().and_then(|_| Zugzwang::new(schema, &mut layout));
        if is_left_to_hooks(schema, rules) {
            layout.spreads[advice + 1..].iter_mut().for_each(|spread| *spread *= DOUBT_BESIDE_HOOKS);
        }
        Self {
            advice,
            bias: layout.add("bias", 1, 0.3),
            pieces,
            windows,
            lines,
            zugzwang,

            holdings: Holdings::new(schema, rules, &mut layout),
            fewest_pieces: survey.fewest_pieces,
            most_pieces: survey.most_pieces,
            layout,
        }
    }

    /// How much each facet of a weight counts for a seat now.
    #[inline]
    pub fn facets(&self, state: &State, seat: Seat) -> Weight {
        let range = (self.most_pieces - self.fewest_pieces).max(1) as f32;
        let fullness = (state.pieces.occupied().len().saturating_sub(self.fewest_pieces) as f32 / range).min(1.0);
        let to_move = if seat == state.turn().mover { 0.5 } else { -0.5 };
        let side = if seat.index().is_multiple_of(2) { 0.5 } else { -0.5 };
        [1.0, 2.0 * fullness - 1.0, to_move, side]
    }

    /// The features that are worked out anew for each position. The others follow the changes to the board.
    #[inline]
    pub fn each_passing(&self, simulator: &Simulator, visit: &mut impl Visit) -> Result<()> {
        if !simulator.rules().hooks.evaluate.is_empty() {
            self.visit_advice(simulator, visit)?;
        }
        let state = simulator.state();
        for seat in state.order.in_play().iter() {
            visit(seat, self.bias, 1.0);
        }
        self.pieces.each_passing(simulator, &state, visit);
        self.holdings.each(simulator, &state, visit);
        Ok(())
    }

    fn visit_advice(&self, simulator: &Simulator, visit: &mut impl Visit) -> Result<()> {
        let playing = simulator.state().order.in_play();
        let mut worths = [0.0; MOST_SEATS];
        for seat in playing.iter() {
            worths[seat.index()] = simulator.evaluate(seat)?.clamp(-1e9, 1e9);
        }
        let usual = if playing.len() > 1 { worths.iter().sum::<f64>() / playing.len() as f64 } else { 0.0 };
        for seat in playing.iter() {
            let lead = (worths[seat.index()] - usual) as f32;
            let excess = lead.abs() - LARGE_LEAD;
            let tamed = if excess > 0.0 { lead.signum() * (LARGE_LEAD + libm::log1pf(excess) / 2.0) } else { lead };
            visit(seat, self.advice, tamed);
        }
        Ok(())
    }
}
