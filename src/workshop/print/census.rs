//! Which pieces, marks and cards a game needs, and how many. Scripts need not say, so some random games show it.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use crate::base::Result;
use crate::engine::Engine;
use crate::picture::paper::Thing;
use crate::state::{Generator, Seat, SeatSet, State, TerrainId, Visibility, mix};

const GAMES: u64 = 8;
const MOST_MOVES: usize = 800;
/// On a larger board, pieces that are only ever put down are drawn with pens.
const MOST_CELLS_FOR_COUNTERS: usize = 256;
/// What random games have needed of a supply gets one more for each so many.
const NEEDED_FOR_A_SPARE: usize = 5;

type Counts = BTreeMap<(Option<Seat>, Thing), usize>;

pub struct Census {
    /// By owner. It is empty in a game for pens.
    pub counters: Counts,
    pub is_for_pens: bool,
    /// Whether the rules set no limit to some of those.
    pub has_supply: bool,
    pub cards: IndexMap<String, Cards>,
    /// Those that the board has at the start, or comes to have.
    pub terrains: BTreeSet<TerrainId>,
    /// Whether the pieces stand otherwise at the start with another seed.
    pub is_start_by_chance: bool,
}

#[derive(Default)]
pub struct Cards {
    pub count: usize,
    pub has_back: bool,
}

impl Census {
    pub fn take(engine: &Engine, seed: u64) -> Result<Self> {
        engine.start(seed)?;
        let mut counters = at_start(&engine.state());
        let cards = cards(engine);
        let mut terrains = terrains_in(&engine.state());
        let first_start = arrangement(&engine.state());
        let is_for_pens = counters.is_empty() && engine.schema().grid.cells().len() > MOST_CELLS_FOR_COUNTERS;
        let mut is_start_by_chance = false;
        let mut most = Counts::new();
        for game in 0..if is_for_pens { 0 } else { GAMES } {
            let seed = mix(&[seed, game]);
            engine.start(seed)?;
            is_start_by_chance |= arrangement(&engine.state()) != first_start;
            play_at_random(engine, seed, &mut most)?;
            terrains.extend(terrains_in(&engine.state()));
        }

        let mut has_supply = false;
        for (sort, needed) in most {
            let count = counters.entry(sort).or_default();
            if needed > *count {
                *count = needed + (needed - *count) / NEEDED_FOR_A_SPARE;
                has_supply = true;
            }
        }
        Ok(Self { counters, is_for_pens, has_supply, cards, terrains, is_start_by_chance })
    }
}

fn play_at_random(engine: &Engine, seed: u64, most: &mut Counts) -> Result<()> {
    let mut dice = Generator::new(seed);
    for _ in 0..MOST_MOVES {
        raise_to(most, on_board(&engine.state()));
        if engine.is_over() {
            break;
        }
        let Some(action) = engine.sampler().random_move(&mut dice)? else { break };
        engine.play(&action)?;
    }
    Ok(())
}

fn raise_to(most: &mut Counts, counts: Counts) {
    for (sort, count) in counts {
        let known = most.entry(sort).or_default();
        *known = count.max(*known);
    }
}

fn terrains_in(state: &State) -> BTreeSet<TerrainId> {
    state.grid().cells().iter().map(|cell| state.terrain(cell)).collect()
}

fn owners(state: &State) -> impl Iterator<Item = Option<Seat>> + use<> {
    state.schema.all_seats().iter().map(Some).chain([None])
}

fn arrangement(state: &State) -> Vec<impl PartialEq + use<>> {
    let stacks = state.pieces.occupied().iter().flat_map(|cell| state.pieces.stack(cell));
    stacks.map(|&id| (state.pieces[id].cell, state.pieces[id].kind, state.pieces[id].owner)).collect()
}

fn on_board(state: &State) -> Counts {
    let mut counts = Counts::new();
    for owner in owners(state) {
        for id in state.pieces.standing(owner).filter(|&id| state.pieces[id].owner == owner) {
            *counts.entry((owner, Thing::Piece(state.pieces[id].kind))).or_default() += 1;
        }
    }
    for key in state.seen_by(None).marks() {
        *counts.entry((key.owner, Thing::Mark(key.mark))).or_default() += 1;
    }
    counts
}

/// What is on the board and in the piles, or else what the armies are declared to have.
fn at_start(state: &State) -> Counts {
    let schema = &state.schema;
    let mut counts = on_board(state);
    for (pile, spec) in schema.piles.iter().enumerate() {
        for kind in state.piles.items(pile).iter().filter_map(|&item| schema.kind_of_word(item)) {
            *counts.entry((spec.owner, Thing::Piece(kind))).or_default() += 1;
        }
    }
    let mut armies = Counts::new();
    for (kind, id) in schema.kinds.iter().zip(0..) {
        let sizes = schema.all_seats().iter().zip(&kind.counts).filter(|(_, count)| **count > 0);
        armies.extend(sizes.map(|(seat, &count)| ((Some(seat), Thing::Piece(id)), count as usize)));
    }
    raise_to(&mut counts, armies);
    counts
}

/// All that is in the piles and is no piece, in the order in which it is declared.
fn cards(engine: &Engine) -> IndexMap<String, Cards> {
    let schema = engine.schema();
    let state = engine.state();
    let is_secret =
        |pile: usize| schema.piles[pile].visible != Visibility::All || state.piles.audience(pile) != SeatSet::ALL;
    let mut cards: IndexMap<String, Cards> = IndexMap::new();
    for &item in schema.piles.iter().flat_map(|spec| spec.start.iter().chain(&spec.holds)) {
        cards.entry(schema.words.text(item).to_string()).or_default();
    }
    for pile in 0..schema.piles.len() {
        for &item in state.piles.items(pile).iter().filter(|&&item| schema.kind_of_word(item).is_none()) {
            let sort = cards.entry(schema.words.text(item).to_string()).or_default();
            sort.count += 1;
            sort.has_back |= is_secret(pile);
        }
    }
    cards.retain(|_, sort| sort.count > 0);
    cards
}
