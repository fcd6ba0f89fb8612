//! What there is to test in a game: its openings, the moves that a side could do without, and habits that might do well.
//!
//! All this is seen by going through the first few games of self-play again.

use std::cmp::Reverse;

use super::condition::{Condition, DeclaredMove, Habit, Reflection};
use super::dossier::Swap;
use super::play::position;
use crate::base::{Result, text};
use crate::engine::Engine;
use crate::rules::{ArgSort, MoveRule};
use crate::state::{Generator, Move};
use crate::workshop::lab::album::KeptGame;
use crate::workshop::lab::lineup::has_choice;
use crate::workshop::lab::sides::Sides;

const MOST_FIRST_MOVES: usize = 200;
const POSITIONS_OF_A_GAME: usize = 16;
/// A move is optional if in this share of the positions that have it, another ordinary move will do.
const AVOIDABLE: f64 = 0.9;
/// A habit is tried only if its move is legal in this share of the positions.
const MOSTLY_LEGAL: f64 = 0.6;
const FAVOURITES_REPEATED: usize = 3;
/// With no more first moves than this, each is tried as a habit, whatever the bots think of it.
const FEW_MOVES: usize = 8;
const MOST_REPEATS: usize = 10;
/// A swap of seats is looked for among a game's first so many choices.
const CHOICES_BEFORE_A_SWAP: usize = 8;

pub struct Agenda<'a> {
    pub engine: &'a Engine,
    pub sides: &'a Sides,
    pub games: Vec<&'a KeptGame>,
    pub dice: Generator,
}

/// What a sample of positions has shown.
struct Sightings {
    positions: usize,
    /// For each declared move: in how many it was legal, and in how many of those another ordinary one was too.
    legal: Vec<usize>,
    avoidable: Vec<usize>,
    was_played: Vec<bool>,
    /// Moves that might be repeated, each with the number of positions in which it was legal.
    repeats: Vec<(String, usize)>,
}

impl Sightings {
    fn is_mostly(&self, count: usize) -> bool {
        count > 0 && count as f64 >= MOSTLY_LEGAL * self.positions as f64
    }
}

impl Agenda<'_> {
    pub fn conditions(mut self, most_openings: usize) -> Result<Vec<Condition>> {
        let first_moves = self.first_moves()?;
        let sightings = self.look_through(&first_moves)?;
        let mut conditions: Vec<_> = self.dispensable(&sightings).into_iter().map(Condition::Denial).collect();

        for habit in self.habits(&sightings) {
            // Mirroring may suit only one side, as it often does the second.
            let sides = if matches!(habit, Habit::Mirror(_)) { vec![Some(0), Some(1)] } else { vec![None] };
            conditions.extend(sides.into_iter().map(|side| Condition::Habit { habit: habit.clone(), side }));
        }
        if first_moves.len().min(most_openings) > 1 {
            conditions.extend(first_moves.into_iter().take(most_openings).map(Condition::Opening));
        }
        Ok(conditions)
    }

    /// The one that every game has offered, if there is one.
    pub fn swap(&self) -> Result<Option<Swap>> {
        if self.sides.count() != 2 {
            return Ok(None);
        }
        let offers = self.games.iter().map(|game| self.swap_in(game)).collect::<Result<Vec<_>>>()?;
        match &text::distinct(offers)[..] {
            [offer] => Ok(offer.clone()),
            _ => Ok(None),
        }
    }

    fn swap_in(&self, game: &KeptGame) -> Result<Option<Swap>> {
        let mut swap = None;
        let mut choices = 0;
        self.replay(game, |_| {
            swap = self.swap_on_offer()?;
            choices += 1;
            Ok(swap.is_none() && choices < CHOICES_BEFORE_A_SWAP)
        })?;
        Ok(swap)
    }

    fn swap_on_offer(&self) -> Result<Option<Swap>> {
        let engine = self.engine;
        let seating = || *engine.state().order.seating();
        let before = seating();
        for index in engine.moves().playable_rules()? {
            let rule = &engine.rules().moves[index];
            let action = Move::new(index);
            if !rule.is_bare() || rule.special.is_some() || !engine.moves().is_legal(&action)? {
                continue;
            }
            let after = engine.trying(|| engine.play(&action).map(|_| seating()))?;
            if after != before {
                let side = self.sides.of_player(engine.state().order.player());
                return Ok(Some(Swap { side, name: format!("`{}`", rule.name) }));
            }
        }
        Ok(None)
    }

    /// Shows `look` each position of a game in which a side has a choice, with the move that was made, until it gives
    /// `false`. The game is then left at that position.
    fn replay(&self, game: &KeptGame, mut look: impl FnMut(&Move) -> Result<bool>) -> Result<()> {
        let engine = self.engine;
        engine.start(game.seed)?;
        for step in &game.steps {
            let action = engine.reader().read_move(step)?;
            if position::calls_for_thought(engine) && has_choice(engine) && !look(&action)? {
                break;
            }
            engine.play(&action)?;
        }
        Ok(())
    }

    /// Goes to a game's first choice, if it has one, and gives the side that has it and the move that was made.
    fn go_to_opening(&self, game: &KeptGame) -> Result<Option<(usize, String)>> {
        let mut opening = None;
        self.replay(game, |action| {
            let side = self.sides.of_player(self.engine.state().order.player());
            opening = Some((side, self.engine.reader().spell(action)));
            Ok(false)
        })?;
        Ok(opening)
    }

    /// The moves that can open each game that the same side opens. The bots' favourites come first, then one of each
    /// sort, and then the others by lot.
    fn first_moves(&mut self) -> Result<Vec<String>> {
        let engine = self.engine;
        let openings = self.games.iter().map(|game| self.go_to_opening(game)).collect::<Result<Vec<_>>>()?;
        let Some((opener, _)) = openings.iter().flatten().next() else { return Ok(Vec::new()) };
        let has_that_opener = |index: &usize| openings[*index].as_ref().is_some_and(|(side, _)| side == opener);
        let games: Vec<&KeptGame> =
            (0..self.games.len()).filter(has_that_opener).map(|index| self.games[index]).collect();

        let favourites = by_frequency(openings.iter().flatten().map(|(_, step)| step.clone()));
        self.go_to_opening(games[0])?;
        let others = self.sample_of_moves()?.into_iter().map(|action| engine.reader().spell(&action));
        let mut steps = text::distinct(favourites.into_iter().take(FAVOURITES_REPEATED).chain(others));
        for game in games {
            self.go_to_opening(game)?;
            let mut legal = Vec::new();
            for step in steps {
                legal.extend(position::read_if_legal(engine, &step)?.map(|_| step));
            }
            steps = legal;
        }
        Ok(steps)
    }

    fn sample_of_moves(&mut self) -> Result<Vec<Move>> {
        let engine = self.engine;
        let mut moves = Vec::new();
        for rule in engine.moves().playable_rules()? {
            moves.extend(position::some_move(engine, rule, &mut self.dice)?);
        }
        let mut others = position::legal_moves(engine)?.unwrap_or_default();
        if others.is_empty() {
            for _ in 0..MOST_FIRST_MOVES {
                others.extend(engine.sampler().random_move(&mut self.dice)?);
            }
        }
        self.dice.shuffle(&mut others);
        moves.extend(others.into_iter().take(MOST_FIRST_MOVES));
        Ok(moves)
    }

    fn candidates_for_repeating(&self, first_moves: &[String]) -> Vec<String> {
        let steps = self.games.iter().flat_map(|game| game.steps.iter().take(MOST_FIRST_MOVES).cloned());
        let favourites = by_frequency(steps).into_iter().take(FAVOURITES_REPEATED);
        let bare_moves =
            self.engine.rules().moves.iter().filter(|rule| rule.is_bare()).map(|rule| rule.name.to_lowercase());
        let few = first_moves.iter().filter(|_| first_moves.len() <= FEW_MOVES).cloned();
        text::distinct(favourites.chain(bare_moves).chain(few))
    }

    fn look_through(&self, first_moves: &[String]) -> Result<Sightings> {
        let engine = self.engine;
        let declared = &engine.rules().moves;
        let mut seen = Sightings {
            positions: 0,
            legal: vec![0; declared.len()],
            avoidable: vec![0; declared.len()],
            was_played: vec![false; declared.len()],
            repeats: self.candidates_for_repeating(first_moves).into_iter().map(|step| (step, 0)).collect(),
        };
        let mut dice = self.dice.clone();
        for game in &self.games {
            let chance = POSITIONS_OF_A_GAME as f32 / game.steps.len() as f32;
            self.replay(game, |action| {
                let is_new = !std::mem::replace(&mut seen.was_played[usize::from(action.rule)], true);
                if !is_new && dice.fraction() >= chance {
                    return Ok(true);
                }
                seen.positions += 1;
                let sorts = position::legal_sorts(engine, &mut dice)?;
                for &rule in &sorts {
                    seen.legal[rule] += 1;
                    seen.avoidable[rule] +=
                        usize::from(sorts.iter().any(|&other| other != rule && declared[other].is_ordinary()));
                }
                for (step, count) in &mut seen.repeats {
                    *count += usize::from(position::read_if_legal(engine, step)?.is_some());
                }
                Ok(true)
            })?;
        }
        Ok(seen)
    }

    fn declared(&self, rule: usize) -> DeclaredMove {
        let MoveRule { name, special, .. } = &self.engine.rules().moves[rule];
        DeclaredMove { rule, name: name.clone(), is_special: special.is_some() }
    }

    /// The special moves, and the optional ones that bots have played.
    fn dispensable(&self, seen: &Sightings) -> Vec<DeclaredMove> {
        let is_dispensable = |(index, rule): &(usize, &MoveRule)| {
            let is_avoidable = seen.avoidable[*index] as f64 >= AVOIDABLE * seen.legal[*index] as f64;
            rule.special.is_some() || (!rule.main && !rule.idle && seen.was_played[*index] && is_avoidable)
        };
        let declared = self.engine.rules().moves.iter().enumerate();
        declared.filter(is_dispensable).map(|(index, _)| self.declared(index)).collect()
    }

    fn habits(&self, seen: &Sightings) -> Vec<Habit> {
        let declared = &self.engine.rules().moves;
        let usual_sorts: Vec<usize> = (0..declared.len()).filter(|&rule| seen.is_mostly(seen.legal[rule])).collect();
        let repeats = seen.repeats.iter().filter(|(_, count)| seen.is_mostly(*count)).take(MOST_REPEATS);
        let mut habits: Vec<Habit> = repeats.map(|(step, _)| Habit::Repeat(step.clone())).collect();
        // With no other sort to pass over, this would be random play.
        let is_preferable = |&&rule: &&usize| !declared[rule].args.is_empty() && seen.is_mostly(seen.avoidable[rule]);
        habits.extend(usual_sorts.iter().filter(is_preferable).map(|&rule| Habit::Prefer(self.declared(rule))));
        if seen.positions > 0 && self.sides.count() == 2 && !self.engine.rules().may_hide_any_move() {
            habits.extend(self.reflections(&usual_sorts).into_iter().map(Habit::Mirror));
        }
        habits
    }

    fn reflections(&self, usual_sorts: &[usize]) -> Vec<Reflection> {
        let grid = &self.engine.schema().grid;
        let mut reflections = Vec::new();
        let mut names_cells = false;
        for (index, arg) in usual_sorts.iter().flat_map(|&rule| self.engine.rules().moves[rule].args.iter().enumerate())
        {
            match arg.spec.sort {
                ArgSort::Cell(_) => names_cells = true,
                ArgSort::Column => reflections.push(Reflection::LeftRight),
                ArgSort::Number(..) | ArgSort::Choice(_) => reflections.push(Reflection::Opposite(index)),
                _ => {}
            }
        }
        if !names_cells {
            reflections.push(Reflection::Same);
        } else if grid.points().is_none() {
            reflections = vec![Reflection::HalfTurn, Reflection::LeftRight, Reflection::TopBottom];
            if grid.extent().columns == grid.extent().rows {
                reflections.extend([Reflection::Diagonal, Reflection::OtherDiagonal]);
            }
        }
        text::distinct(reflections)
    }
}

/// Each once, the commonest first.
pub fn by_frequency(steps: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts = text::tally(steps);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().map(|(step, _)| step).collect()
}
