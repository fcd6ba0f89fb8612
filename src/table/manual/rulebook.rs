//! The words of a game's rules, with its house rules applied. `rules`, the page and the printed kit all begin here.

use super::descriptions::describe_kind;
use super::passages::Reviser;
use crate::base::text;
use crate::engine::Engine;
use crate::rules::{Ending, Goal, MoveRule, ScriptInfo, ScriptSort};
use crate::state::Kind;
use crate::table::reply::{Described, PieceHelp};

pub struct Rulebook {
    pub about: String,
    /// The first paragraph, and all the others.
    pub aim: String,
    pub details: String,
    pub endings: Vec<Described>,
    pub house_rules: Vec<Described>,
    /// If so, the aim is not whole without those two lists.
    pub has_changed_endings: bool,
}

impl Rulebook {
    pub fn of(engine: &Engine) -> Self {
        let rules = engine.rules();
        let scripts = |sort| rules.scripts.iter().filter(move |script| script.sort == sort);
        let game = scripts(ScriptSort::Game).next();
        let reviser = reviser_of_game(engine);
        let prose = game.map_or(String::new(), |game| text_of(engine, game));
        let (aim, details) = prose.split_once("\n\n").unwrap_or((&prose, ""));
        let ending = |ending: &Ending| Described {
            name: ending.name.clone(),
            about: reviser.ending(&line_in_words(engine, ending).unwrap_or_else(|| ending.help.clone())),
        };
        let house_rule = |rule: &ScriptInfo| Described {
            name: rule.name.clone(),
            about: text::single_spaced(&format!("{} {}", rule.help, text_of(engine, rule))),
        };
        Self {
            about: about(engine, game),
            aim: aim.into(),
            details: details.into(),
            endings: rules.endings.iter().filter(|ending| ending.is_in_force()).map(ending).collect(),
            house_rules: scripts(ScriptSort::Rule).map(house_rule).collect(),
            has_changed_endings: reviser.has_changed_endings(),
        }
    }
}

/// That line often gives the aim, so it makes way for the names of any later rules that upset an ending.
fn about(engine: &Engine, game: Option<&ScriptInfo>) -> String {
    let variant = &engine.variant;
    let upsetters = Reviser::new(engine, |change| variant.addons_of_about.contains(&change.key)).upsetters();
    if upsetters.is_empty() {
        game.filter(|_| variant.about.is_empty()).map_or(&variant.about, |game| &game.help).clone()
    } else {
        format!("With {}.", upsetters.join(" and "))
    }
}

pub fn piece(engine: &Engine, kind: &Kind) -> PieceHelp {
    let piece = describe_kind(kind);
    PieceHelp { about: reviser_of_game(engine).help(&piece.about), ..piece }
}

/// A variant's own text has been written for the scripts that it had then.
fn reviser_of_game(engine: &Engine) -> Reviser<'_> {
    Reviser::new(engine, |change| engine.variant.rules.as_ref().is_some_and(|own| own.addons.contains(&change.key)))
}

/// A script's `rules` as they now stand.
pub fn text_of(engine: &Engine, script: &ScriptInfo) -> String {
    match (script.sort, &engine.variant.rules) {
        (ScriptSort::Game, Some(own)) => reviser_of_game(engine).game(&own.text),
        (ScriptSort::Game, None) => reviser_of_game(engine).game(&script.text),
        _ => Reviser::new(engine, |change| change.by == script.name).rule(&script.text),
    }
}

pub fn text_of_special(engine: &Engine, rule: &MoveRule) -> String {
    let is_its_own = |script: &&ScriptInfo| script.sort == ScriptSort::Special && script.name == rule.name;
    engine.rules().scripts.iter().rfind(is_its_own).map_or(String::new(), |script| text_of(engine, script))
}

/// The goal `line` may have been given another length, or another kind.
fn line_in_words(engine: &Engine, ending: &Ending) -> Option<String> {
    let in_words = |goal: &Goal| match goal {
        Goal::Line { length, kind: None } => Some(format!("A seat that makes a line of {length} wins.")),
        Goal::Line { length, kind: Some(kind) } => {
            let piece = text::with_article(&engine.schema().kind(*kind).title);
            Some(format!("A seat that makes a line of {length} wins, if each piece in it is {piece}."))
        }
        _ => None,
    };
    let goals = engine.rules().goals.iter().filter(|goal| goal.name() == ending.name && goal.help() == ending.help);
    let lines: Vec<String> = goals.filter_map(in_words).collect();
    (!lines.is_empty()).then(|| lines.join(" "))
}
