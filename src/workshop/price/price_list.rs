//! The price list as text, as JSON, and as a page.

use indexmap::IndexMap;
use maud::{PreEscaped, html};
use serde::Serialize;

use super::appraisal::Appraisal;
use super::suggestions::suggest;
use super::{Pricing, chart};
use crate::base::text::{self, wrap};
use crate::base::{FileKind, Syntax};
use crate::picture::markup::{self, legible};
use crate::render::columns;
use crate::workshop::lab::page::{Section, row};
use crate::workshop::lab::statistics::undecided;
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
    specials: IndexMap<&'a str, SpecialJson>,
}

#[derive(Serialize)]
struct SpecialJson {
    price: i64,
    worth: Option<f64>,
    margin: Option<f64>,
    suggested: i64,
    played: f64,
    warnings: Vec<String>,
}

impl<'a> PriceList<'a> {
    pub fn of(pricing: &'a Pricing) -> Self {
        let wares = &pricing.shop.wares;
        let is_asked = &pricing.shop.is_asked;
        let worths = Worth::of_each(&pricing.deals, wares);
        let suggestions = suggest(wares, &worths, is_asked);
        let appraisal = |(index, worth): (usize, Worth)| Appraisal {
            ware: &wares[index],
            worth,
            suggested: suggestions.prices[index],
            is_asked: is_asked[index],
        };
        Self { pricing, appraisals: worths.into_iter().enumerate().map(appraisal).collect(), rate: suggestions.rate }
    }

    fn asked(&self) -> impl Iterator<Item = &Appraisal<'a>> {
        self.appraisals.iter().filter(|appraisal| appraisal.is_asked)
    }

    pub(super) fn heading(&self) -> String {
        let Pricing { plan, shop, deals, coverage } = self.pricing;
        let bots = text::join(text::distinct(&shop.bots), " and ");
        let stopped = if coverage.was_interrupted { " (interrupted)" } else { "" };
        let games = text::count(deals.games as usize, "game");
        let distinct = deals.variety.distinct(deals.games);
        format!("{games}{stopped}, by {bots}, seed {}, {distinct} distinct", plan.terms.seed)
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
        if self.rate.is_none() && !margins.is_empty() {
            let reason = if self.appraisals.iter().any(|appraisal| appraisal.worth.clearly_helps()) {
                "there is no other price to go by"
            } else {
                "no special move is clearly worth anything"
            };
            warnings.push(format!("{reason}, so the prices stand."));
        }
        warnings
    }

    fn table(&self) -> Section {
        let line = |Appraisal { ware, worth, suggested, .. }: &Appraisal| {
            let gain = worth.trusted_gain().map_or("-".into(), |gain| format!("{gain:+}"));
            row([&ware.name, &gain, &format!("{:.0}%", 100.0 * worth.played), &ware.price, suggested])
        };
        let headings = row([&"special", &"worth", &"played", &"price", &"suggested"]);
        Section("Special moves", [headings].into_iter().chain(self.appraisals.iter().map(line)).collect())
    }

    pub fn text(&self, width: usize) -> String {
        let lines = |label, lines: Vec<String>| text::join(lines.iter().map(|line| wrap(label, line, width)), "\n");
        let mut parts = vec![
            wrap("", &format!("{}: {}", self.pricing.plan.recipe, self.heading()), width),
            columns(&self.table().1, width),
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
            let Appraisal { ware, worth, suggested, .. } = appraisal;
            let json = SpecialJson {
                price: ware.price,
                worth: worth.gain.map(|gain| gain.points),
                margin: worth.gain.map(|gain| gain.margin),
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
            specials: self.appraisals.iter().map(special).collect(),
        }
    }

    pub fn html(&self) -> String {
        let body = html! {
            p { (legible(&self.heading())) }
            div.verdict { @for sentence in self.sentences() { div { (legible(&sentence)) } } }
            @for warning in self.warnings() { p { b { "Warning: " } (legible(&warning)) } }
            (self.table().html(PreEscaped(chart::worth_against_price(&self.appraisals, self.rate))))
            p {
                (NOTE)
                @if self.rate.is_some() { " A special move above the line is cheap, and one below it is dear." }
            }
        };
        markup::page(&format!("Prices in {}", self.pricing.plan.recipe.variant), body)
    }
}
