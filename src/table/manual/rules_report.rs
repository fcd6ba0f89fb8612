//! `rules`: how to play, in the order in which a newcomer needs it. `rules scripting`: what house rules can change.

use super::descriptions::{describe_move, describe_moves, describe_option};
use super::rulebook::{self, Rulebook};
use crate::base::{Result, text};
use crate::engine::Engine;
use crate::rules::{CREDITS, Ending, MoveRule, NamedCheck, Setting, Standing};
use crate::state::{Seat, Value};
use crate::table::reply::{Described, RulesPart, RulesReport};
use crate::table::{CommandName, Reply};

pub fn rules(engine: &Engine, which: &str) -> Result<Reply> {
    let parts = match &*text::fold(which) {
        "" => for_players(engine),
        "scripting" => for_authors(engine),
        _ => return Err(CommandName::Rules.misused()),
    };
    let prices = engine.rules().specials().map(|(rule, special)| (rule.name.clone(), special.price)).collect();
    Ok(Reply::Rules(RulesReport { parts, prices }))
}

pub(super) fn for_players(engine: &Engine) -> Vec<RulesPart> {
    let rules = engine.rules();
    let schema = engine.schema();
    let variant = &engine.variant;
    let Rulebook { about, aim, details, endings, house_rules, has_changed_endings } = Rulebook::of(engine);
    let kinds = schema.kinds.iter().filter(|kind| schema.is_in_use(kind));
    let specials = rules.specials().map(|(rule, _)| describe_special(engine, rule));
    let opening = [RulesPart::Prose(format!("{}: {about}", variant.name)), RulesPart::Prose(aim)];
    let play = [
        RulesPart::List("Moves", describe_moves(engine, |phases| phases.contains(&schema.play), false)),
        RulesPart::Prose(how_to_type(engine)),
        RulesPart::Prose(details),
        RulesPart::Pieces(kinds.map(|kind| rulebook::piece(engine, kind)).collect()),
    ];
    let endings = RulesPart::List("Ways to end", endings);
    let specials = RulesPart::List("Special moves", specials.collect());
    let house_rules = RulesPart::List("House rules", house_rules);

    let mut parts = Vec::from(opening);
    if has_changed_endings {
        parts.extend([house_rules, endings].into_iter().chain(play).chain([specials]));
    } else {
        parts.extend(play.into_iter().chain([endings, specials, house_rules]));
    }
    let other_moves = describe_moves(engine, |phases| !phases.contains(&schema.play), false);
    parts.push(RulesPart::List("Moves of other phases", other_moves));
    parts.push(RulesPart::List("Options", options(engine)));
    parts.extend(variant.notes.iter().cloned().map(RulesPart::Prose));
    parts.push(RulesPart::Prose("`help NAME` says more of any of these. `rules scripting` is for authors.".into()));
    parts
}

fn how_to_type(engine: &Engine) -> String {
    let grid = &engine.schema().grid;
    let play = engine.schema().play;
    let sort = if grid.points().is_some() { "the name of a point" } else { "a column and a row" };
    let cell = grid.cells().nth(0).map(|cell| format!("A cell is {sort}, such as {}. ", grid.name(cell)));
    let main = engine.rules().moves.iter().filter(|rule| rule.main && rule.phases.contains(&play));
    let main = text::join(main.map(|rule| format!("`{}`", rule.name)), " and ");
    let short = if main.is_empty() { main } else { format!("For {main} you may leave the name out. ") };
    format!("{}{short}`moves` lists what you can play now.", cell.unwrap_or_default())
}

fn options(engine: &Engine) -> Vec<Described> {
    let option = |option: &Setting| {
        let (value, about) = describe_option(engine, option);
        Described { name: format!("{} = {}", option.name, text::clip(&value, 24)), about }
    };
    let handicap = |(seat, credits): &(Seat, Value)| Described {
        name: format!("{CREDITS}.{} = {}", engine.schema().seat(*seat).name, credits.spell_plain()),
        about: "A handicap.".into(),
    };
    engine.rules().options.iter().map(option).chain(engine.rules().handicaps.iter().map(handicap)).collect()
}

fn describe_special(engine: &Engine, rule: &MoveRule) -> Described {
    let Described { name, about } = describe_move(engine, rule);
    Described { name, about: text::single_spaced(&format!("{about} {}", rulebook::text_of_special(engine, rule))) }
}

fn describe_ending(ending: &Ending) -> Described {
    let Ending { name, help, standing } = ending;
    let (name, about) = match standing {
        Standing::InForce => (name.clone(), help.clone()),
        Standing::Waived => (format!("{name} (waived)"), help.clone()),
        Standing::StoodDown(file) => (
            format!("{name} (off)"),
            format!("{help} It is off because `{file}` changes the game, and its `harmless_to` does not name this."),
        ),
    };
    Described { name, about }
}

fn for_authors(engine: &Engine) -> Vec<RulesPart> {
    let check = |check: &NamedCheck| Described {
        name: format!("{}{}", check.name, if check.waived { " (waived)" } else { "" }),
        about: check.help.clone(),
    };
    let verb = |(name, help): &(String, String)| Described { name: name.clone(), about: help.clone() };
    vec![
        RulesPart::Prose(format!("What a house rule can change in {}:", engine.variant.name)),
        RulesPart::List("Checks to waive", engine.rules().checks.iter().map(check).collect()),
        RulesPart::List("Endings to waive", engine.rules().endings.iter().map(describe_ending).collect()),
        RulesPart::List("Verbs to wrap", engine.rules().verbs.iter().map(verb).collect()),
    ]
}
