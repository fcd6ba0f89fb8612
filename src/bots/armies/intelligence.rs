//! What the bot believes during one decision, and what it expects of a fight. All worths are in logits.

use std::sync::Arc;

use super::field::{Field, Side, Unit};
use super::fights::{Fate, Fighter};
use super::gaits::Kinds;
use super::identities::Identities;
use super::lore::Lore;
use super::worths::{self, BySide};
use crate::board::Cell;
use crate::bots::value::weight::chance_of;
use crate::state::{KindId, State};

/// A secret is worth this share of its piece, and this share of a usual piece.
const SECRECY: f32 = 0.33;
const BLUFF: f32 = 0.05;
/// It is of use only as a trap, so it is worth no more than this share of the best piece that could walk into that.
const BEST_CATCH: f32 = 0.5;
/// What finding out a rival's piece is worth grows by this in each turn, so that a game never stands still.
const IMPATIENCE: f32 = 0.00015;
/// A rival cannot tell which of the bot's hidden pieces it would gain by attacking, so only this share of that counts.
/// It is less for one that has never moved, and so may be a trap.
const BOLDNESS: f32 = 0.8;
const BOLDNESS_IF_UNMOVED: f32 = 0.4;
/// What a win is worth where it is only a chance. The bot gambles little, since a hidden piece will still be there
/// later, for a cheaper one to try. It fears its rivals' gambles the more, the further it is ahead.
const OWN_STAKE: f32 = 0.9;
const MOST_STAKE: f32 = 7.0;
/// How many times over the bot counts what it loses by attacking a hidden piece, which it need not do.
const CAUTION: f32 = 1.8;
/// How many times over it counts an attack by a hidden piece on a known one, since rivals choose whom to send.
const FEAR: f32 = 1.7;
/// The worth of a win that is sure.
pub const SURE_WIN: f32 = 20.0;

pub struct Intelligence {
    pub lore: Arc<Lore>,
    pub identities: Identities,

    /// In how many turns running a piece may cross one boundary.
    pub most_crossings: usize,
    /// That of a usual piece.
    pub usual_worth: f32,
    /// The bot's, by the pieces.
    pub lead: f32,
    worths: BySide,
    secrets: BySide,
    curiosity: f32,
    stakes: [f32; 2],
}

/// What an attack is expected to gain for its side, and how it is likeliest to end.
pub struct Forecast {
    pub gain: f32,
    /// The chance that the defender falls.
    pub fells: f32,
    /// `None` if the attacker is unlikely to be of a kind that would make the attack.
    pub likeliest: Option<Ending>,
}

/// One way for a fight to end, with the kinds for which it ends so.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    chance: f32,
    pub attacker_falls: bool,
    pub defender_falls: bool,
    pub attacker_kinds: Kinds,
    pub defender_kinds: Kinds,
    pub ends_the_game: bool,
}

impl Intelligence {
    pub fn new(state: &State, lore: Arc<Lore>, identities: Identities, field: &Field, most_crossings: usize) -> Self {
        let kinds = state.schema.kinds.len();
        let mut counts = [vec![0.0; kinds], vec![0.0; kinds]];
        for unit in field.units.iter().filter(|unit| unit.cell.is_some()) {
            for &(kind, chance) in identities.get(unit.identity as usize) {
                counts[unit.side as usize][usize::from(kind)] += chance;
            }
        }
        let worths = worths::appraise(&state.schema, &lore, &counts);
        let [own, rivals] = [0, 1].map(|side| worths::total(&worths[side], &counts[side]));
        let usual_worth = (own + rivals) / counts.iter().flatten().sum::<f32>().max(1.0);
        let secrets = [0, 1].map(|side| {
            let most = BEST_CATCH * worths::dearest(&worths[1 - side], &counts[1 - side]);
            worths[side].iter().map(|worth| (SECRECY * worth + BLUFF * usual_worth).min(most)).collect()
        });
        Self {
            lore,
            identities,
            most_crossings,
            usual_worth,
            lead: own - rivals,
            secrets,
            worths,
            curiosity: IMPATIENCE * state.turn().number as f32,
            stakes: [OWN_STAKE, (1.0 / chance_of(rivals - own)).min(MOST_STAKE)],
        }
    }

    /// What a win is worth to a side, where it is only a chance.
    pub fn stake(&self, side: Side) -> f32 {
        self.stakes[side as usize]
    }

    /// A unit's kinds with their chances, which may add up to less than 1.
    #[inline]
    pub fn kinds_of(&self, unit: &Unit) -> impl Iterator<Item = (KindId, f32)> + Clone + use<'_> {
        let kinds = unit.kinds;
        self.identities.get(unit.identity as usize).iter().copied().filter(move |(kind, _)| kinds >> kind & 1 != 0)
    }

    /// The chance that a unit is one of some kinds.
    #[inline]
    pub fn chance_of_being(&self, unit: &Unit, kinds: Kinds) -> f32 {
        self.expected(unit, |kind| f32::from(kinds >> kind & 1 != 0))
    }

    #[inline]
    fn expected(&self, unit: &Unit, of_kind: impl Fn(KindId) -> f32) -> f32 {
        let mut sum = 0.0;
        let mut total = f32::MIN_POSITIVE;
        for (kind, chance) in self.kinds_of(unit) {
            sum += chance * of_kind(kind);
            total += chance;
        }
        sum / total
    }

    #[inline]
    fn secret(&self, unit: &Unit, kind: KindId) -> f32 {
        if unit.is_hidden { self.secrets[unit.side as usize][usize::from(kind)] } else { 0.0 }
    }

    #[inline]
    fn curiosity_about(&self, unit: &Unit) -> f32 {
        if unit.is_hidden && unit.side == Side::Rivals { self.curiosity } else { 0.0 }
    }

    /// To its side, with its secret.
    pub fn worth_of(&self, unit: &Unit) -> f32 {
        let worths = &self.worths[unit.side as usize];
        self.expected(unit, |kind| worths[usize::from(kind)] + self.secret(unit, kind)) + self.curiosity_about(unit)
    }

    /// The worth of the bot's units, less that of its rivals'.
    pub fn balance(&self, field: &Field) -> f32 {
        let of_side = |side| field.standing(side).map(|(_, unit, _)| self.worth_of(unit)).sum::<f32>();
        of_side(Side::Own) - of_side(Side::Rivals)
    }

    /// Of an attack from `stop`, which the attacker can make only if it is one of `able`. Its seat knows which it is,
    /// and so attacks only with a kind that gains by it.
    pub fn forecast(&self, field: &Field, attacker: &Unit, able: Kinds, stop: Cell, defender: &Unit) -> Forecast {
        let target = defender.cell.unwrap_or(stop);
        let attacker_total: f32 = self.kinds_of(attacker).map(|(_, chance)| chance).sum();
        let defender_total: f32 = self.kinds_of(defender).map(|(_, chance)| chance).sum();
        let may_hold_back = attacker.side == Side::Rivals && self.kinds_of(attacker).nth(1).is_some();
        let mut forecast = Forecast { gain: 0.0, fells: 0.0, likeliest: None };
        let mut endings = [Ending::default(); 4];
        let mut attacks = 0.0;
        let mut decisive = 0.0;
        for (own, own_chance) in self.kinds_of(attacker).filter(|(kind, _)| able >> kind & 1 != 0) {
            for (other, other_chance) in self.kinds_of(defender) {
                let fighters =
                    [(own, stop), (other, target)].map(|(kind, cell)| Fighter { kind, ground: field.ground(cell) });
                let Some(fate) = self.lore.fights.fate(fighters[0], fighters[1]) else { continue };
                let gain = self.gain(fate, (attacker, own), (defender, other));
                let gain = if defender.side == Side::Rivals && defender.is_hidden { cautiously(gain) } else { gain };
                if may_hold_back && gain <= 0.0 {
                    continue;
                }
                let chance = own_chance / attacker_total * other_chance / defender_total;
                forecast.gain += chance * gain;
                forecast.fells += chance * fate.defender_falls;
                attacks += chance;
                decisive += chance * (fate.wins_the_game - fate.loses_the_game);
                Ending::note(&mut endings, fate, chance, [own, other]);
            }
        }
        forecast.gain += attacks * (self.curiosity_about(defender) - self.curiosity_about(attacker));

        let is_blind = defender.side == Side::Own && defender.is_hidden;
        let ends_the_game = decisive.abs() > 0.99;
        if is_blind && forecast.gain > 0.0 {
            forecast.gain *= if defender.has_moved { BOLDNESS } else { BOLDNESS_IF_UNMOVED };
        } else if attacker.side == Side::Rivals && attacker.is_hidden && !ends_the_game {
            forecast.gain *= FEAR;
        } else if ends_the_game {
            forecast.gain = decisive.signum() * SURE_WIN;
        }
        let likeliest = endings.into_iter().max_by(|a, b| a.chance.total_cmp(&b.chance)).filter(|_| attacks >= 0.5);
        forecast.likeliest = likeliest.map(|ending| Ending { ends_the_game, ..ending });
        forecast
    }

    /// What a rival's unit stands to lose, if it takes one of the bot's hidden units for easy prey.
    pub fn ambush(&self, field: &Field, rival: &Unit, bait: &Unit) -> f32 {
        let Some((from, target)) = rival.cell.zip(bait.cell).filter(|_| bait.is_hidden) else { return 0.0 };
        let defender = Fighter { kind: bait.identity as KindId, ground: field.ground(target) };
        let loss = |kind: KindId| {
            let fate = self.lore.fights.fate(Fighter { kind, ground: field.ground(from) }, defender);
            fate.map_or(0.0, |fate| -self.gain(fate, (rival, kind), (bait, defender.kind))).max(0.0)
        };
        self.expected(rival, loss)
    }

    /// For the attacker's side, from a fight between these two kinds, which shows both.
    #[inline]
    fn gain(&self, fate: &Fate, (attacker, own): (&Unit, KindId), (defender, other): (&Unit, KindId)) -> f32 {
        let side = attacker.side as usize;
        let won = fate.defender_falls * self.worths[1 - side][usize::from(other)] + self.secret(defender, other);
        let lost = fate.attacker_falls * self.worths[side][usize::from(own)] + self.secret(attacker, own);
        won - lost + fate.wins_the_game * self.stakes[side] - fate.loses_the_game * self.stakes[1 - side]
    }
}

/// What the bot makes of one result of its attack on a hidden piece.
#[inline]
pub fn cautiously(gain: f32) -> f32 {
    if gain < 0.0 { CAUTION * gain } else { gain }
}

impl Ending {
    #[inline]
    fn note(endings: &mut [Self; 4], fate: &Fate, chance: f32, [attacker, defender]: [KindId; 2]) {
        let attacker_falls = fate.attacker_falls > 0.5;
        let defender_falls = fate.defender_falls > 0.5;
        let ending = &mut endings[2 * usize::from(attacker_falls) + usize::from(defender_falls)];
        ending.chance += chance;
        ending.attacker_falls = attacker_falls;
        ending.defender_falls = defender_falls;
        ending.attacker_kinds |= 1 << attacker;
        ending.defender_kinds |= 1 << defender;
    }
}
