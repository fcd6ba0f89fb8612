//! A whole search: a look for a win, simulations shared among the best few moves, and a look for a rival's win.

use super::beliefs::Beliefs;
use super::candidates::{self, Found, Occasion, Promising, is_special};
use super::contest::{Choice, Contest};
use super::evaluation::Evaluator;
use super::focus::Focus;
use super::simulation::Explorer;
use super::solver::{Solver, Wins};
use super::tree::Tree;
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, Move, mix};

/// Without hints, the root glances at this many moves of each sort, and more with a larger budget.
const LEAST_WITHOUT_HINTS: usize = 160;
/// With hints, it glances at this many more of each ordinary sort, and of each special move.
const LEAST_BESIDE_HINTS: usize = 2;
const LEAST_SPECIALS: usize = 12;
/// In place of all those, for a hasty search.
const WITHOUT_HINTS_IN_HASTE: usize = 30;
const OF_ONE_SPECIAL_IN_HASTE: usize = 3;
/// With playouts, one simulation in this many is spent beforehand, on finding out which moves should contend.
const SURVEY_SHARE: usize = 4;
const MOST_SURVEYS: usize = 1000;

/// The simulator's position must be the view of the seat to move.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub simulator: &'a Simulator<'a>,
    pub beliefs: &'a Beliefs,
    pub evaluator: &'a Evaluator,
    pub simulations: usize,
    /// Whether it looks only at the promising moves, and at a few that are nearest to the action.
    pub is_hasty: bool,
}

impl Search<'_> {
    pub fn run(&self, dice: &mut Generator) -> Result<Option<Choice>> {
        let Self { simulator, beliefs, simulations, is_hasty, .. } = *self;
        let listed = candidates::promising(simulator, Occasion::Real, dice)?;
        let promising = candidates::legal_among(simulator, &listed, usize::MAX)?;
        let focus = candidates::focus_on(&listed, dice);
        let solver = Solver { simulator, beliefs, simulations, is_hasty };
        let promising_moves: Vec<Move> = promising.iter().map(|hint| hint.action.clone()).collect();
        let mut lucky = match solver.wins(&promising_moves, &focus, dice)? {
            Wins::Sure(action) => return Ok(Some(Choice::outright(action, Some(1.0)))),
            Wins::Possible(moves) => moves,
        };
        let mut unlisted = if is_hasty {
            self.unlisted_in_haste(!promising.is_empty(), &focus, dice)?
        } else {
            self.unlisted(!promising.is_empty(), &focus, dice)?
        };
        lucky.retain(|action| !unlisted.moves.contains(action));
        unlisted.moves.extend(lucky);
        let Some(choice) = self.choose_among(&promising, unlisted, dice)? else {
            return Ok(simulator.random_move(dice)?.map(|action| Choice::outright(action, None)));
        };
        let savers = if choice.next_best.is_some() { solver.savers(&choice.best.action, dice)? } else { Vec::new() };
        if savers.is_empty() {
            return Ok(Some(choice));
        }
        self.choose_among(&[], Found::some(savers), dice)
    }

    /// Moves of one special, which is chosen by lot, and ordinary ones only if no promising move is legal.
    fn unlisted_in_haste(&self, has_hints: bool, focus: &Focus, dice: &mut Generator) -> Result<Found> {
        let mut specials = self.simulator.playable_rules()?;
        specials.retain(|rule| is_special(self.simulator, *rule));
        dice.shuffle(&mut specials);
        let allowance = |rule| match (is_special(self.simulator, rule), has_hints) {
            (true, _) if specials.first() == Some(&rule) => OF_ONE_SPECIAL_IN_HASTE,
            (false, false) => WITHOUT_HINTS_IN_HASTE,
            _ => 0,
        };
        Found::of_each(self.simulator, focus, allowance, dice)
    }

    fn unlisted(&self, has_hints: bool, focus: &Focus, dice: &mut Generator) -> Result<Found> {
        let allowance = |rule| match (is_special(self.simulator, rule), has_hints) {
            (true, _) => LEAST_SPECIALS + self.simulations / 8,
            (false, true) => LEAST_BESIDE_HINTS + self.simulations / 32,
            (false, false) => LEAST_WITHOUT_HINTS + self.simulations / 4,
        };
        Found::of_each(self.simulator, focus, allowance, dice)
    }

    fn choose_among(&self, promising: &[Promising], unlisted: Found, dice: &mut Generator) -> Result<Option<Choice>> {
        let Self { simulator, beliefs, evaluator, simulations, .. } = *self;
        let exchange_rate = beliefs.in_deal(simulator, dice, |_| evaluator.exchange_rate(simulator))?;
        let mut explorer = Explorer::new(simulator, evaluator, exchange_rate);
        let can_all_contend = promising.len() + unlisted.moves.len() <= Contest::places(simulations);
        let is_survey_useful = evaluator.wants_playouts() && !can_all_contend;
        let surveys = if is_survey_useful { (simulations / SURVEY_SHARE).min(MOST_SURVEYS) } else { 0 };
        for _ in 0..surveys {
            simulator.check_cancelled()?;
            beliefs.in_deal(simulator, dice, |dice| explorer.play_out(dice))?;
        }
        let simulations = simulations - surveys;
        explorer.add_promising(Tree::ROOT, promising);
        beliefs.in_deal(simulator, dice, |dice| explorer.add_unlisted(Tree::ROOT, unlisted, dice))?;
        explorer.recall_playouts(Tree::ROOT);
        let deals = dice.number();
        let whim = evaluator.whim(exchange_rate);
        let mut contest = Contest::new(&mut explorer, promising.len(), simulations, whim, Generator::new(deals));
        let mut done = 0;
        while done < simulations
            && let Some(due) = contest.next_round(&explorer, done as f32 / simulations as f32)
        {
            for edge in due.into_iter().take(simulations - done) {
                simulator.check_cancelled()?;
                let mut dice = Generator::new(mix(&[deals, contest.count_simulation(edge)]));
                beliefs.in_deal(simulator, &mut dice, |dice| explorer.simulate(edge, dice))?;
                done += 1;
            }
            explorer.recall_playouts(Tree::ROOT);
        }
        Ok(contest.result(&explorer, done < simulations))
    }
}
