//! One decision: a look for a win, the search that the model names, and a look for a rival's win.

use super::alpha_beta::deepening;
use super::candidates::{self, Found, Occasion, is_special};
use super::choice::{Brief, Choice, RootMoves};
use super::focus::Focus;
use super::policy::shortlist::Lister;
use super::secrets::beliefs::Beliefs;
use super::solver::{Solver, Wins};
use super::value::evaluator::Evaluator;
use super::{armies, information_sets, rave};
use crate::base::Result;
use crate::state::{Generator, Move};
use crate::variant::Method;

/// Without hints, the root glances at this many moves of each sort, and more with a larger budget.
const LEAST_WITHOUT_HINTS: usize = 160;
/// With hints, it glances at this many more of each ordinary sort, and of each special move.
const LEAST_BESIDE_HINTS: usize = 2;
const LEAST_SPECIALS: usize = 2;
/// Where the policy lists the ordinary moves, the root has all of them, or this many and more with a larger budget.
const MOST_WHOLE: usize = 256;
const LEAST_BY_POLICY: usize = 40;
const SPECIALS_BY_POLICY: usize = 4;
/// An army has all its moves of a sort tried, unless they are some times as many as this.
const OF_A_SORT_IN_ARMIES: usize = 60;

/// `None` if the mover has no legal move.
pub fn decide(brief: Brief, dice: &mut Generator) -> Result<Option<Choice>> {
    let simulator = brief.workers.simulator;

    let listed = candidates::promising(simulator, Occasion::Real, dice)?;
    let focus = candidates::focus_on(&listed, dice);
    let promising = candidates::legal_among(simulator, &listed, usize::MAX)?;
    let mut root = RootMoves { unlisted: unlisted(brief, !promising.is_empty(), &focus, dice)?, promising };
    root.unlisted.moves.retain(|action| root.promising.iter().all(|hint| hint.action != *action));

    // Two moves deep, alpha-beta sees all that the solver would.
    let is_narrow = !root.unlisted.has_left_some_out && root.moves().count() <= deepening::MOST_IF_NARROW;
    if brief.model.method == Method::AlphaBeta && is_narrow && !simulator.rules().has_secrets {
        return deepening::choose(brief, &root, 2, dice);
    }

    let beliefs = &Beliefs::new(simulator)?;
    let solver = Solver { simulator, beliefs, units: brief.budget.units() };
    let promising: Vec<Move> = root.promising.iter().map(|hint| hint.action.clone()).collect();
    match solver.wins(&promising, &focus, dice)? {
        Wins::Sure(action) => return Ok(Some(Choice::outright(action, Some(1.0)))),
        Wins::Possible(mut lucky) => {
            lucky.retain(|action| root.moves().all(|known| known != action));
            root.unlisted.moves.extend(lucky);
        }
    }
    let Some(choice) = search(brief, beliefs, &root, dice)? else {
        return Ok(simulator.random_move(dice)?.map(|action| Choice::outright(action, None)));
    };
    let has_choice = root.moves().nth(1).is_some();
    let savers = if has_choice { solver.savers(&choice.best.action, dice)? } else { Vec::new() };
    if savers.is_empty() {
        return Ok(Some(choice));
    }
    search(brief, beliefs, &RootMoves { promising: Vec::new(), unlisted: Found::some(savers) }, dice)
}

/// The rating of one legal move, as if the mover had no other.
pub fn rate(brief: Brief, action: &Move, dice: &mut Generator) -> Result<Option<f32>> {
    let root = RootMoves { promising: Vec::new(), unlisted: Found::some(vec![action.clone()]) };
    let choice = match brief.model.method {
        Method::AlphaBeta => deepening::rate(brief, &root, dice)?,
        _ => search(brief, &Beliefs::new(brief.workers.simulator)?, &root, dice)?,
    };
    Ok(choice.and_then(|choice| choice.best.rating))
}

/// Lists grow with the budget by this measure. A unit of alpha-beta is less work than one of the other searches.
fn extra_moves(brief: Brief) -> usize {
    brief.budget.units() / if brief.model.method == Method::AlphaBeta { 64 } else { 8 }
}

fn search(brief: Brief, beliefs: &Beliefs, root: &RootMoves, dice: &mut Generator) -> Result<Option<Choice>> {
    match (brief.model.method, &brief.model.shape.survey.lore) {
        (Method::AlphaBeta, _) => deepening::choose(brief, root, 1, dice),
        (Method::Rave, _) => rave::search::choose(brief, root, dice),
        (Method::Skirmish, Some(lore)) => armies::decision::choose(brief, lore, beliefs, root, dice),
        (Method::Skirmish | Method::InformationSets(_), _) => information_sets::search::choose(brief, root, dice),
    }
}

/// The first moves besides those that the hints list.
fn unlisted(brief: Brief, has_hints: bool, focus: &Focus, dice: &mut Generator) -> Result<Found> {
    let simulator = brief.workers.simulator;
    let method = brief.model.method;
    let more = extra_moves(brief);
    let allowance = |rule| match method {
        _ if is_special(simulator, rule) => LEAST_SPECIALS + brief.budget.units().isqrt() + more,
        Method::AlphaBeta => 0,
        Method::Skirmish => OF_A_SORT_IN_ARMIES,
        Method::InformationSets(_) if has_hints => LEAST_BESIDE_HINTS + more / 4,
        Method::InformationSets(_) | Method::Rave => LEAST_WITHOUT_HINTS + 2 * more,
    };
    let mut found = Found::of_each(simulator, focus, allowance, dice)?;
    if method == Method::AlphaBeta {
        let mut evaluator = Evaluator::new(brief.model.clone(), simulator.schema());
        let mut lister = Lister::default();
        let mut list = lister.list(simulator, &mut evaluator, None, MOST_WHOLE)?;
        list.keep_best(if list.is_complete { MOST_WHOLE } else { LEAST_BY_POLICY + more });
        found.has_left_some_out = !list.is_complete || !found.moves.is_empty();
        list.moves.extend(lister.list_specials(simulator, &mut evaluator, None, SPECIALS_BY_POLICY)?);
        found.moves.retain(|action| list.moves.iter().all(|scored| scored.action != *action));
        found.moves.splice(..0, list.moves.into_iter().map(|scored| scored.action));
    }
    Ok(found)
}
