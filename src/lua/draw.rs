//! Random legal moves, without listing them all.

use std::ops::ControlFlow::Continue;

use smallvec::SmallVec;

use super::{ArgRule, Host, MoveRule};
use crate::base::Result;
use crate::moves::{ArgSort, Options, Reach, Scene};
use crate::state::{Arg, Cell, Generator, MOST_ARGS, Move, Seat, State};

/// Keeps the sum of many moves' slots from overflowing.
const MOST_SLOTS: u64 = 1 << 50;
const JOURNEY_TRIES: usize = 60;
const QUICK_TRIES: usize = 12;
const MOST_TRIES: u64 = 100_000;

/// One move's candidates, each argument padded to a fixed number of slots.
struct Pool {
    rule: usize,
    slots: [u64; MOST_ARGS],
    size: u64,
}

/// The cells of a seat's pieces that go near, and of those that go far.
#[inline]
fn by_range<'a>(
    state: &State,
    reach: &Reach,
    seat: Seat,
    cells: &'a mut SmallVec<[Cell; 64]>,
) -> (&'a [Cell], &'a [Cell]) {
    let own = state.cells_of(seat);
    cells.resize(own.len(), Cell(0));
    let (cells, far_kinds, mut near_end, mut far_start) =
        (&mut cells[..], reach.kinds & !reach.near_kinds, 0, own.len());
    // Each cell is written at both ends and kept at one at most, since a branch here would be mispredicted often.
    for cell in own.iter() {
        let kind = state.piece_at(cell).map_or(0, |id| 1 << state.piece(id).kind);
        (cells[near_end], cells[far_start - 1]) = (cell, cell);
        near_end += usize::from(kind & reach.near_kinds != 0);
        far_start -= usize::from(kind & far_kinds != 0);
    }
    (&cells[..near_end], &cells[far_start..])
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

    /// Tries for a move of a phase's only rule, `FROM TO` by the piece's own patterns. Where some kinds go much further
    /// than others, the others get fewer slots, so that few draws miss.
    #[inline(never)]
    fn draw_journey(&self, rule: usize, dice: &mut Generator) -> Result<Option<Move>> {
        let (reach, args, mover) = (&self.rules().reaches.moves, &self.rules().moves[rule].args, self.mover());
        let patterns = |state: &State, cell| state.piece_at(cell).map(|id| (id, reach.of_kind(state.piece(id).kind)));
        let (is_uneven, mut starts) = (reach.near_kinds != 0, SmallVec::new());
        let (near, far) =
            if is_uneven { by_range(&self.state(), reach, mover, &mut starts) } else { Default::default() };
        let near_total = near.len() as u64 * u64::from(reach.near_slots);
        let total = near_total + far.len() as u64 * u64::from(reach.most_slots);
        for _ in 0..if is_uneven && total == 0 { 0 } else { JOURNEY_TRIES } {
            let state = self.state();
            let (own, scene, mut action) = (state.cells_of(mover), self.scene(&state), Move::new(rule));
            let (from, slot) = if is_uneven {
                let slot = dice.below(total);
                let (cells, slot, each) = match slot.checked_sub(near_total) {
                    Some(rest) => (far, rest, reach.most_slots),
                    None => (near, slot, reach.near_slots),
                };
                (Some(cells[(slot / u64::from(each)) as usize]), (slot % u64::from(each)) as u32)
            } else {
                (own.nth(dice.index(own.len())), dice.below(reach.most_slots.into()) as u32)
            };
            let Some((from, (piece, patterns))) = from.and_then(|from| Some((from, patterns(&state, from)?))) else {
                break;
            };
            let Some(to) = patterns.pick(&scene, piece, from, slot) else { continue };
            [from, to].into_iter().for_each(|cell| action.push(Arg::Cell(cell)));
            let sifts = |index: usize, cell| matches!(&args[index].spec.sort, ArgSort::Cell(arg) if arg.filters.len() == 1 || arg.sifts(&scene, action.args(), cell, true));
            let is_admitted = sifts(0, from) && sifts(1, to);
            drop(state);
            if is_admitted && self.passes_checks(&action)? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// A legal move, each as likely as any other.
    ///
    /// It draws slots and starts again on a miss, which is uniform over whole moves, and asks scripts only about what
    /// it draws. After many misses it lists the candidates and tries them in a random order.
    #[inline]
    pub fn draw(&self, dice: &mut Generator) -> Result<Option<Move>> {
        self.judging(|| {
            let quick = match *self.phase_rules() {
                [rule] if self.rules().moves[rule].is_journey && !self.state().has_edges() => {
                    self.draw_journey(rule, dice)?
                }
                [rule] if self.is_open(rule)? => self.draw_from_one(rule, dice)?,
                _ => None,
            };
            if quick.is_some() { Ok(quick) } else { self.draw_from_all(dice) }
        })
    }

    /// Tries for a move of a phase's only rule.
    #[inline(never)]
    fn draw_from_one(&self, rule: usize, dice: &mut Generator) -> Result<Option<Move>> {
        if let MoveRule { args, checks, shuttle_limit: None, .. } = &self.rules().moves[rule]
            && let ([ArgRule { spec, among: None, .. }], []) = (&args[..], &checks[..])
        {
            // With one argument and no script to ask, nothing need be set up twice.
            let (state, mut action) = (self.state(), Move::new(rule));
            let scene = self.scene(&state);
            let Some(slots) = spec.slots(&scene).filter(|&slots| slots > 0) else { return Ok(None) };
            let Some(arg) = (0..QUICK_TRIES).find_map(|_| spec.pick(&scene, &[], dice.below(slots))) else {
                return Ok(None);
            };
            action.push(arg);
            return Ok(Some(action));
        }
        let Some(pool) = self.pool(&self.scene(&self.state()), rule).filter(|pool| pool.size > 0) else {
            return Ok(None);
        };
        for _ in 0..QUICK_TRIES {
            let candidate = self.pick(&pool, dice);
            if candidate.as_ref().map_or(Ok(false), |action| self.passes_checks(action))? {
                return Ok(candidate);
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn draw_from_all(&self, dice: &mut Generator) -> Result<Option<Move>> {
        let (mut pools, mut listed) = (SmallVec::<[Pool; 4]>::new(), Vec::new());
        for &rule in self.phase_rules() {
            if self.is_open(rule)? {
                let pool = self.pool(&self.scene(&self.state()), rule);
                match pool {
                    Some(pool) => pools.push(pool),
                    None => self.list_candidates(rule, &mut listed)?,
                }
            }
        }
        let padded: u64 = pools.iter().map(|pool| pool.size).sum();
        for attempt in 1..=if padded == 0 { 0 } else { (16 + padded / 8).min(MOST_TRIES) } {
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
        let add = |action: &Move| {
            into.push(*action);
            Ok(Continue(()))
        };
        self.each_candidate(Move::new(rule), 64, add).map(drop)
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
