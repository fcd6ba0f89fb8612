//! Exact looks one move ahead, at far more moves than the tree could hold: a win in one, and a rival's.

use std::cmp::Reverse;

use super::candidates::{self, Found, Occasion, is_special, play_through};
use super::focus::Focus;
use super::secrets::beliefs::Beliefs;
use crate::base::Result;
use crate::engine::Simulator;

use crate::state::{Generator, Move, Seat, Verdict};

/// A sort with no more moves than this has them all looked at. Of any other, those nearest to the action are.
const FEW_MOVES: usize = 128;
/// How many of those are looked at for a win, for the square root of the budget: of an ordinary sort, and of a special
/// move.
const ORDINARY_FOR_A_WIN: usize = 4;
const SPECIALS_FOR_A_WIN: usize = 16;
/// And how many to stop a rival's win, for its square. The most is every move, on any bundled board.
const TO_STOP_A_WIN: usize = 4;
const MOST_TO_STOP_A_WIN: usize = 25_000;
/// A move wins for sure if it does so in this many deals.
const DEALS_FOR_A_WIN: usize = 12;
/// A threat is tried in this many deals, and counts if it wins in all but one.
const DEALS_FOR_A_THREAT: usize = 6;
const MOST_THREATS: usize = 4;
const MOST_SAVERS_OF_A_SORT: usize = 6;

/// An ordinary move with which a rival would win.
#[derive(PartialEq)]
pub struct Threat {
    seat: Seat,
    action: Move,
}

pub enum Wins {
    Sure(Move),
    /// These won in some deal, or with some dice.
    Possible(Vec<Move>),
}

/// The simulator's position must be the bot's view.
pub struct Solver<'a> {
    pub simulator: &'a Simulator<'a>,
    pub beliefs: &'a Beliefs,
    /// The search's budget.
    pub units: usize,
}

fn wins_at_once(simulator: &Simulator, action: &Move, dice: &mut Generator) -> Result<bool> {
    let player = simulator.player();
    simulator.trying(|| {
        play_through(simulator, action, dice)?;
        let order = &simulator.state().order;
        Ok(order.verdict().is_some_and(|verdict| verdict.winners.contains(order.seating().seat_of(player))))
    })
}

impl Solver<'_> {
    /// Where the bot sits in the position that is being imagined.
    fn seat(&self) -> Option<Seat> {
        self.simulator.viewer.map(|bot| self.simulator.state().order.seating().seat_of(bot))
    }

    fn allowance(&self, rule: usize) -> usize {
        self.units.isqrt() * if is_special(self.simulator, rule) { SPECIALS_FOR_A_WIN } else { ORDINARY_FOR_A_WIN }
    }

    /// Ordinary moves come first, so that no special move is spent on what they can do.
    pub fn wins(&self, promising: &[Move], focus: &Focus, dice: &mut Generator) -> Result<Wins> {
        let simulator = self.simulator;
        let found = Found::all_if_few(simulator, focus, FEW_MOVES, |rule| self.allowance(rule), dice)?;
        let mut moves = [promising, &found.moves].concat();
        moves.sort_by_key(|action| is_special(simulator, action.rule));
        let possible =
            self.beliefs.in_deal(simulator, dice, |dice| winning_among(simulator, &moves, DEALS_FOR_A_WIN, dice))?;
        for action in &possible {
            if self.count_deals(DEALS_FOR_A_WIN, dice, |dice| wins_at_once(simulator, action, dice))? == DEALS_FOR_A_WIN
            {
                return Ok(Wins::Sure(action.clone()));
            }
        }
        Ok(Wins::Possible(possible))
    }

    /// If a move lets a rival win at once, the moves that do most to stop that. Otherwise, or if none does, nothing.
    pub fn savers(&self, action: &Move, dice: &mut Generator) -> Result<Vec<Move>> {
        let simulator = self.simulator;
        let turn = simulator.state().turn().number;
        let keeps_turn = |_: &mut Generator| simulator.play(action).map(|()| simulator.state().turn().number == turn);
        if simulator.rules().rule(action).free && self.beliefs.in_deal(simulator, dice, keeps_turn)? {
            return Ok(Vec::new());
        }
        let mut threats = self.threats_after(action, dice)?;
        if threats.is_empty() {
            return Ok(Vec::new());
        }
        let focus = Focus::new(threats.iter().flat_map(|threat| threat.action.cells()), dice.number());
        let allowance = (TO_STOP_A_WIN * self.units.min(MOST_TO_STOP_A_WIN).pow(2)).min(MOST_TO_STOP_A_WIN);
        let mut moves = Found::all_if_few(simulator, &focus, FEW_MOVES, |_| allowance, dice)?.moves;
        let heat = |action: &Move| action.cells().map(|cell| focus.heat(simulator, cell)).fold(0.0, f32::max);
        moves.sort_by_cached_key(|action| Reverse(heat(action).to_bits()));

        let mut least = self.danger(action, &threats, dice)?;
        let mut savers = Vec::<Move>::new();
        for other in moves {
            simulator.check_cancelled()?;
            let is_wanted = |danger: usize, savers: &[Move]| {
                let alike = savers.iter().filter(|saver| saver.rule == other.rule).count();
                danger < least || (danger == least && !savers.is_empty() && alike < MOST_SAVERS_OF_A_SORT)
            };
            if !is_wanted(0, &savers) || !is_wanted(self.danger(&other, &threats, dice)?, &savers) {
                continue;
            }
            // It stops the threats that are known, and may leave or make another.
            let mut further = self.threats_after(&other, dice)?;
            further.retain(|threat| !threats.contains(threat));
            threats.extend(further);
            let danger = self.danger(&other, &threats, dice)?;
            if is_wanted(danger, &savers) {
                savers.retain(|_| danger == least);
                savers.push(other);
                least = danger;
            }
        }
        Ok(savers)
    }

    /// In how many of some deals `holds` is true.
    fn count_deals(
        &self,
        deals: usize,
        dice: &mut Generator,
        holds: impl Fn(&mut Generator) -> Result<bool>,
    ) -> Result<usize> {
        (0..deals).map(|_| self.beliefs.in_deal(self.simulator, dice, &holds).map(usize::from)).sum()
    }

    /// The rivals whose turns would follow the move just made, in their order.
    fn rivals_to_come(&self) -> Vec<Seat> {
        let state = self.simulator.state();
        let Some((bot, next)) = self.seat().zip(state.to_move()) else { return Vec::new() };
        let seats = [next].into_iter().chain(state.order.seats_after(next).take_while(|&seat| seat != bot));
        seats
            .filter(|&seat| state.teams().are_rivals(bot, Some(seat)) && (seat == next || state.order.is_play()))
            .collect()
    }

    /// Runs `work` at the start of a rival's turn, if it gets one.
    fn in_turn_of<T: Default>(&self, rival: Seat, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let simulator = self.simulator;
        if simulator.to_move() == Some(rival) {
            return simulator.trying(work);
        }
        let found = simulator.trying(|| {
            simulator.skip_to(rival)?;
            if simulator.to_move() == Some(rival) { work() } else { Ok(T::default()) }
        });
        // To skip a seat's move can make a position that the rules never would, so an error there proves nothing.
        found.or_else(|error| if error.is_interruption() { Err(error) } else { Ok(T::default()) })
    }

    /// The threats that a move leaves, whatever the deal and the dice; or, for a gamble, with some dice.
    fn threats_after(&self, action: &Move, dice: &mut Generator) -> Result<Vec<Threat>> {
        let (mut found, is_gamble) = self.wins_left_by(action, dice)?;
        if is_gamble {
            for _ in 1..DEALS_FOR_A_THREAT {
                if !found.is_empty() {
                    break;
                }
                (found, _) = self.wins_left_by(action, dice)?;
            }
            return Ok(found);
        }
        let simulator = self.simulator;
        let mut threats = Vec::new();
        for threat in found {
            let wins =
                |dice: &mut Generator| play_through(simulator, action, dice).and_then(|_| self.stands(&threat, dice));
            if self.count_deals(DEALS_FOR_A_THREAT, dice, wins)? + 1 >= DEALS_FOR_A_THREAT {
                threats.push(threat);
            }
        }
        Ok(threats)
    }

    /// How rivals could win after a move in one deal, and whether it is a gamble: a special move that rolls dice.
    fn wins_left_by(&self, action: &Move, dice: &mut Generator) -> Result<(Vec<Threat>, bool)> {
        let simulator = self.simulator;
        self.beliefs.in_deal(simulator, dice, |dice| {
            play_through(simulator, action, dice)?;
            let is_gamble = is_special(simulator, action.rule) && simulator.state().dice.has_rolled();
            let mut threats = Vec::new();
            for seat in self.rivals_to_come() {
                let winning = self.in_turn_of(seat, || {
                    let promising = candidates::promising(simulator, Occasion::Imagined, dice)?;
                    let focus = candidates::focus_on(&promising, dice);
                    let allowance = |rule| if is_special(simulator, rule) { 0 } else { self.allowance(rule) };
                    let found = Found::all_if_few(simulator, &focus, FEW_MOVES, allowance, dice)?;
                    winning_among(simulator, &found.moves, MOST_THREATS, dice)
                })?;
                threats.extend(winning.into_iter().map(|action| Threat { seat, action }));
            }
            Ok((threats, is_gamble))
        })
    }

    /// Whether a threat wins after the move just made.
    fn stands(&self, threat: &Threat, dice: &mut Generator) -> Result<bool> {
        let wins =
            || Ok(self.simulator.is_legal(&threat.action)? && wins_at_once(self.simulator, &threat.action, dice)?);
        Ok(self.rivals_to_come().contains(&threat.seat) && self.in_turn_of(threat.seat, wins)?)
    }

    /// How badly these threats stand after a move, over some deals. The next seat's count double, since a later
    /// seat's may yet be stopped by another.
    fn danger(&self, action: &Move, threats: &[Threat], dice: &mut Generator) -> Result<usize> {
        let simulator = self.simulator;
        let mut total = 0;
        for deals in 1..=DEALS_FOR_A_THREAT {
            let (danger, may_vary) = self.beliefs.in_deal(simulator, dice, |dice| {
                let has_asked = play_through(simulator, action, dice)?;
                let may_vary = has_asked || simulator.state().dice.has_rolled() || simulator.rules().has_hidden_pieces;
                let has_lost = |verdict: &Verdict| !verdict.winners.is_empty() && !verdict.winners.admits(self.seat());
                let mut danger = 2 * usize::from(simulator.state().order.verdict().is_some_and(has_lost));
                for threat in threats {
                    let is_next = [Some(threat.seat), self.seat()].contains(&simulator.to_move());
                    let weight = 1 + usize::from(is_next);
                    if weight > danger && self.stands(threat, dice)? {
                        danger = weight;
                    }
                }
                Ok((danger, may_vary))
            })?;
            if deals == 1 && !may_vary {
                return Ok(danger * DEALS_FOR_A_THREAT);
            }
            total += danger;
        }
        Ok(total)
    }
}

/// The first few of these moves that win in the position as it has been dealt.
fn winning_among(simulator: &Simulator, moves: &[Move], most: usize, dice: &mut Generator) -> Result<Vec<Move>> {
    let mut winning = Vec::new();
    for action in moves {
        simulator.check_cancelled()?;
        if winning.len() < most && !winning.contains(action) && wins_at_once(simulator, action, dice)? {
            winning.push(action.clone());
        }
    }
    Ok(winning)
}
