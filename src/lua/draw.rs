//! Random legal moves, without listing them all.

use std::ops::ControlFlow::Continue;

use smallvec::SmallVec;

use super::Host;
use crate::base::Result;
use crate::moves::{Options, Patterns, Scene};
use crate::state::{Arg, Cell, Generator, MOST_ARGS, Move};

/// Keeps the sum of many moves' slots from overflowing.
const MOST_SLOTS: u64 = 1 << 50;
const MOST_TRIES: u64 = 100_000;

/// One move's candidates, each argument padded to a fixed number of slots.
struct Pool {
    rule: usize,
    slots: [u64; MOST_ARGS],
    size: u64,
}

impl Host {
    #[inline]
    fn pool(&self, scene: &Scene, rule: usize) -> Option<Pool> {
        let mut pool = Pool { rule, slots: [0; MOST_ARGS], size: 1 };
        for (arg, slots) in self.rules().moves[rule].args.iter().zip(&mut pool.slots) {
            *slots = arg.spec.slots(scene).filter(|_| arg.among.is_none())?;
            pool.size = pool.size.saturating_mul(*slots).min(MOST_SLOTS);
        }
        Some(pool)
    }

    /// Draws a slot for each argument, and gives up at the first that stands for nothing.
    #[inline]
    fn pick(&self, pool: &Pool, dice: &mut Generator) -> Option<Move> {
        let (state, mut action) = (self.state(), Move::new(pool.rule));
        let scene = self.scene(&state);
        for (arg, &slots) in self.rules().moves[pool.rule].args.iter().zip(&pool.slots) {
            action.push(arg.spec.pick(&scene, action.args(), dice.below(slots))?);
        }
        Some(action)
    }

    /// Tries for a move of a phase's only rule, `FROM TO` by the piece's own patterns, where some pieces go much further
    /// than others. Each piece gets just its own slots, so that few draws miss.
    fn draw_journey(&self, rule: usize, dice: &mut Generator) -> Result<Option<Move>> {
        let [from, to] = &self.rules().moves[rule].args[..] else { return Ok(None) };
        let (mut starts, mut total) = (SmallVec::<[(Cell, u32); 64]>::new(), 0);
        {
            let state = self.state();
            let scene = self.scene(&state);
            for cell in state.cells_of(scene.mover).iter() {
                total +=
                    state.piece_at(cell).and_then(|id| scene.reaches.moves.of(&scene, id)).map_or(0, Patterns::slots);
                starts.push((cell, total));
            }
        }
        for attempt in 1..=u64::from(total / 4).min(MOST_TRIES) {
            let slot = dice.below(total.into()) as u32;
            let (cell, end) = starts[starts.partition_point(|(_, end)| *end <= slot)];
            let (mut action, state) = (Move::new(rule), self.state());
            let scene = self.scene(&state);
            action.push(Arg::Cell(cell));
            if let Some(target) = to
                .spec
                .pick(&scene, action.args(), (end - 1 - slot).into())
                .filter(|_| from.spec.admits(&scene, &[], Arg::Cell(cell)))
            {
                drop(state);
                action.push(target);
                if self.passes_paced(&action, attempt)? {
                    return Ok(Some(action));
                }
            }
        }
        Ok(None)
    }

    /// A legal move, each as likely as any other.
    ///
    /// It draws slots and starts again on a miss, which is uniform over whole moves, and asks scripts only about what
    /// it draws. After many misses it lists the candidates and tries them in a random order.
    pub fn draw(&self, dice: &mut Generator) -> Result<Option<Move>> {
        self.judging(|| {
            if let &[rule] = self.phase_rules()
                && self.rules().moves[rule].is_uneven_journey
                && !self.state().has_edges()
                && let Some(action) = self.draw_journey(rule, dice)?
            {
                return Ok(Some(action));
            }
            let (mut pools, mut unbounded) = (SmallVec::<[Pool; 4]>::new(), SmallVec::<[usize; 4]>::new());
            for &rule in self.phase_rules() {
                if self.is_open(rule)? {
                    match self.pool(&self.scene(&self.state()), rule) {
                        Some(pool) => pools.push(pool),
                        None => unbounded.push(rule),
                    }
                }
            }
            let mut listed = Vec::new();
            unbounded.iter().try_for_each(|&rule| self.list_candidates(rule, &mut listed))?;
            let padded: u64 = pools.iter().map(|pool| pool.size).sum();
            for attempt in 1..=if padded == 0 { 0 } else { (8 + padded / 8).min(MOST_TRIES) } {
                let mut slot = dice.below(padded + listed.len() as u64);
                let candidate =
                    match pools.iter().find(|pool| slot.checked_sub(pool.size).map(|rest| slot = rest).is_none()) {
                        Some(pool) => self.pick(pool, dice),
                        None => Some(listed[slot as usize]),
                    };
                if let Some(action) = candidate
                    && self.passes_paced(&action, attempt)?
                {
                    return Ok(Some(action));
                }
            }
            pools.iter().try_for_each(|pool| self.list_candidates(pool.rule, &mut listed))?;
            while !listed.is_empty() {
                let action = listed.swap_remove(dice.index(listed.len()));
                if self.passes_paced(&action, listed.len() as u64 + 1)? {
                    return Ok(Some(action));
                }
            }
            Ok(None)
        })
    }

    #[inline]
    fn passes_paced(&self, action: &Move, attempt: u64) -> Result<bool> {
        if attempt.is_multiple_of(64) {
            self.pace(self.rules().rule(action), 0)?;
        }
        self.passes_checks(action)
    }

    fn list_candidates(&self, rule: usize, into: &mut Vec<Move>) -> Result<()> {
        self.check_listable(&self.rules().moves[rule])?;
        self.each_candidate(Move::new(rule), 64, |action| Ok(Continue(into.push(*action)))).map(drop)
    }

    /// A legal move that begins as `start` does, if a few tries find one. It draws argument by argument, so is not uniform.
    pub fn sample(&self, start: Move, tries: usize, dice: &mut Generator) -> Result<Option<Move>> {
        self.judging(|| {
            'tries: for _ in 0..tries {
                let mut action = start;
                for arg in &self.rules().rule(&start).args[start.args().len()..] {
                    let picked = {
                        let state = self.state();
                        let scene = self.scene(&state);
                        let slots = arg.spec.slots(&scene).filter(|&slots| slots > 0 && arg.among.is_none());
                        slots.map(|slots| (0..8).find_map(|_| arg.spec.pick(&scene, action.args(), dice.below(slots))))
                    };
                    let value = match picked {
                        Some(value) => value,
                        None => {
                            let mut options = Options::new();
                            self.gather(arg, action.args(), 0, 4096, &mut options)?;
                            options.get(dice.index(options.len())).copied()
                        }
                    };
                    let Some(value) = value else { continue 'tries };
                    action.push(value);
                }
                if self.passes_checks(&action)? {
                    return Ok(Some(action));
                }
            }
            Ok(None)
        })
    }
}
