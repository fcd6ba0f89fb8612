//! The moves that a search considers: those that the game hints at, and then the rest, nearest to the action first.

use super::focus::Focus;
use super::shopping;
use crate::base::Result;
use crate::engine::Simulator;
use crate::rules::Options;
use crate::state::{Arg, Generator, Move};

const MOST_HINTED: usize = 40;
/// The score of the first move in a list that has no scores. The later ones get less and less.
const FIRST_IN_LIST: f32 = 0.06;
/// How many values of an argument may be tried for each one that is wanted, since checks can refuse most.
const TRIES_PER_VALUE: usize = 8;
/// Moves are all taken if there are no more than so many times their allowance, which is about what choosing gives.
const SLACK: usize = 3;
/// A path that is chosen step by step is ended once it has this many cells, and may end.
const LONG_PATH: usize = 12;
const MOST_STEPS_ON_PATHS: usize = 5000;
const MOST_ANSWERS: usize = 100;

/// Hints are asked for once for a real move, and very often for imagined ones, so a game may spare itself work there.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Real,
    Imagined,
}

#[derive(Clone)]
pub struct Promising {
    pub action: Move,
    pub score: f32,
    /// Whether the score is the game's own, and not made up from the move's place in a list.
    pub is_scored: bool,
}

/// What the `promising` hooks list, legal or not, with the best first.
pub fn promising(simulator: &Simulator, occasion: Occasion, dice: &mut Generator) -> Result<Vec<Promising>> {
    let mut lists = Vec::new();
    for hook in simulator.rules().hooks.promising.iter().rev() {
        lists.push(simulator.promising_moves(hook, occasion == Occasion::Imagined, dice)?);
    }
    // A house rule that lists a move without a score wants it tried before the game's own.
    let top = lists.iter().flatten().filter_map(|hint| hint.score).fold(0.0, f32::max);
    let unscored = |place: usize| top + FIRST_IN_LIST / (1.0 + place as f32 / 2.0);
    let mut promising: Vec<_> = (lists.iter().flatten().enumerate())
        .map(|(place, hint)| Promising {
            action: hint.action.clone(),
            score: hint.score.unwrap_or_else(|| unscored(place)),
            is_scored: hint.score.is_some(),
        })
        .collect();
    promising.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(promising)
}

/// The best few legal ones of those, each once.
pub fn legal_among(simulator: &Simulator, promising: &[Promising], most: usize) -> Result<Vec<Promising>> {
    let mut legal: Vec<Promising> = Vec::new();
    for hint in promising {
        if legal.len() == most.min(MOST_HINTED) {
            break;
        }
        if legal.iter().all(|known| known.action != hint.action) && simulator.is_legal(&hint.action)? {
            legal.push(hint.clone());
        }
    }
    Ok(legal)
}

/// Hints point at the action even where they are not legal.
pub fn focus_on(promising: &[Promising], dice: &mut Generator) -> Focus {
    Focus::new(promising.iter().filter_map(|hint| hint.action.cells().last()), dice.number())
}

/// The move that needs no search: the one that the phase's `bot` hook chooses, or one in the shop.
pub fn prescribed(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    let phase = usize::from(simulator.state().turn().phase);
    match &simulator.rules().phases[phase].bot {
        Some(hook) => simulator.bots_choice(hook, dice),
        None => shopping::choose(simulator, dice),
    }
}

/// That, or a purchase in the middle of play.
pub fn without_thought(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    match prescribed(simulator, dice)? {
        None => shopping::choose_in_play(simulator, dice),
        prescribed => Ok(prescribed),
    }
}

pub fn is_special(simulator: &Simulator, rule: impl Into<usize>) -> bool {
    simulator.rules().moves[rule.into()].special.is_some()
}

/// Some legal moves.
#[derive(Default)]
pub struct Found {
    pub moves: Vec<Move>,
    pub has_left_some_out: bool,
    /// How many have been taken for the sort of move that is being looked at.
    steps_on_paths: usize,
}

impl Found {
    /// These, out of more.
    pub fn some(moves: Vec<Move>) -> Self {
        Self { moves, has_left_some_out: true, ..Self::default() }
    }

    /// About `allowance` moves of each playable sort that is not special.
    pub fn ordinary(simulator: &Simulator, focus: &Focus, allowance: usize, dice: &mut Generator) -> Result<Self> {
        Self::of_each(simulator, focus, |rule| if is_special(simulator, rule) { 0 } else { allowance }, dice)
    }

    /// Of each playable sort, all its moves if they are few, or else a few times its allowance.
    pub fn of_each(
        simulator: &Simulator,
        focus: &Focus,
        allowance: impl Fn(usize) -> usize,
        dice: &mut Generator,
    ) -> Result<Self> {
        Self::all_if_few(simulator, focus, 0, allowance, dice)
    }

    /// The same, but a sort with no more than `few` moves has them all, however small its allowance.
    pub fn all_if_few(
        simulator: &Simulator,
        focus: &Focus,
        few: usize,
        allowance: impl Fn(usize) -> usize,
        dice: &mut Generator,
    ) -> Result<Self> {
        let mut found = Self::default();
        for rule in simulator.playable_rules()? {
            match allowance(rule) {
                0 => found.has_left_some_out = true,
                allowance => match simulator.few_legal(rule, (SLACK * allowance).max(few))? {
                    Some(all) => found.moves.extend(all),
                    None => {
                        found.has_left_some_out = true;
                        found.steps_on_paths = 0;
                        found.add_nearest(simulator, focus, &Move::new(rule), allowance, dice)?;
                    }
                },
            }
        }
        Ok(found)
    }

    /// Chooses the rest of a move argument by argument. The second-best cell gets half the allowance for what follows
    /// it, the third a third, and so on. So the best cell of each argument is tried with many cells of the others.
    fn add_nearest(
        &mut self,
        simulator: &Simulator,
        focus: &Focus,
        start: &Move,
        allowance: usize,
        dice: &mut Generator,
    ) -> Result<()> {
        let (values, is_whole) = simulator.next_values(start)?;
        if is_whole && simulator.passes_checks(start)? {
            self.moves.push(start.clone());
        }
        self.steps_on_paths += usize::from(!start.path().is_empty());
        let is_long_enough = is_whole && start.path().len() >= LONG_PATH;
        if values.is_empty() || is_long_enough || self.steps_on_paths > MOST_STEPS_ON_PATHS {
            return Ok(());
        }
        simulator.check_cancelled()?;
        let values = best_values(simulator, focus, values, allowance.saturating_mul(TRIES_PER_VALUE), dice);
        let mut fruitful = 0;
        for &value in &values {
            let share = allowance / if value.cell().is_some() { 1 + fruitful } else { values.len() };
            let longer = simulator.rules().followed_by(start, value);
            let before = self.moves.len();
            self.add_nearest(simulator, focus, &longer, share.max(1), dice)?;
            fruitful += usize::from(self.moves.len() > before);
            if fruitful == allowance || self.steps_on_paths > MOST_STEPS_ON_PATHS {
                break;
            }
        }
        Ok(())
    }
}

/// Some of the values for a move's next argument: cells by their heat, and anything else in a random order.
fn best_values(simulator: &Simulator, focus: &Focus, values: Options, most: usize, dice: &mut Generator) -> Vec<Arg> {
    let merit = |value: Arg| (value.cell().map_or_else(|| dice.fraction(), |cell| focus.heat(simulator, cell)), value);
    let mut values: Vec<(f32, Arg)> = values.into_iter().map(merit).collect();
    let best_first = |a: &(f32, Arg), b: &(f32, Arg)| b.0.total_cmp(&a.0);
    if values.len() > most {
        values.select_nth_unstable_by(most, best_first);
        values.truncate(most);
    }
    values.sort_by(best_first);
    values.into_iter().map(|(_, value)| value).collect()
}

/// A random move, but an ordinary one if that is easily found: a special move played blindly says little.
pub fn random_move(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    let sampled = simulator.random_move(dice)?;
    if sampled.as_ref().is_some_and(|action| is_special(simulator, action.rule)) {
        let mut ordinary = simulator.playable_rules()?;
        ordinary.retain(|rule| !is_special(simulator, *rule));
        if !ordinary.is_empty() {
            let rule = ordinary[dice.index(ordinary.len())];
            return Ok(simulator.sample(Move::new(rule), 16, dice)?.or(sampled));
        }
    }
    Ok(sampled)
}

pub fn prescribed_or_random(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    match prescribed(simulator, dice)? {
        None => random_move(simulator, dice),
        prescribed => Ok(prescribed),
    }
}

/// Makes a move or, if there is none, ends the game.
pub fn play_or_end(simulator: &Simulator, action: Option<Move>) -> Result<()> {
    action.map_or_else(|| simulator.end_stalemate(), |action| simulator.play(&action))
}

/// Makes a move, and answers at random whatever it asks, since a position cannot be judged in mid-move. After a move
/// that is deferred, the rest of the round is played so too. Says whether any such move was made.
pub fn play_through(simulator: &Simulator, action: &Move, dice: &mut Generator) -> Result<bool> {
    let round = simulator.state().turn().round;
    let is_deferred = simulator.play_or_defer(action)?;
    let mut answers = 0;
    let is_pending =
        || simulator.state().turn().is_asking() || (is_deferred && simulator.state().turn().round == round);
    while answers < MOST_ANSWERS && !simulator.is_over() && is_pending() {
        play_or_end(simulator, random_move(simulator, dice)?)?;
        answers += 1;
    }
    Ok(answers > 0)
}
