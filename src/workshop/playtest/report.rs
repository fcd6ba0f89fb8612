//! What a playtest found: verdicts and tables, and those as text.

use super::tally::{Setting, Tally};
use super::{Study, heat_map, verdict};
use crate::base::text::{self, wrap};
use crate::workshop::lab::deals::Ware;
use crate::workshop::lab::page::{Section, row};
use crate::workshop::lab::statistics::{Estimate, FEWEST_GAMES, Sum, percent};
use crate::workshop::lab::worth::Worth;

const MOST_ENDINGS_SHOWN: usize = 8;

/// One setting's results.
#[derive(Clone, Copy)]
pub struct Findings<'a> {
    pub label: &'a str,
    pub setting: &'a Setting,
    pub tally: &'a Tally,
}

/// What was found of one special move.
pub struct Special<'a> {
    pub ware: &'a Ware,
    pub bought: u64,
    pub used: u64,
    pub used_in_trials: u64,
    pub worth: Worth,
}

impl Special<'_> {
    pub fn verdict(&self) -> &'static str {
        match self.worth.trusted_gain() {
            None => "too few games to tell",
            Some(_) if self.worth.clearly_helps() => "helps its holder",
            Some(gain) if gain.is_clear() => "harms its holder",
            Some(_) if self.worth.was_seldom_played() => "bots seldom played it",
            Some(_) => "no effect found",
        }
    }
}

impl<'a> Findings<'a> {
    pub fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.tally.games.max(1) as f64
    }

    pub fn verdict(&self) -> String {
        verdict::of(self.setting, self.tally)
    }

    pub fn specials(&self) -> Vec<Special<'a>> {
        let wares = &self.setting.specials;
        let tally = self.tally;
        let special = |(index, worth): (usize, Worth)| Special {
            ware: &wares[index],
            bought: tally.bought[index],
            used: self.uses().iter().find(|(name, _)| *name == wares[index].name).map_or(0, |(_, uses)| *uses),
            used_in_trials: tally.trials.usage[index].games_played_in,
            worth,
        };
        Worth::of_each(&tally.trials, wares).into_iter().enumerate().map(special).collect()
    }

    /// Moves of one name, in several phases, count together.
    pub fn uses(&self) -> Vec<(&'a str, u64)> {
        let names = &self.setting.moves;
        let total = |name: &String| {
            let namesakes = names.iter().zip(&self.tally.uses).filter(|(other, _)| *other == name);
            namesakes.fold(0, |sum, (_, count)| count.saturating_add(sum))
        };
        text::distinct(names).into_iter().map(|name| (name.as_str(), total(name))).collect()
    }

    /// Wins by seat, then draws and games that were cut off.
    pub fn shares(&self) -> Vec<(&'a str, u64)> {
        let wins = self.setting.seats.iter().map(String::as_str).zip(self.tally.wins.iter().copied());
        wins.chain([("draws", self.tally.draws), ("cut off", self.tally.unfinished)]).collect()
    }

    /// The games that each kind of bot won, in any of its seats.
    pub fn bot_wins(&self) -> Vec<(&'a str, u64)> {
        let by_seat = self.setting.bots.iter().map(String::as_str).zip(self.tally.bot_wins.iter().copied());
        text::distinct(by_seat)
    }

    pub fn sections(&self) -> Vec<Section> {
        let tally = self.tally;
        let wins = self.shares().into_iter().map(|(name, count)| self.share(name, count));
        let mut sections = vec![Section::new("Wins", &["seat", "games", "share", "95% interval"], wins)];
        if self.bot_wins().len() > 1 {
            sections.push(self.bots_section());
        }
        if !self.setting.specials.is_empty() {
            sections.push(self.specials_section());
        }
        let lengths = row([
            &format!("{:.1}", self.per_game(tally.moves)),
            &tally.percentile(0),
            &tally.percentile(50),
            &tally.percentile(95),
            &tally.percentile(100),
        ]);
        sections.push(Section::new(
            "Length in moves",
            &["mean", "shortest", "median", "95% within", "longest"],
            [lengths],
        ));
        sections.push(self.endings_section());
        let uses =
            self.uses().into_iter().map(|(name, uses)| row([&name, &uses, &format!("{:.2}", self.per_game(uses))]));
        sections.push(Section::new("Moves", &["move", "played", "a game"], uses));
        sections
    }

    fn share(&self, name: &str, count: u64) -> Vec<String> {
        let games = self.tally.games;
        let (low, high) = self.tally.interval(count);
        row([&name, &count, &format!("{:.1}%", percent(count, games)), &format!("{low:.1} to {high:.1}")])
    }

    fn bots_section(&self) -> Section {
        let bots = &self.setting.bots;
        let with_seats = |(bot, wins): (&str, u64)| {
            let seats = bots.iter().filter(|other| *other == bot).count();
            [self.share(bot, wins), vec![format!("{seats} of {} seats", bots.len())]].concat()
        };
        let rows = self.bot_wins().into_iter().map(with_seats);
        Section::new("Wins by bot", &["bot", "games", "share", "95% interval", "playing"], rows)
    }

    fn specials_section(&self) -> Section {
        let line = |special: Special| {
            let Ware { name, price, .. } = special.ware;
            let gain = special.worth.trusted_gain();
            let for_a_credit = gain.filter(|_| *price > 0).map(|gain| gain.points / *price as f64);
            row([
                name,
                price,
                &format!("{:.2}", self.per_game(special.bought)),
                &format!("{:.2}", self.per_game(special.used)),
                &gain.map_or("-".into(), |gain| format!("{gain:+}")),
                &for_a_credit.map_or("-".into(), |points| format!("{points:+.1}")),
                &special.verdict(),
            ])
        };
        let headings = ["special", "price", "bought", "used", "worth", "a credit", "verdict"];
        Section::new("Special moves", &headings, self.specials().into_iter().map(line))
    }

    fn endings_section(&self) -> Section {
        let games = self.tally.games;
        let mut endings = self.tally.commonest_endings(MOST_ENDINGS_SHOWN);
        let shown: u64 = endings.iter().map(|(_, count)| count).sum();
        let others = games.saturating_sub(self.tally.unfinished + shown);
        if others > 0 {
            endings.push(("other reasons", others));
        }
        let line = |(reason, count): (&str, u64)| row([&format!("{:.1}%", percent(count, games)), &reason]);
        Section::new("How games ended", &["share", "reason"], endings.into_iter().map(line))
    }
}

pub const WORTH_NOTE: &str = "Bought and used are a game's totals. Worth is the points of win rate that one more copy gives, in further games where nobody shops and each seat is dealt 0, 1 or 2 of each.";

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
        let games = self.tallies[0].games;
        let bots = text::join(text::distinct(&self.settings[0].bots), " and ");
        let part = if self.coverage.was_interrupted {
            format!(" of {} (interrupted)", self.plan.games)
        } else {
            String::new()
        };
        let each = if self.settings.len() > 1 { " in each setting" } else { "" };
        let distinct = text::join(text::distinct(self.tallies.iter().map(Tally::distinct)), " or ");
        format!(
            "{}{part}{each}, by {bots}, seed {}, cut off after {} turns, {distinct} distinct",
            text::count(games as usize, "game"),
            self.plan.terms.seed,
            self.plan.terms.max_turns
        )
    }

    /// Each seat's change from the first setting, where the seats are the same.
    pub(super) fn shifts(&self, findings: &Findings) -> Vec<Estimate> {
        if findings.setting.seats != self.settings[0].seats {
            return Vec::new();
        }
        let effective = self.effective_games(findings);
        let change = |shifts: &Sum| shifts.mean().widened(findings.tally.games, effective);
        findings.tally.shifts.iter().map(change).collect()
    }

    /// How many games a comparison with the first setting counts for.
    fn effective_games(&self, findings: &Findings) -> u64 {
        findings.tally.effective_games().min(self.tallies[0].effective_games())
    }

    pub(super) fn comparison(&self) -> Option<Section> {
        let headings = ["setting", "seat", "wins", "points against the first setting"];
        let mut rows = Vec::new();
        let comparisons = (self.settings.len() - 1) * self.settings[0].seats.len();
        for (index, findings) in self.findings().iter().enumerate() {
            let shifts = self.shifts(findings);
            let has_enough_games = self.effective_games(findings) >= FEWEST_GAMES;
            for (seat, (name, count)) in findings
                .shares()
                .into_iter()
                .enumerate()
                .filter(|(seat, (_, count))| *seat < findings.setting.seats.len() || *count > 0)
            {
                let said = |shift: &Estimate| {
                    let is_clear = has_enough_games && shift.is_clear_among(comparisons);
                    format!("{shift:+}{}", if is_clear { ", a clear change" } else { "" })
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
        (self.settings.len() > 1).then(|| Section::new("Comparison, on the same seeds", &headings, rows))
    }

    pub fn text(&self, width: usize) -> String {
        let mut parts = vec![wrap("", &self.heading(), width)];
        let shown = |section: Section| section.text(width);
        for findings in self.findings() {
            parts.push(wrap("", &format!("{}: {}", findings.label, findings.verdict()), width));
            let is_wanted = |section: &Section| {
                section.has_rows() && (self.settings.len() == 1 || ["Wins", "Special moves"].contains(&section.title))
            };
            parts.extend(findings.sections().into_iter().filter(is_wanted).map(shown));
            let has_heat_map = self.settings.len() == 1 && !findings.tally.heat.is_empty();
            if has_heat_map {
                parts.push(heat_map::text(findings.setting, findings.tally));
            }
        }
        parts.extend(self.comparison().map(shown));
        if self.settings.iter().any(|setting| !setting.specials.is_empty()) {
            parts.push(wrap("", WORTH_NOTE, width));
        }
        parts.join("\n\n")
    }
}
