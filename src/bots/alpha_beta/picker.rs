//! The moves of one position, handed out in stages. Often the first is enough, and then none need be listed.

use smallvec::SmallVec;

use super::exchanges;
use super::node::Node;
use super::ordering::{MoveId, Ordering};
use crate::base::Result;
use crate::bots::candidates::{self, Occasion};
use crate::bots::policy::shortlist::{Lister, Scored, Shortlist};
use crate::bots::value::evaluator::Evaluator;
use crate::engine::Simulator;
use crate::state::{Generator, Move};

/// A position with more moves than this is wide, and keeps only a few of them.
const MOST_LISTED: usize = 96;
const MOST_IF_WIDE: usize = 24;
const MOST_HINTED: usize = 12;
const OF_A_SPECIAL: usize = 2;

/// What a search finds its moves with, and keeps from one position to the next.
#[derive(Default)]
pub struct Sources {
    pub lister: Lister,
    pub ordering: Ordering,
    /// Whether the last position that was listed was wide.
    was_wide: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Moves from the table and from other positions, which may not be admitted here.
    Hunches,
    Ordinary,
    /// Below the root these are a last resort.
    Specials,
}

pub struct Picker {
    node: Node,
    /// Whether the bot's side is to move.
    side: bool,
    stage: Stage,
    /// What is left of this stage, with the best last.
    moves: Vec<MoveId>,
    given: SmallVec<[MoveId; 3]>,
    /// Whether no legal move has been left out.
    pub is_complete: bool,
    pub is_wide: bool,
}

impl Picker {
    /// `hunch` is the move that was best when the position was last searched.
    pub fn new(sources: &Sources, node: Node, side: bool, hunch: Option<MoveId>) -> Self {
        // Listing a wide position is dear, so its killer moves are tried first.
        let killers = sources.ordering.killers(node.ply).into_iter().rev().filter(|_| sources.was_wide);
        let moves = killers.chain([hunch]).flatten().collect();
        Self { node, side, stage: Stage::Hunches, moves, given: SmallVec::new(), is_complete: true, is_wide: false }
    }

    /// A check may still refuse it. With `is_desperate`, special moves come after the others.
    pub fn next(
        &mut self,
        simulator: &Simulator,
        sources: &mut Sources,
        evaluator: &mut Evaluator,
        is_desperate: bool,
    ) -> Result<Option<MoveId>> {
        while self.stage == Stage::Hunches {
            let Some(id) = self.moves.pop() else {
                self.list_ordinary(simulator, sources, evaluator)?;
                break;
            };
            if !self.given.contains(&id) && simulator.is_admitted(&sources.ordering.action(id))? {
                self.given.push(id);
                return Ok(Some(id));
            }
        }
        if self.moves.is_empty() && self.stage == Stage::Ordinary && is_desperate {
            let specials = sources.lister.list_specials(simulator, evaluator, self.node.last, OF_A_SPECIAL)?;
            self.is_complete &= specials.is_empty();
            self.moves = sources.ordering.sort(&specials, self.side, self.node.ply, |_| None);
            self.stage = Stage::Specials;
        }
        Ok(self.moves.pop())
    }

    /// Leaves out the ordinary moves that have not been handed out. Says whether it was handing those out.
    pub fn skip_ordinary(&mut self) -> bool {
        if self.stage == Stage::Ordinary {
            self.moves.clear();
            self.is_complete = false;
        }
        self.stage == Stage::Ordinary
    }

    fn list_ordinary(&mut self, simulator: &Simulator, sources: &mut Sources, evaluator: &mut Evaluator) -> Result<()> {
        let dice = &mut Generator::new(evaluator.mirror.key);
        let mut list = match candidates::prescribed(simulator, dice)? {
            Some(action) => Shortlist { moves: vec![Scored { action, score: 0.0 }], is_complete: false },
            None => sources.lister.list(simulator, evaluator, self.node.last, MOST_LISTED)?,
        };
        self.is_wide = !list.is_complete;
        sources.was_wide = self.is_wide;
        if self.is_wide {
            list.keep_best(MOST_IF_WIDE);
            let promising = candidates::promising(simulator, Occasion::Imagined, dice)?;
            let hinted = candidates::legal_among(simulator, &promising, MOST_HINTED)?;
            list.put_first(hinted.into_iter().map(|hint| hint.action));
        }
        let count = list.moves.len();
        if !self.node.may_move_freely() {
            list.moves.retain(|scored| !simulator.rules().rule(&scored.action).free);
        }
        self.is_complete = list.is_complete && list.moves.len() == count;

        simulator.charge(2 * count);
        let gain = |action: &Move| exchanges::gain(simulator, evaluator, action);
        self.moves = sources.ordering.sort(&list.moves, self.side, self.node.ply, gain);
        self.moves.retain(|id| !self.given.contains(id));
        self.stage = Stage::Ordinary;
        Ok(())
    }
}
