//! `needs`: where a special move or house rule makes sense.

use super::reader::Reader;
use crate::base::{Result, text};
use crate::rules::Rules;
use crate::state::Schema;
use crate::variant::Node;

pub fn check(reader: &Reader, schema: &Schema, rules: &Rules) -> Result<()> {
    let is_this_game = |name: &String| {
        [&reader.game().name, &reader.variant.name].into_iter().any(|own| text::fold(own) == text::fold(name))
    };
    for (script, needs) in reader.scripts.iter().filter_map(|script| Some((script, script.needs?))) {
        let mut fields = needs.fields()?;
        let mut names = |key| fields.get(key).map_or(Ok(Vec::new()), Node::names);
        let games = names("games")?;
        let not_games = names("not_games")?;
        let without = names("without")?;
        let parts: [(&str, Vec<String>, Vec<&String>); 5] = [
            ("verb", names("verbs")?, rules.verbs.iter().map(|(name, _)| name).collect()),
            ("check", names("checks")?, rules.checks.iter().map(|check| &check.name).collect()),
            ("pile", names("piles")?, schema.piles.iter().map(|pile| &pile.short_name).collect()),
            ("piece", names("pieces")?, schema.kinds.iter().map(|kind| &kind.name).collect()),
            ("special move or house rule", names("with")?, rules.scripts.iter().map(|info| &info.name).collect()),
        ];
        let reason = fields.text("reason")?.map_or_else(String::new, |reason| format!(" ({reason})"));
        fields.finish()?;
        let lacking = parts
            .iter()
            .find_map(|(what, wanted, found)| Some((what, wanted.iter().find(|name| !found.contains(name))?)));
        let cause = match lacking {
            _ if !games.is_empty() && !games.iter().any(is_this_game) => {
                format!("it needs the game {}", games.join(" or "))
            }
            _ if not_games.iter().any(is_this_game) => "it rules this game out".into(),
            _ if rules.scripts.iter().any(|info| without.contains(&info.name)) => {
                format!("it does not go with {}", without.join(" or "))
            }
            Some((what, name)) => format!("it needs the {what} `{name}`"),
            None => continue,
        };
        return Err(
            needs.error(format!("`{}` cannot be played in {}: {cause}{reason}", script.name, reader.variant.name))
        );
    }
    Ok(())
}
