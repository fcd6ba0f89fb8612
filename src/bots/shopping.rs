//! What a bot buys, and what it imagines that the others hold.
//!
//! It buys one thing at a time, by lot, so that its basket cannot be read. The more worth a special move gives for a
//! credit, the more tickets it has.

use crate::base::Result;
use crate::engine::Simulator;
use crate::rules::{Baskets, Rules, Special};
use crate::state::{Generator, Move, Seat, Slot, State, Value, Word};

/// Bots spend what they have, but on no more than this many things.
const LARGEST_BASKET: usize = 12;
/// How often the worst bargain is chosen, against the best.
const LEAST_APPEAL: f32 = 0.1;
/// A worth below this is no error of measurement: the special move harms its holder, and is not bought.
pub const HARMFUL_WORTH: f64 = -5.0;

/// For each special move, how likely it is to be chosen, against the best bargain.
fn appeals(rules: &Rules) -> Vec<f32> {
    let for_a_credit = |special: &Special| Some(special.worth?.max(0.0) as f32 / special.price.max(1) as f32);
    let known: Vec<f32> = rules.specials().filter_map(|(_, special)| for_a_credit(special)).collect();
    let best = known.iter().copied().fold(0.0, f32::max);
    let average = known.iter().sum::<f32>() / known.len() as f32;
    let appeal = |special: &Special| {
        if special.worth.is_some_and(|worth| worth < HARMFUL_WORTH) {
            return 0.0;
        }
        let share = if best > 0.0 { for_a_credit(special).unwrap_or(average) / best } else { 1.0 };
        (share * share).max(LEAST_APPEAL)
    };
    rules.specials().map(|(_, special)| appeal(special)).collect()
}

/// One of these things, each of which comes with its appeal.
fn by_lot<T>(offers: Vec<(T, f32)>, dice: &mut Generator) -> Option<T> {
    let mut ticket = dice.fraction() * offers.iter().map(|(_, appeal)| appeal).sum::<f32>();
    let mut chosen = None;
    for (thing, appeal) in offers.into_iter().filter(|(_, appeal)| *appeal > 0.0) {
        chosen = Some(thing);
        ticket -= appeal;
        if ticket < 0.0 {
            break;
        }
    }
    chosen
}

/// The next purchase, or the way out. `None` if the mover is not shopping.
pub fn choose(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    let shopper = simulator.shopper();
    let rules = simulator.rules();
    if !shopper.is_shopping() {
        return Ok(None);
    }
    let mut offers = Vec::new();
    if has_room(simulator) {
        for ((_, special), appeal) in rules.specials().zip(appeals(rules)) {
            offers.extend(shopper.purchase(special.word)?.map(|purchase| (purchase, appeal)));
        }
    }
    by_lot(offers, dice).map_or_else(|| shopper.exit(), |purchase| Ok(Some(purchase)))
}

/// A purchase in the middle of play, where the shop has stayed open. The bot saves up if it cannot afford its choice.
pub fn choose_in_play(simulator: &Simulator, dice: &mut Generator) -> Result<Option<Move>> {
    let shopper = simulator.shopper();
    let rules = simulator.rules();
    if !shopper.can_buy_in_play() || !has_room(simulator) {
        return Ok(None);
    }
    let offers = rules.specials().map(|(_, special)| special.word).zip(appeals(rules)).collect();
    by_lot(offers, dice).map_or(Ok(None), |special| shopper.purchase(special))
}

fn has_room(simulator: &Simulator) -> bool {
    let state = simulator.state();
    let held = simulator.rules().special_piles[state.turn().mover.index()].held;
    simulator.baskets == Baskets::Bought && state.piles.items(held).len() < LARGEST_BASKET
}

/// The seats whose special moves a viewer cannot see.
#[derive(Default)]
pub struct HiddenBaskets {
    /// Each with the special moves that it is known to hold.
    seats: Vec<(Seat, Vec<Word>)>,
    appeals: Vec<f32>,
}

impl HiddenBaskets {
    /// The simulator's position must be its viewer's view.
    pub fn new(simulator: &Simulator) -> Self {
        let state = simulator.state();
        let rules = simulator.rules();
        if simulator.shopper().is_shopping() || rules.special_piles.is_empty() {
            return Self::default();
        }
        let is_hidden =
            |seat: &Seat| !state.seen_by(simulator.viewer).sees_pile(rules.special_piles[seat.index()].held);
        let known = |seat: Seat| {
            let mut items = state
                .seen_by(simulator.viewer)
                .items(rules.special_piles[seat.index()].held)
                .unwrap_or_default()
                .into_owned();
            items.retain(|&item| item != Word::HIDDEN);
            (seat, items)
        };
        Self { seats: state.schema.all_seats().iter().filter(is_hidden).map(known).collect(), appeals: appeals(rules) }
    }

    /// Fills each basket in the way that it was really filled, less what its seat is known to have played.
    pub fn imagine(&self, state: &mut State, rules: &Rules, baskets: Baskets, dice: &mut Generator) {
        for (seat, known) in &self.seats {
            let seat = *seat;
            let piles = &rules.special_piles[seat.index()];
            let played = state.piles.items(piles.spent);
            let had = [played, known].concat();
            let (others, paid) = match baskets {
                Baskets::Bought => self.shop_on(rules, seat, &had, dice),
                Baskets::Dealt => (deal_the_rest(rules, &had, dice), 0),
            };
            state.piles.deal_items(piles.held, [known, &others[..]].concat());
            if let Some(shop) = &rules.shop {
                state.vars.set(Slot::Seat(seat, shop.paid), Value::Int(paid));
            }
        }
    }

    /// What else a seat may have bought, and what it has then paid in all.
    fn shop_on(&self, rules: &Rules, seat: Seat, played: &[Word], dice: &mut Generator) -> (Vec<Word>, i64) {
        let specials = || rules.specials().map(|(_, special)| special);
        let mut paid: i64 = specials().map(|special| special.price * copies(played, special)).sum();
        let credits = rules.purse(seat).and_then(Value::whole).unwrap_or(0);
        let mut held = Vec::new();
        while played.len() + held.len() < LARGEST_BASKET {
            let is_on_offer = |(special, _): &(&Special, f32)| {
                let bought = copies(played, special) + copies(&held, special);
                paid + special.price <= credits && special.limit.is_none_or(|limit| bought < limit)
            };
            let offers: Vec<_> = specials().zip(self.appeals.iter().copied()).filter(is_on_offer).collect();
            let Some(special) = by_lot(offers, dice) else { break };
            held.push(special.word);
            paid += special.price;
        }
        (held, paid)
    }
}

fn copies(items: &[Word], special: &Special) -> i64 {
    items.iter().filter(|&&item| item == special.word).count() as i64
}

/// Each number that a seat could still hold is as likely as another.
fn deal_the_rest(rules: &Rules, played: &[Word], dice: &mut Generator) -> Vec<Word> {
    let mut held = Vec::new();
    for (_, special) in rules.specials() {
        let most = (i64::from(special.most_dealt()) - copies(played, special)).max(0);
        held.extend(std::iter::repeat_n(special.word, dice.index(most as usize + 1)));
    }
    held
}
