//! The features of what is not a piece: variables, piles and marks. What belongs to no seat counts for the mover.

use super::weight::{LOGITS_PER_LEAD, Visit, number, tamed};
use crate::bots::model::layout::Layout;
use crate::engine::Simulator;
use crate::rules::Rules;
use crate::state::{Data, PileId, Schema, Seat, Slot, State, Value, VarSpec, Word};

/// A number below this also has a feature for each of its values.
const SMALL_NUMBERS: usize = 32;
/// How many entries of a table count, and how many sorts of item in a pile.
const MOST_ENTRIES: usize = 64;
/// What a special move in hand is taken to be worth before any learning.
const WORTH_OF_A_SPECIAL: f32 = 0.3;

/// A number in a variable, or under one key of its table.
struct Counter {
    slot: Slot,
    key: Option<Value>,
    table: usize,
}

struct PileTables {
    size: usize,
    /// The feature of each sort of item that counts, by the digest of its word.
    items: Vec<(u64, usize)>,
}

pub struct Holdings {
    counters: Vec<Counter>,
    piles: Vec<(PileId, PileTables)>,
    marks: usize,
}

/// Seats share the table of a name, so each is added once.
#[derive(Default)]
struct SharedTables(Vec<(String, usize)>);

impl SharedTables {
    fn get(&mut self, name: String, features: usize, spread: f32, layout: &mut Layout) -> usize {
        if let Some((_, table)) = self.0.iter().find(|(known, _)| *known == name) {
            return *table;
        }
        let table = layout.add(name.clone(), features, spread);
        self.0.push((name, table));
        table
    }

    fn for_number(&mut self, name: String, is_owned: bool, layout: &mut Layout) -> usize {
        // A game's own variables mostly keep its books, and say less about who is ahead than a seat's do.
        let spread = if is_owned { 0.4 } else { 0.1 };
        let table = self.get(name, 1 + SMALL_NUMBERS, spread / 2.0, layout);
        layout.spreads[table] = spread;
        table
    }
}

impl Holdings {
    pub fn new(schema: &Schema, rules: &Rules, layout: &mut Layout) -> Self {
        let shared = &mut SharedTables::default();
        let mut counters = Vec::new();
        let paid = rules.shop.as_ref().map(|shop| shop.paid);
        for (slot, var) in schema.var_slots() {
            let is_owned = matches!(slot, Slot::Seat(..));
            let is_shops = matches!(slot, Slot::Seat(_, index) if Some(index) == paid);
            for key in counted_keys(var) {
                let entry = key.as_ref().map(|key| format!(" {key:?}")).unwrap_or_default();
                let holder = if is_owned { "seat" } else { "game" };
                let table =
                    shared.for_number(format!("{holder} variable {}{entry}", var.name), is_owned && !is_shops, layout);
                counters.push(Counter { slot, key, table });
            }
        }
        let is_spent = |pile| rules.special_piles.iter().any(|piles| piles.spent == pile);
        let piles = (0..schema.piles.len()).filter(|&pile| !is_spent(pile));
        let piles = piles.map(|pile| (pile, PileTables::new(schema, rules, pile, shared, layout))).collect();
        Self { counters, piles, marks: layout.add("marks", schema.marks.len(), 0.2) }
    }

    #[inline]
    pub fn each(&self, simulator: &Simulator, state: &State, visit: &mut impl Visit) {
        let mover = state.turn().mover;
        simulator.charge(self.counters.len() + 2 * self.piles.len());
        for Counter { slot, key, table } in &self.counters {
            let value = match (state.vars.get(*slot), key) {
                (Value::Table(entries), Some(key)) => state.vars.entry(*entries, key),
                (value, _) => value,
            };
            let seat = if let Slot::Seat(seat, _) = *slot { seat } else { mover };
            if let Some(number) = number(value) {
                visit_number(seat, *table, number, visit);
            }
        }
        for (pile, tables) in &self.piles {
            let seat = state.schema.piles[*pile].owner.unwrap_or(mover);
            let items = state.piles.items(*pile);
            visit_number(seat, tables.size, items.len() as f32, visit);
            for &item in items.iter().take(MOST_ENTRIES).filter(|_| !tables.items.is_empty()) {
                tables.feature_of(&state.schema, item).inspect(|&feature| visit(seat, feature, 1.0));
            }
        }
        for mark in state.seen_by(None).marks() {
            visit(mark.owner.unwrap_or(mover), self.marks + usize::from(mark.mark), 1.0);
        }
    }
}

impl PileTables {
    fn new(schema: &Schema, rules: &Rules, pile: PileId, shared: &mut SharedTables, layout: &mut Layout) -> Self {
        let spec = &schema.piles[pile];
        let name =
            if spec.owner.is_some() { format!("seat pile {}", spec.short_name) } else { format!("pile {}", spec.name) };
        let is_basket = rules.special_piles.iter().any(|piles| piles.held == pile);
        let size = shared.for_number(name.clone(), spec.owner.is_some() && !is_basket, layout);
        let mut items = Vec::new();
        for &item in spec.holds.iter().take(MOST_ENTRIES).filter(|_| spec.owner.is_some()) {
            let feature = shared.get(format!("{name}: {}", schema.words.text(item)), 1, 0.3, layout);
            let kind = schema.kind_of_word(item).map(|kind| schema.kind(kind));
            if is_basket {
                layout.expect(feature, WORTH_OF_A_SPECIAL);
            } else if let Some(worth) = kind.and_then(|kind| kind.worth) {
                layout.expect(feature, LOGITS_PER_LEAD * worth.clamp(-10.0, 10.0) as f32);
            }
            items.push((schema.words.digest(item), feature));
        }
        items.sort_unstable();
        Self { size, items }
    }

    #[inline]
    fn feature_of(&self, schema: &Schema, item: Word) -> Option<usize> {
        let index = self.items.binary_search_by_key(&schema.words.digest(item), |(digest, _)| *digest).ok()?;
        Some(self.items[index].1)
    }
}

/// A table counts by the keys that it starts with, so that each number keeps its weight.
fn counted_keys(var: &VarSpec) -> Vec<Option<Value>> {
    match &var.start {
        Data::Table(entries) => entries.iter().take(MOST_ENTRIES).map(|(key, _)| Some(key.clone())).collect(),
        Data::Plain(_) => vec![None],
    }
}

#[inline]
fn visit_number(seat: Seat, table: usize, number: f32, visit: &mut impl Visit) {
    visit(seat, table, tamed(number));
    if (0.0..SMALL_NUMBERS as f32).contains(&number) {
        visit(seat, table + 1 + number as usize, 1.0);
    }
}
