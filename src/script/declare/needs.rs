//! `needs`: where a special move or house rule makes sense.

use super::house_rules::CORE_VERBS;
use super::reader::Reader;
use super::script::Script;
use crate::base::{Result, text};
use crate::rules::Rules;
use crate::state::{MOST_SEATS, Schema};
use crate::variant::Node;

const LISTS: [&str; 8] = ["games", "not_games", "with", "without", "verbs", "checks", "piles", "pieces"];

fn names(needs: &Node, key: &str) -> Result<Vec<String>> {
    needs.get(key).map_or(Ok(Vec::new()), Node::names)
}

fn lacking(needs: &Node, key: &str, noun: &str, present: &[String]) -> Result<Option<String>> {
    let absent = names(needs, key)?.into_iter().find(|name| !present.contains(name));
    Ok(absent.map(|name| format!("it needs the {noun} `{name}`")))
}

fn verb_names(reader: &Reader) -> Result<Vec<String>> {
    let mut names = Vec::from(CORE_VERBS.map(String::from));
    for verb in reader.named("verb")? {
        names.push(verb.node.fields()?.require("name")?.name()?.into());
    }
    Ok(names)
}

/// Refuses the first script for which `objection` gives a cause.
fn insist(reader: &Reader, objection: impl Fn(&Node) -> Result<Option<String>>) -> Result<()> {
    for Script { name, needs, .. } in &reader.scripts {
        let Some(needs) = needs else { continue };
        let mut fields = needs.fields()?;
        for key in LISTS {
            fields.get(key);
        }
        fields.get("seats");
        let reason = fields.text("reason")?.map_or_else(String::new, |reason| format!(" ({reason})"));
        fields.finish()?;
        if let Some(cause) = objection(needs)? {
            return Err(needs.error(format!("`{name}` cannot be played in {}: {cause}{reason}", reader.variant.name)));
        }
    }
    Ok(())
}

fn wrong_company(reader: &Reader, needs: &Node, scripts: &[String]) -> Result<Option<String>> {
    let is_this_game = |name: &String| {
        [&reader.game().name, &reader.variant.name].into_iter().any(|own| text::fold(own) == text::fold(name))
    };
    let games = names(needs, "games")?;
    let without = names(needs, "without")?;
    if !games.is_empty() && !games.iter().any(is_this_game) {
        return Ok(Some(format!("it needs the game {}", games.join(" or "))));
    }
    if names(needs, "not_games")?.iter().any(is_this_game) {
        return Ok(Some("it rules this game out".into()));
    }
    if without.iter().any(|name| scripts.contains(name)) {
        return Ok(Some(format!("it does not go with {}", without.join(" or "))));
    }
    lacking(needs, "with", "special move or house rule", scripts)
}

/// It comes before all else is read, so that a rule for another game says so, and not what it fails to find.
pub fn check_scripts(reader: &Reader) -> Result<()> {
    let scripts: Vec<_> = reader.scripts.iter().filter_map(|script| Some(script.info.as_ref()?.name.clone())).collect();
    let verbs = verb_names(reader)?;

    insist(reader, |needs| Ok(wrong_company(reader, needs, &scripts)?.or(lacking(needs, "verbs", "verb", &verbs)?)))
}

pub fn check_parts(reader: &Reader, schema: &Schema, rules: &Rules) -> Result<()> {
    let checks: Vec<_> = rules.checks.iter().map(|check| check.name.clone()).collect();
    let piles: Vec<_> = schema.piles.iter().map(|pile| pile.short_name.clone()).collect();
    let kinds: Vec<_> = schema.kinds.iter().map(|kind| kind.name.clone()).collect();
    insist(reader, |needs| {
        let check = lacking(needs, "checks", "check", &checks)?;
        let pile = lacking(needs, "piles", "pile", &piles)?;
        let piece = lacking(needs, "pieces", "piece", &kinds)?;
        let seats = needs.fields()?.number("seats", 1..=MOST_SEATS as i64)?.map(|seats| seats as usize);
        let table = seats
            .filter(|&seats| seats != schema.seats.len())
            .map(|seats| format!("it needs a game of {}", text::count(seats, "seat")));
        Ok(check.or(pile).or(piece).or(table))
    })
}
