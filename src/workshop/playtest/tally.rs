//! The counts that a playtest keeps. They add up in any order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::text;
use crate::board::{LONGEST_SIDE, Tiling};
use crate::engine::Engine;
use crate::picture::markup;
use crate::state::{Seat, SeatSet};
use crate::workshop::lab::album::Album;
use crate::workshop::lab::deals::{Deals, Ware};
use crate::workshop::lab::referee::{Outcome, Referee};
use crate::workshop::lab::sides::Sides;
use crate::workshop::lab::statistics::{Sum, interval, percent};
use crate::workshop::lab::variety::Variety;

/// Scripts word the reasons, and may put anything in them. Past this many, the rarer half are forgotten.
const MOST_ENDINGS: usize = 20_000;
const LONGEST_ENDING: usize = 1000;
/// Lengths are kept to this many leading bits, which is exact up to 4095 moves.
const LENGTH_BITS: u32 = 12;

/// What a report needs to know about a variant.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub digest: String,
    pub seats: Vec<String>,
    pub colors: Vec<String>,
    pub sides: Sides,
    pub bots: Vec<String>,
    pub moves: Vec<String>,
    pub specials: Vec<Ware>,
    /// Columns, rows, and the bottom row's number.
    pub board: (usize, usize, i32),
    pub holes: Vec<u32>,
    #[serde(default)]
    pub is_hex: bool,
    #[serde(default)]
    pub skips_i: bool,
    /// Their names, on a board of points.
    #[serde(default)]
    pub points: Vec<String>,
    #[serde(default)]
    pub has_frontier: bool,
}

impl Setting {
    pub fn of(engine: &Engine, referee: &Referee) -> Self {
        let schema = engine.schema();
        let extent = schema.grid.extent();
        Self {
            digest: engine.edition.digest(),
            seats: schema.seats.iter().map(|seat| seat.name.clone()).collect(),
            colors: schema.seats.iter().map(|seat| markup::hex(seat.color)).collect(),
            sides: referee.sides.clone(),
            bots: referee.bot_names(),
            moves: engine.rules().moves.iter().map(|rule| rule.name.clone()).collect(),
            specials: referee.wares(),
            board: (extent.columns as usize, extent.rows as usize, schema.grid.row_number(0)),
            holes: schema.grid.holes().map(|cell| cell.0).collect(),
            is_hex: schema.grid.tiling() == Tiling::Hex,
            skips_i: schema.grid.shape().skips_i,
            points: schema
                .grid
                .points()
                .map_or(Vec::new(), |points| points.cells().map(|cell| points.name(cell).into()).collect()),
            has_frontier: schema.frontier.is_some(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    variety: Variety,
    pub wins: Vec<u64>,
    /// For the bot that each seat was given before any rotation: the games that some bot of its kind won.
    pub bot_wins: Vec<u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub moves: u64,
    pub lengths: BTreeMap<u64, u64>,
    pub endings: BTreeMap<String, u64>,
    pub uses: Vec<u64>,
    /// How often each cell was the last that a move named.
    pub heat: Vec<u64>,
    pub bought: Vec<u64>,
    pub trials: Deals,
    /// For each seat, its win less its win in the first setting's game of the same seed.
    pub shifts: Vec<Sum>,
    pub album: Album,
}

fn add_each(sums: &mut [u64], parts: &[u64]) {
    for (sum, part) in sums.iter_mut().zip(parts) {
        *sum = sum.saturating_add(*part);
    }
}

impl Tally {
    pub fn new(setting: &Setting) -> Self {
        let seats = setting.seats.len();
        let specials = setting.specials.len();
        Self {
            games: 0,
            variety: Variety::default(),
            wins: vec![0; seats],
            bot_wins: vec![0; seats],
            draws: 0,
            unfinished: 0,
            moves: 0,
            lengths: BTreeMap::new(),
            endings: BTreeMap::new(),
            uses: vec![0; setting.moves.len()],
            heat: vec![0; setting.board.0 * setting.board.1],
            bought: vec![0; specials],
            trials: Deals::new(&setting.specials),
            shifts: vec![Sum::default(); seats],
            album: Album::default(),
        }
    }

    /// Whether counts that were read from a file have the shape that their setting calls for.
    pub fn fits(&self, setting: &Setting) -> bool {
        let seats = setting.seats.len();
        let by_seat =
            [self.wins.len(), self.bot_wins.len(), self.shifts.len(), setting.colors.len(), setting.bots.len()];
        by_seat == [seats; 5]
            && (seats > 0 && self.uses.len() == setting.moves.len() && setting.sides.fit(seats))
            && ([setting.board.0, setting.board.1].iter().all(|side| (0..=LONGEST_SIDE as usize).contains(side))
                && Some(self.heat.len()) == setting.board.0.checked_mul(setting.board.1)
                && (0..=1).contains(&setting.board.2))
            && self.bought.len() == setting.specials.len()
            && self.trials.fits(seats, &setting.specials)
            && self.games < 1 << 50
            && self
                .wins
                .iter()
                .chain(&self.bot_wins)
                .chain([&self.draws, &self.unfinished])
                .chain(self.lengths.values())
                .chain(self.endings.values())
                .all(|&count| count <= self.games)
    }

    /// `baseline` is who won the first setting's game of the same seed.
    pub fn count(&mut self, setting: &Setting, game: &Outcome, baseline: SeatSet) {
        let winners = game.winners();
        let length = game.moves.len() as u64;
        self.games += 1;
        self.moves += length;
        self.variety.count(game.result.signature);
        let dropped = (u64::BITS - length.leading_zeros()).saturating_sub(LENGTH_BITS);
        *self.lengths.entry(length >> dropped << dropped).or_default() += 1;
        match &game.verdict {
            None => self.unfinished += 1,
            Some((winners, reason)) => {
                self.draws += u64::from(winners.is_empty());
                let reason = text::clip(reason, LONGEST_ENDING);
                self.add_ending(if winners.is_empty() { format!("draw: {reason}") } else { reason }, 1);
            }
        }
        let bot_in = |seat: Seat| &setting.bots[(seat.index() + game.rotation) % setting.bots.len()];
        for (index, bot) in setting.bots.iter().enumerate() {
            let seat = Seat(index as u8);
            self.wins[index] += u64::from(winners.contains(seat));
            self.bot_wins[index] += u64::from(winners.iter().any(|winner| bot_in(winner) == bot));
            self.shifts[index].note(i64::from(winners.contains(seat)) - i64::from(baseline.contains(seat)));
        }
        for (_, action) in &game.moves {
            self.uses[usize::from(action.rule)] += 1;
            if let Some(cell) = action.cells().last() {
                self.heat[cell.index()] += 1;
            }
        }
        add_each(&mut self.bought, &game.bought);
    }

    fn add_ending(&mut self, reason: String, count: u64) {
        *self.endings.entry(reason).or_default() += count;
        if self.endings.len() > MOST_ENDINGS {
            let kept = self.commonest_endings(MOST_ENDINGS / 2);
            self.endings = kept.into_iter().map(|(reason, count)| (reason.into(), count)).collect();
        }
    }

    /// The commonest first.
    pub fn commonest_endings(&self, most: usize) -> Vec<(&str, u64)> {
        let mut endings: Vec<_> = self.endings.iter().map(|(reason, count)| (reason.as_str(), *count)).collect();
        endings.sort_by_key(|(_, count)| Reverse(*count));
        endings.truncate(most);
        endings
    }

    pub fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.moves = self.moves.saturating_add(other.moves);
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        let lists = [&mut self.wins, &mut self.bot_wins, &mut self.uses, &mut self.heat, &mut self.bought];
        for (sums, parts) in
            lists.into_iter().zip([&other.wins, &other.bot_wins, &other.uses, &other.heat, &other.bought])
        {
            add_each(sums, parts);
        }
        for (length, count) in &other.lengths {
            *self.lengths.entry(*length).or_default() += count;
        }
        for (reason, count) in &other.endings {
            self.add_ending(reason.clone(), *count);
        }
        for (sum, part) in self.shifts.iter_mut().zip(&other.shifts) {
            sum.add(part);
        }
        self.trials.add(&other.trials);
        self.variety.add(&other.variety);
        self.album.add(&other.album);
    }

    pub fn distinct(&self) -> u64 {
        self.variety.distinct(self.games)
    }

    /// How many games these count for, which is fewer if the bots have repeated themselves.
    pub fn effective_games(&self) -> u64 {
        self.variety.effective(self.games)
    }

    /// For the share that so many of the games are.
    pub fn interval(&self, count: u64) -> (f64, f64) {
        interval(percent(count, self.games), self.effective_games())
    }

    /// The length that so many percent of the games do not exceed.
    pub fn percentile(&self, percent: u64) -> u64 {
        let mut so_far = 0u64;
        let is_reached = |(_, count): &(&u64, &u64)| {
            so_far = so_far.saturating_add(**count);
            so_far.saturating_mul(100) >= self.games * percent
        };
        self.lengths.iter().find(is_reached).map_or(0, |(length, _)| *length)
    }
}
