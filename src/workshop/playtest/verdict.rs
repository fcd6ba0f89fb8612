//! Whether a game is fair, in one sentence.

use std::cmp::Reverse;

use super::tally::{Setting, Tally};
use crate::base::text;
use crate::workshop::lab::statistics::{Estimate, FEWEST_GAMES, undecided};

/// With a margin up to this, finding no lead says something.
const USEFUL_MARGIN: f64 = 7.0;

pub fn of(setting: &Setting, tally: &Tally) -> String {
    if tally.games < FEWEST_GAMES {
        return "too few games to tell".into();
    }
    let remark = undecided(tally.draws, tally.unfinished, tally.games);
    text::join([standings(setting, tally)].into_iter().chain(remark), "; ")
}

/// `red is`, or `red and blue are`, for the seats of some teams.
fn subject(setting: &Setting, sides: &[usize]) -> String {
    let seats = setting.seats.iter().zip(&setting.sides).filter(|(_, side)| sides.contains(side));
    let names: Vec<_> = seats.map(|(name, _)| name).collect();
    format!("{} {}", text::join(&names, " and "), if names.len() > 1 { "are" } else { "is" })
}

fn standings(setting: &Setting, Tally { wins, games, .. }: &Tally) -> String {
    let mut ranking: Vec<usize> = (0..wins.len()).filter(|&seat| setting.sides[seat] == seat).collect();
    ranking.sort_by_key(|&side| Reverse(wins[side]));
    let wins_at = |place: usize| ranking.get(place).map_or(0, |&side| wins[side]);
    let gap = |ahead: usize, behind: usize| Estimate::lead(wins_at(ahead), wins_at(behind), *games);
    // Of many sides one is always last, so its gap must be plainer than a lead.
    let laggards = |ahead: usize| {
        let place = (2..ranking.len()).find(|&place| gap(ahead, place).is_beyond_doubt())?;
        Some(format!("{} behind by {} points", subject(setting, &ranking[place..]), gap(ahead, place)))
    };
    let lead = gap(0, 1);
    if wins_at(0) == 0 {
        "no game had a winner, so they say nothing about fairness".into()
    } else if lead.is_clear() {
        let leader = format!("{} ahead by {lead} points", subject(setting, &ranking[..1]));
        text::join([leader].into_iter().chain(laggards(1)), ", and ")
    } else if let Some(laggards) = laggards(0) {
        laggards
    } else if lead.margin <= USEFUL_MARGIN {
        format!("no seat is clearly ahead: the largest lead is {lead} points")
    } else {
        format!("too few games to tell: the largest lead is {lead} points")
    }
}
