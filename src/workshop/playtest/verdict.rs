//! Whether a game is fair, in one sentence.

use std::cmp::{Ordering, Reverse};

use super::tally::{Setting, Tally};
use crate::base::text;
use crate::state::Seat;
use crate::workshop::lab::statistics::{Estimate, FEWEST_GAMES, NOTABLE_REPEATS, against_fair_share, undecided};

/// With a margin up to this, finding no lead says something.
const USEFUL_MARGIN: f64 = 7.0;
const TOO_FEW: &str = "too few games to tell";

pub fn of(setting: &Setting, tally: &Tally) -> String {
    if tally.games < FEWEST_GAMES {
        return TOO_FEW.into();
    }
    let effective = tally.effective_games();
    let mut parts = vec![match effective {
        FEWEST_GAMES.. => Standings::new(sides(setting, tally), tally.games, effective).sentence(),
        _ => TOO_FEW.into(),
    }];
    if effective < FEWEST_GAMES || (effective as f64) < NOTABLE_REPEATS * tally.games as f64 {
        parts.push(format!("the bots repeated themselves, so the {} games count for {effective}", tally.games));
    }
    parts.extend(undecided(tally.draws, tally.unfinished, tally.games));
    parts.join("; ")
}

/// A seat, or a team.
struct Side<'a> {
    seats: Vec<&'a String>,
    wins: u64,
}

fn sides<'a>(setting: &'a Setting, tally: &Tally) -> Vec<Side<'a>> {
    let side = |side: usize| {
        let seats: Vec<usize> = setting.sides.players(side).iter().map(Seat::index).collect();
        Side { wins: tally.wins[seats[0]], seats: seats.into_iter().map(|seat| &setting.seats[seat]).collect() }
    };
    (0..setting.sides.count()).map(side).collect()
}

/// `red is`, or `red and blue are`.
fn subject(sides: &[Side]) -> String {
    let names: Vec<_> = sides.iter().flat_map(|side| &side.seats).collect();
    format!("{} {}", text::join(&names, " and "), if names.len() > 1 { "are" } else { "is" })
}

struct Standings<'a> {
    /// The side with most wins comes first.
    ranking: Vec<Side<'a>>,
    games: u64,
    effective_games: u64,
}

impl<'a> Standings<'a> {
    fn new(mut ranking: Vec<Side<'a>>, games: u64, effective_games: u64) -> Self {
        ranking.sort_by_key(|side| Reverse(side.wins));
        Self { ranking, games, effective_games }
    }

    fn sentence(&self) -> String {
        let lead = self.gap(0, 1);
        if self.wins_at(0) == 0 {
            return "no game had a winner, so they say nothing about fairness".into();
        }
        if let Some(finding) = self.finding() {
            return finding;
        }
        let opening = if lead.margin <= USEFUL_MARGIN { "no seat is clearly ahead" } else { TOO_FEW };
        format!("{opening}: the largest lead is {lead} points")
    }

    /// Who is ahead or behind, if some side's wins are too far from its share to be chance.
    fn finding(&self) -> Option<String> {
        let count = self.ranking.len();
        let places = |wanted| (0..count).filter(|&place| self.against_share(place, 0) == wanted).count();
        let leaders = places(Ordering::Greater);
        let laggards = places(Ordering::Less);
        if self.gap(0, 1).is_clear() && (leaders > 0 || count == 1) {
            let leader = format!("{} ahead by {} points", subject(&self.ranking[..1]), self.gap(0, 1));
            // The others are judged among themselves, since they all trail the leader.
            let behind_the_rest = (1..count).filter(|&place| self.against_share(place, 1).is_lt()).count();
            Some(text::join([leader].into_iter().chain(self.behind(behind_the_rest, 1)), ", and "))
        } else if leaders > 0 && (laggards == 0 || leaders < laggards) {
            let lead = self.gap(leaders - 1, (leaders + count) / 2);
            let against = if count - leaders > 1 { ", against the middle of the others" } else { "" };
            Some(format!("{} ahead by {lead} points{against}", subject(&self.ranking[..leaders])))
        } else {
            self.behind(laggards, 0)
        }
    }

    /// Of the last so many sides, against the one in some place.
    fn behind(&self, laggards: usize, place: usize) -> Option<String> {
        let first = self.ranking.len() - laggards;
        (laggards > 0)
            .then(|| format!("{} behind by {} points", subject(&self.ranking[first..]), self.gap(place, first)))
    }

    fn wins_at(&self, place: usize) -> u64 {
        self.ranking.get(place).map_or(0, |side| side.wins)
    }

    fn gap(&self, ahead: usize, behind: usize) -> Estimate {
        Estimate::lead(self.wins_at(ahead), self.wins_at(behind), self.games).widened(self.games, self.effective_games)
    }

    /// How one place compares with an even share among the sides from the place `first` on.
    fn against_share(&self, place: usize, first: usize) -> Ordering {
        let weight = self.effective_games as f64 / self.games as f64;
        let counted = |side: &Side| (side.wins as f64 * weight).round() as u64;
        let rivals = &self.ranking[first..];
        against_fair_share(counted(&self.ranking[place]), rivals.iter().map(counted).sum(), rivals.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Generator;

    const RUNS: usize = 2000;

    /// In how many runs of a lottery the first seat, or any other, is said to be ahead or behind.
    fn findings(seats: usize, games: u64, extra_tickets: usize) -> usize {
        let name = "seat".to_owned();
        let mut dice = Generator::new(seats as u64);
        let mut has_finding = || {
            let mut sides: Vec<Side> = (0..seats).map(|_| Side { seats: vec![&name], wins: 0 }).collect();
            for _ in 0..games {
                sides[dice.index(seats + extra_tickets).saturating_sub(extra_tickets)].wins += 1;
            }
            Standings::new(sides, games, games).finding().is_some()
        };
        (0..RUNS).filter(|_| has_finding()).count()
    }

    #[test]
    fn a_lottery_is_seldom_called_unfair_among_any_number_of_seats() {
        for seats in 2..=16 {
            for games in [30, 200, 1000] {
                let alarms = findings(seats, games, 0);
                assert!(alarms <= RUNS / 50, "{alarms} of {RUNS} runs of {games} games among {seats}");
            }
        }
    }

    #[test]
    fn a_seat_with_three_tickets_is_found_in_the_usual_number_of_games() {
        for seats in [2, 3, 8, 16] {
            let found = findings(seats, 200, 2);
            assert!(found >= RUNS * 9 / 10, "{found} of {RUNS} runs among {seats}");
        }
    }
}
