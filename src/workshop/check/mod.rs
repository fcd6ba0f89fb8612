//! `check`: loads a variant or a lone script, plays it, and reports what is wrong or suspicious.

mod games;
pub mod secrecy;
mod showing;
mod sightings;

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::{Cancel, Error, Result, files, text};
use crate::engine::Engine;
use crate::rules::ScriptSort;
use crate::script;
use crate::state::{Kind, Schema};
use crate::variant::{Library, Recipe, Shelf, Source, Variant, addon};

pub const USUAL_GAMES: u32 = 40;
const SLOWEST_SHOWN: usize = 3;

pub struct Problem {
    pub error: Error,
    pub scenario: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Timing {
    pub rule: String,
    /// Of the time spent in scripts.
    pub percent: f64,
}

#[derive(Default)]
pub struct Report {
    pub target: String,
    /// The line that was played, which for a lone script names a variant too.
    pub played: String,
    pub games: usize,
    pub moves: usize,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    pub slowest: Vec<Timing>,
}

/// The special move or house rule that stands in the place of a recipe's variant, if one does.
pub(super) fn lone_script(target: &Recipe, cancel: &Cancel) -> Result<Option<Source>> {
    let mut library = Library::new(Path::new("")).searching(&target.path)?;
    let name = &target.variant;
    let file = library.find(&[Shelf::Variants, Shelf::Games, Shelf::Specials, Shelf::Rules], name, None)?;
    if files::has_extension(&file.key, "toml") {
        return addon::is_pack(&file).then(|| addon::find(&library, name, None)).transpose();
    }
    let is_game = script::declarations(&file, &mut library, cancel)?.iter().any(|node| &*node.key == "define");
    Ok((!is_game).then_some(file))
}

/// A lone special move or house rule is tried on the test bed, or else on the first variant that takes it.
pub fn recipe_for(target: &Recipe, cancel: &Cancel) -> Result<Recipe> {
    if lone_script(target, cancel)?.is_none() {
        return Ok(target.clone());
    }
    let base = Path::new("");
    let name = &target.variant;
    let library = Library::new(base).searching(&target.path)?;
    let mut variants = library.names(Shelf::Variants);
    variants.sort_by_cached_key(|variant| {
        Variant::resolve(&Recipe::named(variant), &library)
            .map_or((true, i64::MAX), |variant| (!variant.is_test_bed, variant.order))
    });
    let on = |variant: &String| Recipe {
        variant: variant.clone(),
        with: [&target.with[..], std::slice::from_ref(name)].concat(),
        ..target.clone()
    };
    Ok(variants
        .iter()
        .map(on)
        .find(|recipe| Engine::load(recipe, base, cancel).is_ok())
        .or(variants.first().map(on))
        .unwrap_or_else(|| target.clone()))
}

fn lint(engine: &Engine) -> Vec<String> {
    let rules = engine.rules();
    let silent = rules
        .scripts
        .iter()
        .filter(|script| script.help.is_empty() && script.sort != ScriptSort::Game)
        .map(|script| format!("`{}` has no `help`", script.name));
    let inert = rules
        .specials()
        .filter(|(rule, _)| rule.apply.is_none())
        .map(|(rule, _)| format!("`{}` has no `apply`, so playing it does nothing", rule.name));
    let dear = rules
        .specials()
        .filter(|(_, special)| rules.credits().is_some_and(|credits| special.price > credits))
        .map(|(rule, _)| format!("`{}` costs more credits than a seat has", rule.name));
    silent.chain(inert).chain(dear).chain(shared_symbols(engine.schema())).collect()
}

/// Kinds of one army that look alike on the board, and cannot be told apart in a layout.
fn shared_symbols(schema: &Schema) -> Vec<String> {
    let are_comrades = |a: &Kind, b: &Kind| a.counts.iter().zip(&b.counts).any(|(a, b)| *a > 0 && *b > 0);
    let mut warnings = Vec::new();
    for (index, kind) in schema.kinds.iter().enumerate() {
        let symbol = &kind.look.symbol;
        let earlier =
            schema.kinds[..index].iter().find(|other| other.look.symbol == *symbol && are_comrades(kind, other));
        warnings.extend(earlier.map(|other| {
            format!("`{}` and `{}` are in one army, and have the same symbol, `{symbol}`", other.name, kind.name)
        }));
    }
    warnings
}

pub fn check(target: &Recipe, seed: u64, games: usize, cancel: &Cancel) -> Report {
    let mut report = Report { target: target.variant.clone(), ..Report::default() };
    let loaded = recipe_for(target, cancel).and_then(|recipe| Engine::load(&recipe, Path::new(""), cancel));
    let engine = match loaded {
        Ok(engine) => engine,
        Err(error) => return Report { problems: vec![Problem { error, scenario: None }], ..report },
    };
    report.played = engine.edition.recipe.to_string();
    report.warnings = lint(&engine);
    engine.stop_printing();
    let (played, mut timings) = engine.timing_scripts(|| games::play(&engine, seed, games, &mut report));
    if let Err(error) = played {
        report.problems.push(Problem { error, scenario: None });
    }
    timings.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
    let total: f64 = timings.iter().map(|(_, time)| time.as_secs_f64()).sum();
    let timing = |(rule, time): (String, std::time::Duration)| Timing {
        rule,
        percent: (100.0 * time.as_secs_f64() / total).round(),
    };
    report.slowest = timings.into_iter().take(SLOWEST_SHOWN).map(timing).collect();
    report
}

impl Report {
    pub fn text(&self) -> String {
        let on = if self.played.is_empty() || self.played == self.target {
            String::new()
        } else {
            format!(" (as {})", self.played)
        };
        let verdict = if self.problems.is_empty() { "ok".into() } else { text::count(self.problems.len(), "problem") };
        let mut lines = vec![format!(
            "{}{on}: {verdict}; {}, {}",
            self.target,
            text::count(self.games, "game"),
            text::count(self.moves, "move")
        )];
        lines.extend(self.problems.iter().map(|problem| format!("error: {}", problem.error)));
        lines.extend(self.warnings.iter().map(|warning| format!("warning: {warning}")));
        let slowest =
            text::join(self.slowest.iter().map(|timing| format!("{} {}%", timing.rule, timing.percent)), ", ");
        if !slowest.is_empty() {
            lines.push(format!("most time: {slowest}"));
        }
        lines.join("\n").replace('\n', "\n  ")
    }
}
