//! A whole search. Each lane holds a contest of its own, in other deals, and their results are pooled.

use super::contest::{Contest, Outcome};
use super::judge::Judge;
use super::simulation::Explorer;
use super::tree::Tree;
use crate::base::Result;
use crate::bots::budget::{Allowance, Gauge};
use crate::bots::candidates::{Found, Promising};
use crate::bots::choice::{Brief, Choice, Rated, RootMoves};
use crate::bots::rewards;
use crate::bots::secrets::beliefs::Beliefs;
use crate::bots::value::weight::LOGITS_PER_LEAD;
use crate::engine::Simulator;
use crate::state::{Generator, Move, MoveParcel, mix};

/// With playouts, this share of the simulations is spent beforehand, on finding out which moves should contend.
const SURVEY_SHARE: f32 = 0.25;
const MOST_SURVEYS: usize = 1000;

/// What every lane is told.
struct Orders {
    /// Each with its score, and whether that is the game's own.
    promising: Vec<(MoveParcel, f32, bool)>,
    unlisted: Vec<MoveParcel>,
    has_left_some_out: bool,
    allowance: Allowance,
    /// About how many simulations that is.
    simulations: usize,
    whim: f32,
    /// For all that the lanes should do alike.
    seed: u64,
}

struct Lane {
    judge: Judge,
    /// The seed of its deals.
    deals: u64,
}

impl Orders {
    fn root_moves(&self, simulator: &Simulator) -> Result<RootMoves> {
        let schema = simulator.schema();
        let hint = |&(ref action, score, is_scored): &(MoveParcel, f32, bool)| {
            Ok(Promising { action: action.open(schema)?, score, is_scored })
        };
        let mut unlisted = Found::some(self.unlisted.iter().map(|action| action.open(schema)).collect::<Result<_>>()?);
        unlisted.has_left_some_out = self.has_left_some_out;
        Ok(RootMoves { promising: self.promising.iter().map(hint).collect::<Result<_>>()?, unlisted })
    }
}

impl Lane {
    /// The moves that have been searched, the best first.
    fn search(&self, simulator: &Simulator, orders: &Orders, mut gauge: Gauge) -> Result<Vec<(MoveParcel, Outcome)>> {
        let RootMoves { promising, unlisted } = orders.root_moves(simulator)?;
        let beliefs = Beliefs::new(simulator)?;
        let dice = &mut Generator::new(orders.seed);
        let exchange_rate = beliefs.in_deal(simulator, dice, |_| self.judge.exchange_rate(simulator))?;
        let mut explorer = Explorer::new(simulator, &self.judge, exchange_rate);
        let can_all_contend = promising.len() + unlisted.moves.len() <= Contest::places(orders.simulations);
        let surveys = if self.judge.wants_playouts() && !can_all_contend { MOST_SURVEYS } else { 0 };
        for _ in 0..surveys {
            gauge.count_step();
            if gauge.share_used(simulator) > SURVEY_SHARE {
                break;
            }
            simulator.check_cancelled()?;
            beliefs.in_deal(simulator, dice, |dice| explorer.play_out(dice))?;
        }
        explorer.add_promising(Tree::ROOT, &promising);
        beliefs.in_deal(simulator, dice, |dice| explorer.add_unlisted(Tree::ROOT, unlisted, dice))?;
        explorer.recall_playouts(Tree::ROOT);

        // Playouts have luck enough.
        let whim = if self.judge.wants_playouts() { 0.0 } else { orders.whim / LOGITS_PER_LEAD * exchange_rate };
        let mut contest =
            Contest::new(&mut explorer, promising.len(), orders.simulations, whim, Generator::new(dice.number()));
        let mut has_simulated = false;
        'contest: while let Some(due) = contest.next_round(&explorer, gauge.share_used(simulator).min(1.0)) {
            for edge in due {
                if has_simulated && gauge.is_spent(simulator) {
                    break 'contest;
                }
                simulator.check_cancelled()?;
                gauge.count_step();
                let mut dice = Generator::new(mix(&[self.deals, contest.count_simulation(edge)]));
                beliefs.in_deal(simulator, &mut dice, |dice| explorer.simulate(edge, dice))?;
                has_simulated = true;
            }
            explorer.recall_playouts(Tree::ROOT);
        }
        let parcel = |(action, outcome): (&Move, Outcome)| (MoveParcel::of(action, simulator.schema()), outcome);
        Ok(contest.outcomes(&explorer).into_iter().map(parcel).collect())
    }
}

pub fn choose(brief: Brief, root: &RootMoves, dice: &mut Generator) -> Result<Option<Choice>> {
    let simulator = brief.workers.simulator;
    let parcel = |action: &Move| MoveParcel::of(action, simulator.schema());
    let lane = || Lane { judge: Judge::new(simulator, brief.model.clone()), deals: dice.number() };
    let mut lanes: Vec<Lane> = std::iter::repeat_with(lane).take(brief.budget.lanes()).collect();
    let orders = Orders {
        promising: root.promising.iter().map(|hint| (parcel(&hint.action), hint.score, hint.is_scored)).collect(),
        unlisted: root.unlisted.moves.iter().map(parcel).collect(),
        has_left_some_out: root.unlisted.has_left_some_out,
        allowance: brief.budget.allowance(1).shared_by(lanes.len()),
        simulations: brief.budget.units() / lanes.len(),
        whim: brief.whim,
        seed: dice.number(),
    };
    let search = move |lane: &mut Lane, simulator: &Simulator| {
        orders.allowance.gauging(simulator, |gauge| lane.search(simulator, &orders, gauge))
    };
    let mut reports = Vec::new();
    for report in brief.workers.in_each(&mut lanes, search)? {
        let open = |(action, outcome): (MoveParcel, Outcome)| Ok((action.open(simulator.schema())?, outcome));
        reports.push(report.into_iter().map(open).collect::<Result<Vec<_>>>()?);
    }
    let rate = |(action, outcome): (Move, Outcome)| Rated {
        action,
        rating: Some(outcome.rating),
        is_proven: outcome.is_proven,
    };
    Ok(Choice::among(pooled(reports).into_iter().map(rate)))
}

/// Each lane's two best moves, ranked by what all the lanes have found of them.
fn pooled(mut reports: Vec<Vec<(Move, Outcome)>>) -> Vec<(Move, Outcome)> {
    if reports.len() == 1 {
        return reports.remove(0);
    }
    let mut finalists: Vec<(Move, Outcome)> = Vec::new();
    for (action, _) in reports.iter().flat_map(|report| report.iter().take(2)) {
        if finalists.iter().all(|(known, _)| known != action) {
            let outcomes = reports.iter().flatten().filter(|(other, _)| other == action).map(|(_, outcome)| *outcome);
            finalists.extend(outcomes.reduce(Outcome::pooled_with).map(|outcome| (action.clone(), outcome)));
        }
    }
    // A lane's second best may have dropped out early, with a lucky rating.
    let most = finalists
        .iter()
        .filter(|(_, outcome)| !rewards::is_loss(outcome.rating))
        .map(|(_, outcome)| outcome.simulations)
        .max();
    let has_lasted = |outcome: &Outcome| outcome.is_proven || 4 * outcome.simulations >= most.unwrap_or(0);
    finalists.sort_by(|(_, a), (_, b)| has_lasted(b).cmp(&has_lasted(a)).then(b.merit.total_cmp(&a.merit)));
    finalists
}
