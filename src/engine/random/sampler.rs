//! Random legal moves, without listing them all.

use std::ops::ControlFlow::{Break, Continue};

use smallvec::SmallVec;

use super::journeys;
use crate::base::Result;
use crate::engine::legal::moves::{Moves, RuleList};
use crate::engine::legal::paths::Paths;
use crate::rules::{ArgRule, ArgSort, ArgSpec, MoveRule, Options};
use crate::script::Runtime;
use crate::state::{Arg, Generator, MOST_ARGS, Move};

/// Keeps the sum of many moves' slots from overflowing.
const MOST_SLOTS: u64 = 1 << 50;
const QUICK_TRIES: usize = 12;
const FIRST_TRIES: u64 = 16;
const MOST_TRIES: u64 = 100_000;
const TRIES_PER_DEADLINE: u64 = 64;
/// A move with more paths than this is found step by step, and counts as this many.
const MOST_PATHS_LISTED: usize = 64;

/// One move's candidates, each argument padded to a fixed number of slots.
struct Pool {
    rule: usize,
    slots: [u64; MOST_ARGS],
    size: u64,
}

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    runtime: &'a Runtime,
    heeds_ensures: bool,
}

impl<'a> Sampler<'a> {
    pub(in crate::engine) fn of_legal_moves(runtime: &'a Runtime) -> Self {
        Self { runtime, heeds_ensures: true }
    }

    /// Its moves are legal but for what an `ensure` may say.
    pub(super) fn before_ensures(runtime: &'a Runtime) -> Self {
        Self { runtime, heeds_ensures: false }
    }

    #[inline(always)]
    fn accepts(self, action: &Move) -> Result<bool> {
        if self.heeds_ensures {
            Moves(self.runtime).passes_checks(action)
        } else {
            Moves(self.runtime).run_checks(action)
        }
    }

    /// A legal move, each as likely as any other, except for a move that has very many paths.
    ///
    /// It picks slots and starts again on a miss, which is uniform over whole moves, and asks scripts only about what
    /// it picks. After many misses it lists the candidates and tries them in a random order.
    #[inline]
    pub fn random_move(self, dice: &mut Generator) -> Result<Option<Move>> {
        self.runtime.judging(|| {
            let quick = match *Moves(self.runtime).phase_rules() {
                [rule] if Moves(self.runtime).is_open(rule)? => match self.is_plain_journey(rule) {
                    true => self.try_journey(rule, dice)?,
                    false => self.try_only_rule(rule, dice)?,
                },
                _ => None,
            };
            if quick.is_some() { Ok(quick) } else { self.among_all_rules(dice) }
        })
    }

    #[inline(always)]
    fn is_plain_journey(self, rule: usize) -> bool {
        self.runtime.rules().moves[rule].is_journey && self.runtime.state().edges.is_empty()
    }

    #[inline(always)]
    fn try_journey(self, rule: usize, dice: &mut Generator) -> Result<Option<Move>> {
        journeys::try_random(self.runtime, rule, dice, |action| self.accepts(action))
    }

    /// A legal move that begins as `start` does, if a few tries find one. Unlike `random_move`, it is not uniform.
    pub fn finish(self, start: Move, tries: usize, dice: &mut Generator) -> Result<Option<Move>> {
        self.runtime.judging(|| {
            for _ in 0..tries {
                if let Some(action) = self.fill_in(start.clone(), dice)?
                    && self.accepts(&action)?
                {
                    return Ok(Some(action));
                }
            }
            Ok(None)
        })
    }

    fn fill_in(self, mut action: Move, dice: &mut Generator) -> Result<Option<Move>> {
        for arg in &self.runtime.rules().rule(&action).args[action.args().len()..] {
            let Some(value) = self.random_value(arg, action.args(), dice)? else { return Ok(None) };
            action.push(value);
        }
        match Paths::after(self.runtime, &action) {
            Some(paths) => paths.wander(action, dice),
            None => Ok(Some(action)),
        }
    }

    fn random_value(self, arg: &ArgRule, earlier: &[Arg], dice: &mut Generator) -> Result<Option<Arg>> {
        if arg.among.is_none() {
            let state = self.runtime.state();
            let context = self.runtime.context(&state);
            if let Some(slots) = arg.spec.slots(&context).filter(|&slots| slots > 0) {
                return Ok((0..8).find_map(|_| arg.spec.pick(&context, earlier, dice.below(slots))));
            }
        }
        let mut options = Options::new();
        Moves(self.runtime).gather(arg, earlier, 0, 4096, &mut options)?;
        Ok(options.get(dice.index(options.len())).copied())
    }

    /// `None` for a move whose candidates can only be listed.
    #[inline(always)]
    fn pool(self, rule: usize) -> Option<Pool> {
        let state = self.runtime.state();
        let mut pool = Pool { rule, slots: [0; MOST_ARGS], size: 1 };
        let context = self.runtime.context(&state);
        let declared = &self.runtime.rules().moves[rule];
        if declared.path.is_some() {
            return None;
        }
        for (arg, slots) in declared.args.iter().zip(&mut pool.slots) {
            *slots = arg.slots(&context)?;
            pool.size = pool.size.saturating_mul(*slots).min(MOST_SLOTS);
        }
        Some(pool)
    }

    /// Picks a slot for each argument, and gives up at the first that stands for nothing.
    #[inline(always)]
    fn pick(self, pool: &Pool, dice: &mut Generator) -> Option<Move> {
        let state = self.runtime.state();
        let mut action = Move::new(pool.rule);
        let context = self.runtime.context(&state);
        for (arg, &slots) in self.runtime.rules().moves[pool.rule].args.iter().zip(&pool.slots) {
            action.push(arg.spec.pick(&context, action.args(), dice.below(slots))?);
        }
        Some(action)
    }

    /// Tries for a move of a phase's only rule.
    #[inline(never)]
    fn try_only_rule(self, rule: usize, dice: &mut Generator) -> Result<Option<Move>> {
        if let MoveRule { args, checks, ensures, shuttle_limit: None, path: None, .. } =
            &self.runtime.rules().moves[rule]
            && let ([ArgRule { spec, among: None, .. }], [], []) = (&args[..], &checks[..], &ensures[..])
        {
            return Ok(self.try_only_argument(rule, spec, dice));
        }
        let Some(pool) = self.pool(rule).filter(|pool| pool.size > 0) else { return Ok(None) };
        for _ in 0..QUICK_TRIES {
            if let Some(action) = self.pick(&pool, dice)
                && self.accepts(&action)?
            {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// With one argument and no script to ask, nothing need be set up twice.
    #[inline(always)]
    fn try_only_argument(self, rule: usize, spec: &ArgSpec, dice: &mut Generator) -> Option<Move> {
        let state = self.runtime.state();
        let mut action = Move::new(rule);
        let context = self.runtime.context(&state);
        let slots = spec.slots(&context).filter(|&slots| slots > 0)?;
        action.push((0..QUICK_TRIES).find_map(|_| spec.pick(&context, &[], dice.below(slots)))?);
        Some(action)
    }

    #[inline(never)]
    fn among_all_rules(self, dice: &mut Generator) -> Result<Option<Move>> {
        let mut pools = SmallVec::<[Pool; 4]>::new();
        let mut listed = Vec::new();
        let mut elusive = RuleList::new();
        for &rule in Moves(self.runtime).phase_rules() {
            if Moves(self.runtime).is_open(rule)? {
                match self.pool(rule) {
                    Some(pool) => pools.push(pool),
                    None if self.runtime.rules().moves[rule].path.is_none() => {
                        self.list_candidates(rule, &mut listed)?
                    }
                    None => match self.some_paths(rule, dice)? {
                        Some(moves) => listed.extend(moves),
                        None => elusive.push(rule),
                    },
                }
            }
        }
        let quick = match (&pools[..], &listed[..]) {
            ([only], []) if self.is_plain_journey(only.rule) => self.try_journey(only.rule, dice)?,
            _ => self.try_slots(&pools, &listed, dice)?,
        };
        if quick.is_some() {
            return Ok(quick);
        }
        for pool in &pools {
            self.list_candidates(pool.rule, &mut listed)?;
        }
        while !listed.is_empty() {
            let action = listed.swap_remove(dice.index(listed.len()));
            if self.passes_paced(&action, listed.len() as u64 + 1)? {
                return Ok(Some(action));
            }
        }
        self.first_legal(&elusive)
    }

    /// A move's candidates if they are few, or else one legal move in place of each; `None` if none is soon found.
    fn some_paths(self, rule: usize, dice: &mut Generator) -> Result<Option<Vec<Move>>> {
        let mut moves = Vec::new();
        let listing = Moves(self.runtime).each_candidate(Move::new(rule), 64, |action| {
            moves.push(action.clone());
            Ok(if moves.len() > MOST_PATHS_LISTED { Break(()) } else { Continue(()) })
        })?;
        if listing.is_continue() {
            return Ok(Some(moves));
        }
        Ok(self.finish(Move::new(rule), MOST_PATHS_LISTED, dice)?.map(|action| vec![action; MOST_PATHS_LISTED]))
    }

    fn first_legal(self, rules: &[usize]) -> Result<Option<Move>> {
        for &rule in rules {
            if let Some(action) = Moves(self.runtime).first_legal(Move::new(rule), 1)?.pop() {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// Tries slots for as long as that is likely to be quicker than listing them.
    #[inline]
    fn try_slots(self, pools: &[Pool], listed: &[Move], dice: &mut Generator) -> Result<Option<Move>> {
        let padded: u64 = pools.iter().map(|pool| pool.size).sum();
        if padded == 0 {
            return Ok(None);
        }
        let mut most_tries = FIRST_TRIES;
        let mut attempt = 0;
        while attempt < most_tries {
            attempt += 1;
            // Most moves are found before it is worth working out how long to go on.
            if attempt == FIRST_TRIES {
                let further: u64 = pools.iter().map(|pool| self.worthwhile_tries(pool)).sum();
                most_tries = MOST_TRIES.min(FIRST_TRIES + further);
            }
            let slot = dice.below(padded + listed.len() as u64);
            if let Some(action) = self.candidate_at(slot, pools, listed, dice)
                && self.passes_paced(&action, attempt)?
            {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    fn worthwhile_tries(self, pool: &Pool) -> u64 {
        let is_sparse = |arg: &ArgRule| matches!(&arg.spec.sort, ArgSort::Cell(cell) if cell.is_sparse());
        pool.size / if self.runtime.rules().moves[pool.rule].args.iter().any(is_sparse) { 1024 } else { 8 }
    }

    /// The pools' slots come first, and then one for each listed move.
    #[inline(always)]
    fn candidate_at(self, mut slot: u64, pools: &[Pool], listed: &[Move], dice: &mut Generator) -> Option<Move> {
        for pool in pools {
            if slot < pool.size {
                return self.pick(pool, dice);
            }
            slot -= pool.size;
        }
        Some(listed[slot as usize].clone())
    }

    #[inline(always)]
    fn passes_paced(self, action: &Move, attempt: u64) -> Result<bool> {
        if attempt.is_multiple_of(TRIES_PER_DEADLINE) {
            self.runtime.renew_deadline()?;
        }
        self.accepts(action)
    }

    fn list_candidates(self, rule: usize, into: &mut Vec<Move>) -> Result<()> {
        Moves(self.runtime).check_listable(&self.runtime.rules().moves[rule])?;
        let add = |action: &Move| {
            into.push(action.clone());
            Ok(Continue(()))
        };
        Moves(self.runtime).each_candidate(Move::new(rule), 64, add).map(drop)
    }
}
