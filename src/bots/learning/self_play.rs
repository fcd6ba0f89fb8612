//! One game that the bot plays against itself, seeing everything, with a very small alpha-beta search for each move.

use std::sync::Arc;

use super::imitation::Decision;
use super::temporal_differences::{self, Examiner, Example};
use crate::base::Result;
use crate::board::Cell;
use crate::bots::alpha_beta::deepening::{Contender, Deepening, Lane};
use crate::bots::alpha_beta::picker::Sources;
use crate::bots::alpha_beta::search::Searcher;
use crate::bots::alpha_beta::{exchanges, score};
use crate::bots::budget::Allowance;
use crate::bots::candidates::{self, Occasion, Promising};
use crate::bots::policy::shortlist::Scored;
use crate::variant::Method;

use crate::bots::model::model::Model;
use crate::bots::rewards;
use crate::bots::value::evaluator::Evaluator;
use crate::bots::value::standing::Standing;
use crate::bots::value::weight::{LOGITS_PER_LEAD, chance_of};
use crate::engine::{Simulator, Workers};
use crate::state::{Generator, MOST_SEATS, Move, Seat, SeatSet};

const LONGEST_GAME: usize = 300;
/// Each search tries about this many moves, and at least every first move.
const MOVES_SEARCHED: u64 = 30;
const THROWS: u64 = 2;
const BREADTH: usize = 10;
/// The first moves: those that the policy lists, the hints, some at random, and some of each special move.
const MOST_WHOLE: usize = 64;
const BY_POLICY: usize = 20;
const HINTED: usize = 8;
const AT_RANDOM: usize = 3;
const OF_A_SPECIAL: usize = 2;
/// So that all sorts of position are met, a game opens with up to this many random moves, and has this share later.
const MOST_RANDOM_AT_FIRST: usize = 4;
const EXPLORING: f32 = 0.03;
/// Most games are given up after so many moves with one side so many logits ahead. The rest teach little.
const MOVES_TO_GIVE_UP: usize = 8;
const HOPELESS: f32 = 3.5;
const PLAYED_TO_THE_END: f32 = 0.25;
const WHIM: f32 = 0.2;
const WHIM_BESIDE_HINTS: f32 = 0.03;

/// What a game has to teach.
#[derive(Default)]
pub struct Record {
    pub examples: Vec<Example>,
    pub decisions: Vec<Decision>,
    pub is_decided: bool,
}

/// One position in which a search was made.
struct Step {
    /// The mover and its allies.
    team: SeatSet,
    has_one_rival_team: bool,
    /// Their chance to win, by the search.
    found: f32,
    /// `None` in the middle of an exchange, where no search would ask for an estimate.
    example: Option<Example>,
    /// Whether the move that followed was a random one, after which the game says nothing of this position.
    was_left_at_random: bool,
}

pub struct SelfPlayer {
    /// Just one.
    lanes: Vec<Lane>,
    last: Option<Cell>,
    /// A search that the hints lead must have the value of play that they lead too.
    follows_hints: bool,
}

/// What a search has found: the legal moves with the best first, and the mover's advantage in logits.
pub struct Opinion {
    pub moves: Vec<Move>,
    advantage: f32,
    /// Then the best move only puts the end off.
    is_lost: bool,
}

impl SelfPlayer {
    pub fn new(game: &Simulator, model: &Arc<Model>) -> Self {
        let mut searcher = Searcher::new(Evaluator::new(model.clone(), game.schema()), 8 * MOVES_SEARCHED);
        searcher.throws = THROWS;
        let follows_hints = model.method != Method::AlphaBeta && !game.rules().hooks.promising.is_empty();
        Self { lanes: vec![Lane::new(searcher)], last: None, follows_hints }
    }

    pub fn evaluator(&mut self) -> &mut Evaluator {
        &mut self.lanes[0].searcher.evaluator
    }

    /// Plays until the game is over, or the meter has come to `end`.
    pub fn play(
        &mut self,
        game: &Simulator,
        examiner: &mut Examiner,
        end: u64,
        dice: &mut Generator,
    ) -> Result<Record> {
        let mut record = Record::default();
        let mut steps = Vec::new();
        let random_at_first = dice.index(MOST_RANDOM_AT_FIRST + 1);
        let mut patience = if dice.fraction() < PLAYED_TO_THE_END { LONGEST_GAME } else { MOVES_TO_GIVE_UP };
        while !game.is_over() && steps.len() < LONGEST_GAME && game.work_done() < end && patience > 0 {
            let Some(opinion) = self.consider(game, dice)? else { continue };
            patience -= usize::from(opinion.advantage.abs() > HOPELESS);
            let is_random = steps.len() < random_at_first || dice.fraction() < EXPLORING;
            steps.push(self.step(game, &opinion, is_random, examiner)?);
            record.decisions.extend(self.decision(game, &opinion));
            let action =
                if is_random { candidates::random_move(game, dice)? } else { opinion.moves.into_iter().next() };
            self.make(game, action)?;
        }
        record.is_decided =
            patience == 0 || game.state().order.verdict().is_some_and(|verdict| !verdict.winners.is_empty());
        record.examples = with_targets(game, steps);
        Ok(record)
    }

    pub fn make(&mut self, game: &Simulator, action: Option<Move>) -> Result<()> {
        self.last = action.as_ref().and_then(|action| action.cells().last());
        candidates::play_or_end(game, action)
    }

    /// `None` if there was nothing to think about, and the move has been made.
    pub fn consider(&mut self, game: &Simulator, dice: &mut Generator) -> Result<Option<Opinion>> {
        game.check_cancelled()?;
        game.charge(40);
        if let Some(action) = candidates::without_thought(game, dice)? {
            return self.make(game, Some(action)).map(|()| None);
        }
        let moves = self.first_moves(game, dice)?;
        let mut contenders = Vec::new();
        for (index, Scored { action, score }) in moves.iter().enumerate() {
            let whim = if self.follows_hints { WHIM_BESIDE_HINTS } else { WHIM };
            contenders.push(Contender::new(game, index, action, score + whim * (dice.fraction() - 0.5)));
        }
        let ranked = Deepening {
            contenders,
            workers: &Workers::alone(game),
            lanes: &mut self.lanes,
            allowance: Allowance::of_steps(if self.follows_hints { 0 } else { MOVES_SEARCHED }),
            least_depth: 1,
            breadth: BREADTH,
            wants_next_best: false,
            seed: dice.number(),
        }
        .run()?;
        // The search has had the dice, and must not have seen how they will fall.
        game.reseed(dice.number());
        let Some(best) = ranked.first() else {
            return self.make(game, candidates::random_move(game, dice)?).map(|()| None);
        };
        let moves = ranked.iter().map(|contender| moves[contender.index].action.clone()).collect();
        Ok(Some(Opinion { moves, advantage: score::in_logits(best.score), is_lost: score::is_losing(best.score) }))
    }

    /// Each with what is added to its score, in logits.
    fn first_moves(&mut self, game: &Simulator, dice: &mut Generator) -> Result<Vec<Scored>> {
        let Searcher { sources: Sources { lister, .. }, evaluator, .. } = &mut self.lanes[0].searcher;
        let mut moves = Vec::new();
        let mut others = lister.list_specials(game, evaluator, self.last, OF_A_SPECIAL)?;
        if self.follows_hints {
            let promising = candidates::promising(game, Occasion::Real, dice)?;
            let scored = |hint: Promising| Scored { action: hint.action, score: LOGITS_PER_LEAD * hint.score };
            moves.extend(candidates::legal_among(game, &promising, HINTED)?.into_iter().map(scored));
        }
        if moves.is_empty() {
            let mut list = lister.list(game, evaluator, self.last, MOST_WHOLE)?;
            list.keep_best(if list.is_complete { MOST_WHOLE } else { BY_POLICY });
            others.append(&mut list.moves);
            if !list.is_complete {
                let promising = candidates::promising(game, Occasion::Imagined, dice)?;
                let mut more: Vec<Move> =
                    candidates::legal_among(game, &promising, HINTED)?.into_iter().map(|hint| hint.action).collect();
                for _ in 0..AT_RANDOM {
                    more.extend(candidates::random_move(game, dice)?);
                }
                others.extend(more.into_iter().map(|action| Scored { action, score: 0.0 }));
            }
        }
        // Special moves come last, since they are seldom best, and the search is quickest when the best comes first.
        others.sort_by_key(|scored| candidates::is_special(game, scored.action.rule));
        for Scored { action, .. } in others {
            if moves.iter().all(|known| known.action != action) {
                moves.push(Scored { action, score: 0.0 });
            }
        }
        Ok(moves)
    }

    fn step(&mut self, game: &Simulator, opinion: &Opinion, is_random: bool, examiner: &mut Examiner) -> Result<Step> {
        let evaluator = self.evaluator();
        let is_capture = exchanges::gain(game, evaluator, &opinion.moves[0]).is_some();
        let is_quiet = !is_capture && !exchanges::is_forced(game, evaluator)?;
        let example = is_quiet.then(|| examiner.example(game, evaluator)).transpose()?;
        let state = game.state();
        let mover = state.turn().mover;
        let handicap = Standing::even(&state).handicap(mover);
        Ok(Step {
            team: state.order.seating().players_in(state.teams().of(mover)),
            has_one_rival_team: rewards::is_duel(&state),
            found: chance_of(opinion.advantage + handicap),
            example,
            was_left_at_random: is_random,
        })
    }

    fn decision(&mut self, game: &Simulator, opinion: &Opinion) -> Option<Decision> {
        let moves: Vec<&Move> = opinion.moves.iter().collect();

        let Searcher { sources: Sources { lister, .. }, evaluator, .. } = &mut self.lanes[0].searcher;
        (moves.len() > 1 && !opinion.is_lost).then(|| Decision(lister.features_of(game, evaluator, self.last, &moves)))
    }
}

/// Works back from the game's end, with each player's chance to win.
fn with_targets(game: &Simulator, steps: Vec<Step>) -> Vec<Example> {
    let mut returns = final_chances(game).map_or([None; MOST_SEATS], |chances| chances.map(Some));
    let mut examples = Vec::new();
    let positions = steps.len();
    for step in steps.into_iter().rev() {
        if step.was_left_at_random {
            returns = [None; MOST_SEATS];
        }
        let later = step.team.iter().next().and_then(|player| returns[player.index()]);
        let target = temporal_differences::target(step.found, later, positions);
        for (player, own) in (0..).map(Seat).zip(&mut returns) {
            if step.team.contains(player) {
                *own = Some(target);
            } else if step.has_one_rival_team {
                *own = Some(1.0 - target);
            }
        }
        if let Some(mut example) = step.example {
            example.target = target;
            examples.push(example);
        }
    }
    examples
}

/// What a finished game has shown each player's chance to be. In a draw the teams share them.
pub fn final_chances(game: &Simulator) -> Option<[f32; MOST_SEATS]> {
    let state = game.state();
    let winners = state.order.seating().players_in(state.order.verdict()?.winners);
    let even = chance_of(Standing::even(&state).handicap(state.turn().mover));
    Some(std::array::from_fn(
        |player| if winners.is_empty() { even } else { f32::from(winners.contains(Seat(player as u8))) },
    ))
}
