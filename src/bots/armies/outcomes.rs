//! The ways in which a first move may turn out, by the real rules.

use std::sync::Arc;

use super::engagements::{self, Engagements};
use super::field::{Field, Side, Unit};
use super::fights::{Fate, Fighter};
use super::intelligence::{Intelligence, SURE_WIN, cautiously};
use super::stage;
use crate::base::Result;
use crate::bots::candidates::play_through;
use crate::bots::secrets::beliefs::Beliefs;
use crate::bots::value::weight::LOGITS_PER_LEAD;
use crate::engine::Simulator;
use crate::state::{Generator, KindId, Move, PieceId, Seat, mix};

/// A move that luck or a secret has a say in is made in this many deals.
const DEALS: u64 = 8;
/// In logits. A draw gives up the lead, or gets rid of the lag, but counts for less than any win.
const MOST_FOR_A_DRAW: f32 = 0.3;

#[derive(Clone)]
pub struct Outcome {
    pub chance: f32,
    /// In logits, for the bot.
    pub gain: f32,
    /// `None` if the game is over.
    pub sequel: Option<Sequel>,
}

#[derive(Clone)]
pub struct Sequel {
    pub field: Field,
    pub to_move: Side,
    pub engagements: Arc<Engagements>,
}

/// The simulator's position must be the bot's view, and `field` a copy of that.
pub struct Trier<'a> {
    pub simulator: &'a Simulator<'a>,
    pub beliefs: &'a Beliefs,
    pub intelligence: &'a Intelligence,
    pub field: &'a Field,
    pub engagements: Arc<Engagements>,

    pub bot: Seat,
    /// All moves are made in the same deals. The field is of the first.
    pub seed: u64,
}

impl Trier<'_> {
    pub fn outcomes(&self, action: &Move) -> Result<Vec<Outcome>> {
        self.simulator.check_cancelled()?;
        let target = action.cells().last().and_then(|cell| self.field.unit_at(cell, Side::Rivals));
        let mut outcomes = match target.filter(|&unit| self.field.units[unit].is_hidden) {
            Some(unit) => self.by_kind(action, unit)?,
            None => self.by_deal(action)?,
        };
        if let [only @ Outcome { sequel: None, .. }] = &mut outcomes[..]
            && only.gain.abs() > MOST_FOR_A_DRAW
        {
            only.gain = only.gain.signum() * SURE_WIN;
        }
        for sequel in outcomes.iter_mut().filter_map(|outcome| outcome.sequel.as_mut()) {
            if !sequel.field.is_a_step_from(self.field, &self.intelligence.lore.gaits) {
                sequel.engagements = engagements::find(&sequel.field, self.intelligence).into();
                self.simulator.charge(20 * sequel.field.units.len());
            }
        }
        Ok(outcomes)
    }

    pub fn in_deal<T>(&self, number: u64, work: impl FnOnce(&mut Generator) -> Result<T>) -> Result<T> {
        self.beliefs.in_deal(self.simulator, &mut Generator::new(mix(&[self.seed, number])), work)
    }

    /// For a move that is aimed at a hidden piece: once for each kind that it may be.
    fn by_kind(&self, action: &Move, target: usize) -> Result<Vec<Outcome>> {
        let hidden = self.field.units[target];
        let total: f32 = self.intelligence.kinds_of(&hidden).map(|(_, chance)| chance).sum();
        let mut outcomes: Vec<Outcome> = Vec::new();
        // Fights are slow, so of the kinds that have the same fate by the lore, only one is tried.
        let mut tried: Vec<(Fate, Outcome)> = Vec::new();
        self.in_deal(0, |dice| {
            for (kind, chance) in self.intelligence.kinds_of(&hidden) {
                let fate = self.sure_fate(action, target, kind);
                let outcome = match tried.iter().find(|(known, _)| Some(*known) == fate) {
                    Some((_, alike)) => self.recast(alike.clone(), target, kind),
                    None => self.make_against(action, target, kind, dice)?,
                };
                tried.extend(fate.map(|fate| (fate, outcome.clone())));
                let outcome = Outcome { chance: chance / total, gain: cautiously(outcome.gain), ..outcome };
                // Where the piece lives, it stands for all the kinds that would.
                if let Some(Sequel { field, .. }) = &mut merge(&mut outcomes, outcome).sequel {
                    let unit = field.units[target];
                    let earlier = if unit.identity == hidden.identity { unit.kinds } else { 0 };
                    field.replace(target, Unit { identity: hidden.identity, kinds: earlier | 1 << kind, ..unit });
                }
            }
            Ok(())
        })?;
        if outcomes.is_empty() { self.by_deal(action) } else { Ok(outcomes) }
    }

    /// `None` for a move that is no ordinary attack, or for a fight that luck has a say in.
    fn sure_fate(&self, action: &Move, target: usize, kind: KindId) -> Option<Fate> {
        let fights = &self.intelligence.lore.fights;
        let (from, to) = action.ends().filter(|_| usize::from(action.rule) == fights.rule)?;
        let attacker = self.field.units[self.field.unit_at(from, Side::Own)?].identity as KindId;
        let attacker =
            Fighter { kind: attacker, ground: self.field.ground(if fights.steps_first { to } else { from }) };
        let defender = Fighter { kind, ground: self.field.ground(self.field.units[target].cell?) };
        fights.fate(attacker, defender).copied().filter(Fate::is_sure)
    }

    fn make_against(&self, action: &Move, target: usize, kind: KindId, dice: &mut Generator) -> Result<Outcome> {
        self.simulator.reseed(dice.number());
        self.simulator.trying(|| {
            stage::recast(self.simulator, PieceId(target as u32), kind);
            Ok(self.make(action, self.field, dice)?.0)
        })
    }

    /// The same outcome, had the target turned out to be of this kind.
    fn recast(&self, mut outcome: Outcome, target: usize, kind: KindId) -> Outcome {
        if let Some(Sequel { field, .. }) = &mut outcome.sequel
            && let shown @ Unit { cell: Some(_), is_hidden: false, .. } = field.units[target]
        {
            let other = Unit { identity: kind.into(), kinds: 1 << kind, ..shown };
            outcome.gain += self.intelligence.worth_of(&shown) - self.intelligence.worth_of(&other);
            field.replace(target, other);
        }
        outcome
    }

    fn by_deal(&self, action: &Move) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for number in 0..DEALS {
            let (outcome, may_vary) = self.in_deal(number, |dice| {
                // In fog, each deal has other pieces on the board.
                let dealt = (number > 0).then(|| self.present_field());
                self.make(action, dealt.as_ref().unwrap_or(self.field), dice)
            })?;
            if number == 0 && !may_vary {
                return Ok(vec![outcome]);
            }
            merge(&mut outcomes, Outcome { chance: 1.0 / DEALS as f32, ..outcome });
        }
        Ok(outcomes)
    }

    fn present_field(&self) -> Field {
        let Intelligence { lore, identities, .. } = self.intelligence;
        let mut field = Field::new(&self.simulator.state(), self.bot, lore, identities);
        for (unit, before) in field.units.iter_mut().zip(&self.field.units) {
            unit.may_win = before.may_win;
        }
        self.simulator.charge(field.area() + field.units.len());
        field
    }

    /// Says too whether it might have turned out otherwise.
    fn make(&self, action: &Move, before: &Field, dice: &mut Generator) -> Result<(Outcome, bool)> {
        let simulator = self.simulator;
        let advice_before = self.advice()?;
        let has_asked = play_through(simulator, action, dice)?;
        if let Some(gain) = self.gain_by_result() {
            return Ok((Outcome { chance: 1.0, gain, sequel: None }, true));
        }
        let field = self.present_field();
        let by_pieces = self.intelligence.balance(&field) - self.intelligence.balance(before);
        let gain = by_pieces + self.advice()? - advice_before;
        let secrets = |field: &Field| field.standing(Side::Rivals).filter(|(_, unit, _)| unit.is_hidden).count();
        let may_vary = has_asked || simulator.state().dice.has_rolled() || secrets(&field) != secrets(before);
        let to_move = if simulator.state().turn().mover == self.bot { Side::Own } else { Side::Rivals };
        let sequel = Sequel { field, to_move, engagements: self.engagements.clone() };
        Ok((Outcome { chance: 1.0, gain, sequel: Some(sequel) }, may_vary))
    }

    /// `None` while the game goes on.
    fn gain_by_result(&self) -> Option<f32> {
        let state = self.simulator.state();
        let winners = state.order.verdict()?.winners;
        Some(match winners.contains(state.order.seating().seat_of(self.bot)) {
            true => self.intelligence.stake(Side::Own),
            false if winners.is_empty() => -self.intelligence.lead.clamp(-MOST_FOR_A_DRAW, MOST_FOR_A_DRAW),
            false => -self.intelligence.stake(Side::Rivals),
        })
    }

    /// The bot's lead by the `evaluate` hooks, in logits.
    fn advice(&self) -> Result<f32> {
        if self.simulator.rules().hooks.evaluate.is_empty() {
            return Ok(0.0);
        }
        let team = self.simulator.state().teams().of(self.bot);
        let seats = self.simulator.state().order.in_play();
        let mut lead = 0.0;
        for seat in seats.iter() {
            let worth = self.simulator.evaluate(seat)?.clamp(-1e6, 1e6);
            lead += if team.contains(seat) { worth } else { -worth };
        }
        Ok(LOGITS_PER_LEAD * lead as f32)
    }
}

/// Outcomes that leave the same cells taken are searched as one. Gives that one.
fn merge(outcomes: &mut Vec<Outcome>, new: Outcome) -> &mut Outcome {
    let is_alike = |known: &Outcome| match (&known.sequel, &new.sequel) {
        (Some(one), Some(other)) => one.to_move == other.to_move && one.field.has_same_cells(&other.field),
        (None, None) => known.gain == new.gain,
        _ => false,
    };
    let Some(place) = outcomes.iter().position(is_alike) else {
        outcomes.push(new);
        let last = outcomes.len() - 1;
        return &mut outcomes[last];
    };
    let known = &mut outcomes[place];
    known.chance += new.chance;
    known.gain += (new.gain - known.gain) * new.chance / known.chance;
    known
}
