//! The price list as text, as JSON, and as a page.

use indexmap::IndexMap;
use maud::html;
use serde::Serialize;

use super::appraisal::Appraisal;
use super::check::Opinions;
use super::suggestions::suggest;
use super::{Pricing, chart};
use crate::base::text::{self, wrap};
use crate::base::{FileKind, Syntax};
use crate::picture::markup::{self, legible};
use crate::workshop::lab::page::{Section, row};
use crate::workshop::lab::statistics::{Estimate, FEWEST_GAMES, undecided};
use crate::workshop::lab::worth::Worth;

pub const PRICE_PAGE: FileKind = FileKind { noun: "a page of prices", syntax: Syntax::Markup };

const NOTE: &str = "Worth is how many points more often a seat wins with one more copy, when every seat is dealt 0, 1 \
    or 2 of each. Its margin is that of a 95% interval.";

pub struct PriceList<'a> {
    pub pricing: &'a Pricing,
    pub(super) appraisals: Vec<Appraisal<'a>>,
    /// The points that a credit buys at the suggested prices.
    rate: Option<f64>,
}

#[derive(Serialize)]
pub struct PricesJson<'a> {
    games: u64,
    distinct: u64,
    draws: u64,
    unfinished: u64,
    seed: u64,
    interrupted: bool,
    check_games: u64,
    specials: IndexMap<&'a str, SpecialJson>,
}

#[derive(Serialize)]
struct SpecialJson {
    price: i64,
    worth: Option<f64>,
    margin: Option<f64>,
    /// Its worth to the stronger bots.
    check: Option<Estimate>,
    depends_on_bot: bool,
    suggested: i64,
    played: f64,
    warnings: Vec<String>,
}

impl<'a> PriceList<'a> {
    pub fn of(pricing: &'a Pricing) -> Self {
        let wares = &pricing.shop.wares;
        let is_asked = &pricing.shop.is_asked;
        let worths = Worth::of_each(&pricing.deals, wares);
        let checked = pricing.check.as_ref().map_or(Vec::new(), |check| Worth::of_each(&check.deals, wares));
        let opinions: Vec<_> =
            (0..wares.len()).map(|index| Opinions::of(&worths[index], checked.get(index)?)).collect();
        let depends_on_bot: Vec<_> =
            opinions.iter().map(|both| both.as_ref().is_some_and(Opinions::disagree)).collect();
        let suggestions = suggest(wares, &worths, is_asked, &depends_on_bot);
        let appraisal = |(index, worth): (usize, Worth)| Appraisal {
            ware: &wares[index],
            worth,
            checked_gain: opinions[index].as_ref().and_then(|_| checked[index].gain),
            depends_on_bot: depends_on_bot[index],
            suggested: suggestions.prices[index],
            is_asked: is_asked[index],
        };
        Self { pricing, appraisals: worths.into_iter().enumerate().map(appraisal).collect(), rate: suggestions.rate }
    }

    fn asked(&self) -> impl Iterator<Item = &Appraisal<'a>> {
        self.appraisals.iter().filter(|appraisal| appraisal.is_asked)
    }

    pub(super) fn heading(&self) -> String {
        let Pricing { plan, shop, deals, coverage, .. } = self.pricing;
        let bots = text::join(text::distinct(&shop.bots), " and ");
        let stopped = if coverage.was_interrupted { " (interrupted)" } else { "" };
        let games = text::count(deals.games as usize, "game");
        let distinct = deals.variety.distinct(deals.games);
        let checked = match self.checking_bots() {
            Some(stronger) => format!(", checked in {} by {stronger}", self.check_games()),
            None => String::new(),
        };
        format!("{games}{stopped}, by {bots}, seed {}, {distinct} distinct{checked}", plan.terms.seed)
    }

    fn check_games(&self) -> u64 {
        self.pricing.check.as_ref().map_or(0, |check| check.deals.games)
    }

    /// Their names, if they have played games enough.
    fn checking_bots(&self) -> Option<String> {
        let check = self.pricing.check.as_ref().filter(|check| check.deals.games >= FEWEST_GAMES)?;
        Some(text::join(text::distinct(&check.bots), " and "))
    }

    fn sentences(&self) -> Vec<String> {
        self.asked().map(|appraisal| appraisal.sentence(&self.appraisals)).collect()
    }

    fn warnings_of(&self, appraisal: &Appraisal) -> Vec<String> {
        appraisal.warnings(self.pricing.shop.bots.len(), self.pricing.shop.credits)
    }

    /// Those about the special moves that were asked about, and then those about the games.
    fn warnings(&self) -> Vec<String> {
        let deals = &self.pricing.deals;
        let wanted = self.pricing.plan.margin;
        let mut warnings: Vec<_> = self.asked().flat_map(|appraisal| self.warnings_of(appraisal)).collect();
        if let Some(remark) = undecided(deals.draws, deals.unfinished, deals.games) {
            warnings.push(format!("{remark}, which makes every worth small."));
        }
        let margins: Vec<f64> = self.asked().filter_map(|asked| Some(asked.worth.trusted_gain()?.margin)).collect();
        if let Some(wanted) = wanted.filter(|&wanted| margins.iter().any(|&margin| margin > wanted)) {
            warnings.push(format!("the games ended before every margin was down to {wanted}."));
        }
        if self.checking_bots().is_none() && !margins.is_empty() {
            warnings.push("no stronger bots have checked these worths, so they may depend on who plays.".into());
        }
        if self.rate.is_none() && !margins.is_empty() {
            let reason = if self.appraisals.iter().any(Appraisal::helps_any_bot) {
                "there is no other price to go by"
            } else if self.appraisals.iter().any(|appraisal| appraisal.depends_on_bot) {
                "no special move is clearly worth something to both sorts of bot"
            } else {
                "no special move is clearly worth anything"
            };
            warnings.push(format!("{reason}, so the prices stand."));
        }
        warnings
    }

    fn table(&self) -> Section {
        let stronger = self.checking_bots().map(|bots| format!("to {bots}"));
        let signed = |gain: Option<Estimate>| gain.map_or("-".into(), |gain| format!("{gain:+}"));
        let line = |appraisal: &Appraisal| {
            let Appraisal { ware, worth, .. } = appraisal;
            let played = format!("{:.0}%", 100.0 * worth.played);
            let suggested = if appraisal.depends_on_bot { "-".into() } else { appraisal.suggested.to_string() };
            let mut cells = row([&ware.name, &signed(worth.trusted_gain())]);
            cells.extend(stronger.as_ref().map(|_| signed(appraisal.checked_gain)));
            cells.extend(row([&played, &ware.price, &suggested]));
            cells
        };
        let mut headings = vec!["special", "worth"];
        headings.extend(stronger.as_deref());
        headings.extend(["played", "price", "suggested"]);
        Section::new("Special moves", &headings, self.appraisals.iter().map(line))
    }

    pub fn text(&self, width: usize) -> String {
        let lines = |label, lines: Vec<String>| text::join(lines.iter().map(|line| wrap(label, line, width)), "\n");
        let mut parts = vec![
            wrap("", &format!("{}: {}", self.pricing.plan.recipe, self.heading()), width),
            self.table().table_text(width),
            lines("", self.sentences()),
            lines("warning: ", self.warnings()),
            wrap("", NOTE, width),
        ];
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    pub fn json(&self) -> PricesJson<'a> {
        let Pricing { plan, deals, coverage, .. } = self.pricing;
        let special = |appraisal: &Appraisal<'a>| {
            let Appraisal { ware, worth, checked_gain, depends_on_bot, suggested, .. } = appraisal;
            let json = SpecialJson {
                price: ware.price,
                worth: worth.gain.map(|gain| gain.points),
                margin: worth.gain.map(|gain| gain.margin),
                check: *checked_gain,
                depends_on_bot: *depends_on_bot,
                suggested: *suggested,
                played: (1000.0 * worth.played).round() / 1000.0,
                warnings: self.warnings_of(appraisal),
            };
            (ware.name.as_str(), json)
        };
        PricesJson {
            games: deals.games,
            distinct: deals.variety.distinct(deals.games),
            draws: deals.draws,
            unfinished: deals.unfinished,
            seed: plan.terms.seed,
            interrupted: coverage.was_interrupted,
            check_games: self.check_games(),
            specials: self.appraisals.iter().map(special).collect(),
        }
    }

    pub fn html(&self) -> String {
        let body = html! {
            p.small-print { (legible(&self.heading())) }
            div.verdict { @for sentence in self.sentences() { div { (legible(&sentence)) } } }
            @for warning in self.warnings() { p { b { "Warning: " } (legible(&warning)) } }
            (self.table().html_with_plot(chart::worth_against_price(&self.appraisals, self.rate)))
            p {
                (NOTE)
                @if self.rate.is_some() { " A special move above the line is cheap, and one below it is dear." }
            }
        };
        markup::page(&format!("Prices in {}", self.pricing.plan.recipe.variant), body)
    }
}
