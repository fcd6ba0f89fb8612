//! What `balance` has found, as text, as JSON, and as a page.

use indexmap::IndexMap;
use maud::{PreEscaped, html};
use serde::Serialize;

use super::Balancing;
use super::outlook::Outlook;
use super::settings::SettingId;
use super::standing::{Fairness, Standing};
use crate::base::text::{self, wrap};
use crate::base::{FileKind, Syntax};
use crate::picture::markup::{self, legible};
use crate::state::{Real, Value};
use crate::variant::{Recipe, stem};
use crate::workshop::lab::page::{Section, row};
use crate::workshop::lab::plots::{self, Bar, Curve, Curves, GREY};
use crate::workshop::lab::share::Share;

pub const BALANCE_PAGE: FileKind = FileKind { noun: "a page on balance", syntax: Syntax::Markup };

const MOST_SETTINGS_SHOWN: usize = 16;
const NOTE: &str = "These are bots' games. What is fair between people, or between bots that see further, may differ. \
    A draw is shared in the scores. The figures in brackets are 95% intervals.";

pub struct BalanceReport<'a> {
    balancing: &'a Balancing<'a>,
    outlook: Option<Outlook<'a>>,
    confirmed: Standing,
}

#[derive(Serialize)]
pub struct BalanceJson<'a> {
    best: Option<SettingJson<'a>>,
    fair: bool,
    verdict: String,
    confirmation: StandingJson<'a>,
    tried: Vec<TriedJson<'a>>,
    games: u64,
    seed: u64,
    interrupted: bool,
}

type SettingJson<'a> = IndexMap<&'a str, serde_json::Value>;

#[derive(Serialize)]
struct StandingJson<'a> {
    games: u64,
    scores: IndexMap<&'a str, Share>,
    draws: Share,
}

#[derive(Serialize)]
struct TriedJson<'a> {
    setting: SettingJson<'a>,
    #[serde(flatten)]
    standing: StandingJson<'a>,
}

impl<'a> BalanceReport<'a> {
    pub fn of(balancing: &'a Balancing<'a>) -> Self {
        let confirmed = Standing::of(&balancing.sides, &balancing.confirmation);
        Self { balancing, outlook: balancing.outlook(), confirmed }
    }

    pub fn best_recipe(&self) -> Option<Recipe> {
        self.balancing.best.map(|best| self.balancing.plan.recipe_of(best))
    }

    fn tried(&self) -> impl Iterator<Item = (SettingId, Standing)> {
        let Balancing { searched, sides, .. } = self.balancing;
        searched.iter().map(|(&setting, results)| (setting, Standing::of(sides, results)))
    }

    fn games(&self) -> u64 {
        self.confirmed.games() + self.tried().map(|(_, standing)| standing.games()).sum::<u64>()
    }

    fn heading(&self) -> String {
        let Balancing { plan, searched, was_interrupted, .. } = self.balancing;
        format!(
            "{}{} at {} of {}, by {}, seed {}",
            text::count(self.games() as usize, "game"),
            if *was_interrupted { " (interrupted)" } else { "" },
            searched.len(),
            text::count(plan.settings.all().len(), "setting"),
            self.bots(),
            plan.terms.seed
        )
    }

    fn bots(&self) -> String {
        let bots = &self.balancing.bots;
        if bots.is_empty() { "no bot".into() } else { text::join(text::distinct(bots), " and ") }
    }

    pub fn verdict(&self) -> String {
        let Some(best) = self.balancing.best else {
            return "No game was finished, so there is no best setting.".into();
        };
        let label = self.balancing.plan.settings.label(best);
        let mut sentences = vec![match self.confirmed.fairness() {
            Fairness::Fair => format!("The fairest setting is {label}."),
            Fairness::Unfair => format!("{} The nearest is {label}.", self.denial(best)),
            Fairness::Drawish => {
                format!("{} The nearest is {label}, but most of its games have no winner.", self.denial(best))
            }
            Fairness::SeemsFair => format!(
                "The fairest setting seems to be {label}, but the games were too few to be sure that it is fair."
            ),
            Fairness::SeemsUnfair => {
                format!("No setting was shown to be fair, though the games were few. The likeliest is {label}.")
            }
        }];
        sentences.extend(self.figures());
        sentences.extend(self.ends_reached(best));
        sentences.join(" ")
    }

    /// For when the best setting is not fair.
    fn denial(&self, best: SettingId) -> &'static str {
        let has_hope = self.outlook.iter().flat_map(Outlook::possibly_fair).any(|setting| setting != best);
        if has_hope {
            "No setting was found to be fair, though more games might yet find one."
        } else {
            "No setting is fair."
        }
    }

    /// Those of the confirmation.
    fn figures(&self) -> Option<String> {
        let Standing { scores, draws } = &self.confirmed;
        let scores = self.balancing.sides.iter().zip(scores).map(|(side, score)| format!("{} {score}", side.name));
        let repeats = draws.remark_on_repeats().map_or(String::new(), |remark| format!(" {remark}"));
        (draws.games > 0).then(|| {
            format!(
                "In {} by {} the scores were {}, and {:.0}% had no winner.{repeats}",
                text::count(draws.games as usize, "fresh game"),
                self.bots(),
                text::join(scores, ", "),
                draws.percent()
            )
        })
    }

    /// If the best is not fair and is at the end of a range, a fair one may lie beyond that.
    fn ends_reached(&self, best: SettingId) -> Option<String> {
        let values = self.balancing.plan.settings.values(best);
        let at_an_end = values.filter(|(axis, index)| {
            axis.numbers.as_ref().is_some_and(|numbers| numbers.len() > 1 && [0, numbers.len() - 1].contains(index))
        });
        let keys = text::join(at_an_end.map(|(axis, _)| &axis.sweep.key), " and ");
        let is_unfair = self.confirmed.fairness() == Fairness::Unfair;
        (is_unfair && !keys.is_empty())
            .then(|| format!("That is at the end of the range of {keys}, so try a wider one."))
    }

    /// The settings that got most games, in their own order.
    fn search_section(&self) -> Section {
        let Balancing { plan, sides, .. } = self.balancing;
        let mut tried: Vec<_> = self.tried().collect();
        let left_out = tried.len().saturating_sub(MOST_SETTINGS_SHOWN);
        tried.sort_by_key(|(_, standing)| std::cmp::Reverse(standing.games()));
        tried.truncate(MOST_SETTINGS_SHOWN);
        tried.sort_by_key(|(setting, _)| *setting);

        let line = |(setting, standing): (SettingId, Standing)| {
            let mut cells = row([&plan.settings.label(setting), &standing.games()]);
            cells.extend(
                standing.scores.iter().chain([&standing.draws]).map(|share| format!("{:.0}%", share.percent())),
            );
            cells
        };
        let mut headings = vec!["setting", "games"];
        headings.extend(sides.iter().map(|side| side.name.as_str()));
        headings.push("no winner");
        let mut gist =
            "Most games went to the settings that looked fairest. The best one's figures here may be lucky.".to_owned();
        if left_out > 0 {
            gist += &format!(" The list leaves out the {} that got fewest.", text::count(left_out, "setting"));
        }
        Section::new("The search", &headings, tried.into_iter().map(line)).with_gist(gist)
    }

    pub fn text(&self, width: usize) -> String {
        let parts = [
            wrap("", &format!("{}: {}", self.balancing.plan.recipe, self.heading()), width),
            wrap("", &self.verdict(), width),
            self.search_section().text(width),
            wrap("", NOTE, width),
        ];
        parts.join("\n\n")
    }

    fn setting_json(&self, setting: SettingId) -> SettingJson<'a> {
        let typed = |value: &str| match Value::parse(value) {
            Value::Int(whole) => whole.into(),
            Value::Real(Real(real)) => real.into(),
            Value::Bool(truth) => truth.into(),
            _ => value.into(),
        };
        let values = self.balancing.plan.settings.values(setting);
        values.map(|(axis, index)| (axis.sweep.key.as_str(), typed(&axis.sweep.values[index]))).collect()
    }

    fn standing_json(&self, standing: &Standing) -> StandingJson<'a> {
        let names = self.balancing.sides.iter().map(|side| side.name.as_str());
        let scores = names.zip(standing.scores.iter().copied()).collect();
        StandingJson { games: standing.games(), scores, draws: standing.draws }
    }

    pub fn json(&self) -> BalanceJson<'a> {
        let tried = |(setting, standing)| TriedJson {
            setting: self.setting_json(setting),
            standing: self.standing_json(&standing),
        };
        BalanceJson {
            best: self.balancing.best.map(|best| self.setting_json(best)),
            fair: self.confirmed.fairness() == Fairness::Fair,
            verdict: self.verdict(),
            confirmation: self.standing_json(&self.confirmed),
            tried: self.tried().map(tried).collect(),
            games: self.games(),
            seed: self.balancing.plan.terms.seed,
            interrupted: self.balancing.was_interrupted,
        }
    }

    pub fn html(&self) -> String {
        let Balancing { plan, sides, .. } = self.balancing;
        let line = |(side, score): (usize, &Share)| row([&sides.name(side), score]);
        let mut rows: Vec<_> = self.confirmed.scores.iter().enumerate().map(line).collect();
        rows.push(row([&"no winner", &self.confirmed.draws]));
        let confirmation = Section::new("The best setting, on fresh seeds", &["seat", "score"], rows);
        let bars: Vec<Bar> = sides.iter().zip(&self.confirmed.scores).map(|(side, &score)| side.bar(score)).collect();
        let curves = (0..plan.settings.axes.len()).filter_map(|axis| self.plot_along(axis));

        let body = html! {
            p.small-print { (legible(&self.heading())) }
            p.verdict { (legible(&self.verdict())) }
            @if let Some(recipe) = self.best_recipe() {
                p { "To play it: " code { "houserules play " (legible(&recipe.to_string())) } }
            }
            @if self.confirmed.games() > 0 {
                (confirmation.html_with_plot(plots::bars(&bars, "score in percent", Some(100.0 * sides.fair_share()))))
            }
            (self.search_section().html(html! {
                @for curve in curves { (PreEscaped(curve)) }
                p.small-print {
                    "The points are what was played, and the lines what the search made of that."
                    @if plan.settings.axes.len() > 1 { " In each plot, all else is as in the best setting." }
                }
            }))
            p.small-print { (NOTE) }
        };
        markup::page(&format!("Balancing {}", stem(&plan.recipe.variant)), body)
    }

    /// The scores and the draws along one axis, through the best setting.
    fn plot_along(&self, axis_index: usize) -> Option<String> {
        let Balancing { plan, sides, best, .. } = self.balancing;
        let outlook = self.outlook.as_ref()?;
        let axis = &plan.settings.axes[axis_index];
        let places =
            axis.numbers.clone().unwrap_or_else(|| (0..axis.sweep.values.len()).map(|index| index as f64).collect());
        let line: Vec<(f64, SettingId)> =
            places.iter().copied().zip(plan.settings.line_through((*best)?, axis_index)).collect();
        let [first, .., last] = places[..] else { return None };

        let tried: IndexMap<SettingId, Standing> = self.tried().collect();
        let curve = |label: &str, color, guess: &dyn Fn(SettingId) -> f64, share: &dyn Fn(&Standing) -> Share| Curve {
            label: label.into(),
            color,
            line: line.iter().map(|&(x, setting)| (x, 100.0 * guess(setting))).collect(),
            points: line.iter().filter_map(|(x, setting)| Some((*x, share(tried.get(setting)?).into()))).collect(),
        };
        let mut curves = Vec::new();
        // Of two sides, one's score tells the other's.
        for (index, side) in sides.iter().enumerate().take(if sides.count() == 2 { 1 } else { usize::MAX }) {
            let guess = |setting| outlook.score(setting, index);
            curves.push(curve(&side.name, plots::color(&side.color), &guess, &|standing| standing.scores[index]));
        }
        if tried.values().any(|standing| standing.draws.mean > 0.0) {
            curves.push(curve("no winner", GREY, &|setting| outlook.draws(setting), &|standing| standing.draws));
        }
        let x_label = |x: &f64| match axis.numbers {
            Some(_) => format!("{}", (x * 1e6).round() / 1e6 + 0.0),
            None => places
                .iter()
                .position(|place| place == x)
                .map_or(String::new(), |index| text::one_line(&axis.sweep.values[index], 12)),
        };
        let room = (last - first) / 20.0;
        let plot = Curves {
            curves,
            across: first - room..last + room,
            x_title: &axis.sweep.key,
            x_label: &x_label,
            y_title: "score in percent",
            mark: 100.0 * sides.fair_share(),
        };
        Some(plot.draw())
    }
}
