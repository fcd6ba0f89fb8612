//! What a playtest found: verdicts and tables, and those as text.

use super::statistics::{Estimate, FEWEST_GAMES, interval, percent};
use super::tally::{Setting, Tally};
use super::{Study, heat};
use crate::base::text::{self, wrap};
use crate::render::columns;

/// With a margin up to this, finding no lead says something.
const USEFUL_MARGIN: f64 = 7.0;
const MOST_ENDINGS_SHOWN: usize = 8;

/// A title, and rows of which the first names the columns.
pub struct Section(pub &'static str, pub Vec<Vec<String>>);

/// One setting's results.
#[derive(Clone, Copy)]
pub struct Findings<'a> {
    pub label: &'a str,
    pub setting: &'a Setting,
    pub tally: &'a Tally,
}

pub struct Worth<'a> {
    pub name: &'a str,
    pub price: i64,
    pub bought: u64,
    pub used: u64,
    pub trials: u64,
    pub used_in_trials: u64,
    pub gain: Estimate,
}

fn row<const N: usize>(cells: [&dyn ToString; N]) -> Vec<String> {
    cells.map(ToString::to_string).into()
}

impl Worth<'_> {
    pub fn verdict(&self) -> &'static str {
        match self.gain {
            _ if self.trials < FEWEST_GAMES => "too few games to tell",
            gain if gain.is_clear() && gain.points > 0.0 => "helps its holder",
            gain if gain.is_clear() => "harms its holder",
            _ => "no effect found",
        }
    }
}

impl<'a> Findings<'a> {
    pub fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.tally.games.max(1) as f64
    }

    pub fn verdict(&self) -> String {
        let (Setting { seats, sides, .. }, Tally { wins, games, .. }) = (self.setting, self.tally);
        let mut ranking: Vec<usize> = (0..seats.len()).filter(|&seat| sides[seat] == seat).collect();
        ranking.sort_by_key(|&seat| std::cmp::Reverse(wins[seat]));
        let (first, second) = (ranking.first().copied().unwrap_or(0), ranking.get(1).map_or(0, |&seat| wins[seat]));
        let (lead, team) = (
            Estimate::lead(wins[first], second, *games),
            (0..seats.len()).filter(|&seat| sides[seat] == first).map(|seat| &seats[seat]),
        );
        let leaders = format!("{} {}", text::join(team.clone(), " and "), if team.count() > 1 { "are" } else { "is" });
        match lead {
            _ if *games < FEWEST_GAMES => "too few games to tell".into(),
            _ if wins[first] == 0 => "no game had a winner, so they say nothing about fairness".into(),
            lead if lead.is_clear() => format!("{leaders} ahead by {lead} points"),
            lead if lead.margin <= USEFUL_MARGIN => {
                format!("no seat is clearly ahead: the largest lead is {lead} points")
            }
            lead => format!("too few games to tell: the largest lead is {lead} points"),
        }
    }

    pub fn worths(&self) -> Vec<Worth<'a>> {
        let (setting, tally) = (self.setting, self.tally);
        let worth = |(index, special): (usize, &'a super::tally::Special)| Worth {
            name: &special.name,
            price: special.price,
            bought: tally.bought[index],
            used: self.uses().iter().find(|(name, _)| *name == special.name).map_or(0, |(_, uses)| *uses),
            trials: tally.trials[index].gains.iter().fold(0, |sum, gains| gains.count.saturating_add(sum)),
            used_in_trials: tally.trials[index].used,
            gain: Estimate::of_groups(&tally.trials[index].gains, setting.seats.len() as f64),
        };
        setting.specials.iter().enumerate().map(worth).collect()
    }

    fn by_name(names: &'a [String], counts: &[u64]) -> Vec<(&'a str, u64)> {
        let total = |name: &String| {
            names
                .iter()
                .zip(counts)
                .filter(|(other, _)| *other == name)
                .fold(0, |sum, (_, count)| count.saturating_add(sum))
        };
        text::tally(names).into_iter().map(|(name, _)| (name.as_str(), total(name))).collect()
    }

    pub fn uses(&self) -> Vec<(&'a str, u64)> {
        Self::by_name(&self.setting.moves, &self.tally.uses)
    }

    /// Wins by seat, then draws and games that were cut off.
    pub fn shares(&self) -> Vec<(&'a str, u64)> {
        let wins = self.setting.seats.iter().map(String::as_str).zip(self.tally.wins.iter().copied());
        wins.chain([("draws", self.tally.draws), ("cut off", self.tally.unfinished)]).collect()
    }

    /// A team that one kind of bot plays has its win counted once.
    pub fn bot_wins(&self) -> Vec<(&'a str, u64)> {
        let Setting { bots, sides, .. } = self.setting;
        let is_first_of_its_kind =
            |seat: usize| !(0..seat).any(|other| sides[other] == sides[seat] && bots[other] == bots[seat]);
        let wins: Vec<u64> = (0..bots.len())
            .map(|seat| if is_first_of_its_kind(seat) { self.tally.bot_wins[seat] } else { 0 })
            .collect();
        Self::by_name(bots, &wins)
    }

    pub fn sections(&self) -> Vec<Section> {
        let (tally, games) = (self.tally, self.tally.games);
        let share = |(name, count): (&str, u64)| {
            let (low, high) = interval(count, games);
            row([&name, &count, &format!("{:.1}%", percent(count, games)), &format!("{low:.1} to {high:.1}")])
        };
        let section = |title, head: &[&str], rows: Vec<_>| {
            Section(title, [vec![head.iter().map(ToString::to_string).collect()], rows].concat())
        };
        let mut sections = vec![section(
            "Wins",
            &["seat", "games", "share", "95% interval"],
            self.shares().into_iter().map(share).collect(),
        )];
        if self.bot_wins().len() > 1 {
            sections.push(section(
                "Wins by bot",
                &["bot", "games", "share", "95% interval"],
                self.bot_wins().into_iter().map(share).collect(),
            ));
        }
        let worth = |worth: &Worth| {
            let (gain, each) = (
                if worth.trials == 0 { "-".into() } else { format!("{:+}", worth.gain) },
                worth.gain.points / worth.price as f64,
            );
            let per_credit = if each.is_finite() && worth.trials > 0 { format!("{each:+.1}") } else { "-".into() };
            row([
                &worth.name,
                &worth.price,
                &format!("{:.2}", self.per_game(worth.bought)),
                &format!("{:.2}", self.per_game(worth.used)),
                &gain,
                &per_credit,
                &worth.verdict(),
            ])
        };
        if !self.setting.specials.is_empty() {
            sections.push(section(
                "Special moves",
                &["special", "price", "bought", "used", "worth", "a credit", "verdict"],
                self.worths().iter().map(worth).collect(),
            ));
        }
        let lengths = row([
            &format!("{:.1}", self.per_game(tally.moves)),
            &tally.percentile(0),
            &tally.percentile(50),
            &tally.percentile(95),
            &tally.percentile(100),
        ]);
        sections.push(section(
            "Length in moves",
            &["mean", "shortest", "median", "95% within", "longest"],
            vec![lengths],
        ));
        let mut endings: Vec<_> = tally.endings.iter().collect();
        endings.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let others: u64 = endings.iter().skip(MOST_ENDINGS_SHOWN).map(|(_, count)| **count).sum();
        let others = (others > 0).then(|| row([&format!("{:.1}%", percent(others, games)), &"other reasons"]));
        let endings = endings
            .iter()
            .take(MOST_ENDINGS_SHOWN)
            .map(|(reason, count)| row([&format!("{:.1}%", percent(**count, games)), reason]));
        sections.push(section("How games ended", &["share", "reason"], endings.chain(others).collect()));
        let uses =
            self.uses().into_iter().map(|(name, uses)| row([&name, &uses, &format!("{:.2}", self.per_game(uses))]));
        sections.push(section("Moves", &["move", "played", "a game"], uses.collect()));
        sections
    }
}

pub const WORTH_NOTE: &str = "Bought and used are a game's totals. Worth is the points of win rate that one copy gives over the average seat, in further games where nobody shops and each seat in rotation is handed it.";

impl Study {
    pub(super) fn findings(&self) -> Vec<Findings<'_>> {
        self.plan
            .labels
            .iter()
            .zip(&self.settings)
            .zip(&self.tallies)
            .map(|((label, setting), tally)| Findings { label, setting, tally })
            .collect()
    }

    pub(super) fn heading(&self) -> String {
        let (games, bots) = (
            self.tallies[0].games,
            text::join(text::tally(&self.settings[0].bots).iter().map(|(bot, _)| bot), " and "),
        );
        let part = if self.was_interrupted { format!(" of {} (interrupted)", self.plan.games) } else { String::new() };
        let each = if self.settings.len() > 1 { " in each setting" } else { "" };
        format!(
            "{}{part}{each}, by {bots}, seed {}, cut off after {} turns",
            text::count(games as usize, "game"),
            self.plan.seed,
            self.plan.max_turns
        )
    }

    /// Each seat's change from the first setting, where the seats are the same.
    pub(super) fn shifts(&self, findings: &Findings) -> Vec<Estimate> {
        findings
            .tally
            .shifts
            .iter()
            .filter(|_| findings.setting.seats == self.settings[0].seats)
            .map(|shift| Estimate::of_groups(&[*shift], 1.0))
            .collect()
    }

    pub(super) fn comparison(&self) -> Option<Section> {
        let mut rows = vec![row([&"setting", &"seat", &"wins", &"points against the first setting"])];
        for (index, findings) in self.findings().iter().enumerate() {
            let shifts = self.shifts(findings);
            for (seat, (name, count)) in findings
                .shares()
                .into_iter()
                .enumerate()
                .filter(|(seat, (_, count))| *seat < findings.setting.seats.len() || *count > 0)
            {
                let said = |shift: &Estimate| {
                    format!(
                        "{shift:+}{}",
                        if shift.is_clear() && findings.tally.games >= FEWEST_GAMES { ", a clear change" } else { "" }
                    )
                };
                let shift = shifts.get(seat).filter(|_| index > 0).map_or(String::new(), said);
                rows.push(row([
                    &if seat == 0 { findings.label } else { "" },
                    &name,
                    &format!("{:.1}%", percent(count, findings.tally.games)),
                    &shift,
                ]));
            }
        }
        (self.settings.len() > 1).then_some(Section("Comparison, on the same seeds", rows))
    }

    pub fn text(&self, width: usize) -> String {
        let (mut parts, shown) = (vec![wrap("", &self.heading(), width)], |Section(title, rows): Section| {
            format!("{title}\n{}", columns(&rows, width))
        });
        for findings in self.findings() {
            parts.push(wrap("", &format!("{}: {}", findings.label, findings.verdict()), width));
            let is_wanted = |section: &Section| {
                section.1.len() > 1 && (self.settings.len() == 1 || ["Wins", "Special moves"].contains(&section.0))
            };
            parts.extend(findings.sections().into_iter().filter(is_wanted).map(shown));
            parts.extend((self.settings.len() == 1).then(|| heat::text(findings.setting, findings.tally)));
        }
        parts.extend(self.comparison().map(shown));
        parts.extend(
            self.settings.iter().any(|setting| !setting.specials.is_empty()).then(|| wrap("", WORTH_NOTE, width)),
        );
        parts.join("\n\n")
    }
}
