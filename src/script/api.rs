//! The Lua reference. Its one source is the definitions file that editors read; a test holds that to the bindings.

use crate::base::text;

pub const DEFINITIONS: &str = include_str!("../../scripts/meta/houserules.lua");

/// One function, method, field or declaration key.
#[derive(serde::Serialize)]
pub struct Definition {
    /// `cell:step`, `game.round`, `special`, `special { price }`.
    pub name: String,
    pub section: &'static str,
    /// Its parameters and result, or its type.
    pub shape: String,
    pub help: String,
    /// How many arguments it takes, if it is a function and they are not countless.
    #[serde(skip)]
    pub most_arguments: Option<usize>,
}

impl Definition {
    /// The name without what it belongs to.
    pub fn word(&self) -> &str {
        self.name.trim_end_matches([' ', '}']).rsplit(['.', ':', ' ']).next().unwrap_or("")
    }
}

/// Splits `name type # help`.
fn typed(rest: &str) -> (&str, &str, &str) {
    let (declaration, help) = rest.split_once(" # ").unwrap_or((rest, ""));
    let (name, sort) = declaration.split_once(' ').unwrap_or((declaration, ""));
    (name, sort, help)
}

pub fn entries() -> Vec<Definition> {
    let mut entries = Vec::new();
    let mut section = "";
    let mut class = "";
    let mut help = Vec::new();
    let mut params = Vec::new();
    let mut result = String::new();
    for line in DEFINITIONS.lines() {
        if let Some(title) = line.strip_prefix("-- # ") {
            section = title;
        } else if let Some(rest) = line.strip_prefix("---@class ") {
            class = rest.split(':').next().unwrap_or(rest).trim_start_matches("(exact) ");
        } else if let Some((name, sort, help)) =
            line.strip_prefix("---@field ").map(typed).filter(|(name, ..)| !name.starts_with('['))
        {
            let name = match class.strip_suffix("Keys") {
                Some(word) => format!("{} {{ {} }}", word.to_lowercase(), name.trim_end_matches('?')),
                None => format!("{}.{}", class.to_lowercase(), name.trim_end_matches('?')),
            };
            entries.push(Definition {
                name,
                section,
                shape: format!(": {sort}"),
                help: help.into(),
                most_arguments: None,
            });
        } else if let Some((name, sort, _)) = line.strip_prefix("---@param ").map(typed) {
            params.push(format!("{name}: {sort}"));
        } else if let Some(sort) = line.strip_prefix("---@return ") {
            result = format!(" -> {sort}");
        } else if let Some(words) = line.strip_prefix("---").filter(|words| !words.starts_with('@')) {
            help.push(words);
        } else if !line.starts_with("---") {
            if let Some((name, _)) = line.strip_prefix("function ").and_then(|rest| rest.split_once('(')) {
                entries.push(Definition {
                    name: name.to_lowercase(),
                    section,
                    shape: format!("({}){result}", params.join(", ")),
                    help: help.join(" "),
                    most_arguments: (!line.contains("...")).then_some(params.len()),
                });
            }
            help.clear();
            params.clear();
            result.clear();
        }
    }
    entries
}

/// The entries that a word names, that belong to it, or that speak of it.
pub fn search(word: &str) -> Vec<Definition> {
    let word = text::fold(word).replace(':', ".");
    let owner = |entry: &Definition| text::fold(entry.name.split(['.', ':', ' ']).next().unwrap_or(""));
    let names = |entry: &Definition| {
        [text::fold(&entry.name).replace(':', "."), text::fold(entry.word()), owner(entry), text::fold(entry.section)]
            .contains(&word)
    };
    let (named, others): (Vec<_>, Vec<_>) = entries().into_iter().partition(names);
    if named.is_empty() {
        others
            .into_iter()
            .filter(|entry| text::fold(&format!("{} {}", entry.name, entry.help)).contains(&word))
            .collect()
    } else {
        named
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::raw::Lent;
    use super::super::{bind, load};
    use crate::base::Cancel;
    use crate::script::Interface;

    fn documented(prefixes: &[&str]) -> BTreeSet<String> {
        let belongs = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
        super::entries().iter().filter(|entry| belongs(&entry.name)).map(|entry| entry.word().into()).collect()
    }

    #[test]
    fn the_definitions_list_exactly_the_bindings() {
        for class in bind::CLASSES.iter().filter(|class| class.member_names().next().is_some()) {
            let bound: BTreeSet<String> = class.member_names().map(String::from).collect();
            assert_eq!(
                documented(&[&format!("{}.", class.name), &format!("{}:", class.name)]),
                bound,
                "{}",
                class.name
            );
        }
    }

    #[test]
    fn the_definitions_list_exactly_the_declaring_words() {
        let runtime = load::start(Interface::PRESENT, &Cancel::default()).unwrap();
        let mut bound = BTreeSet::new();
        let collect = |words: Lent| {
            let Lent::Table(words) = words else { panic!("the prelude gives a table") };
            words.each_entry(|word, _| Ok(_ = bound.insert(word.text().unwrap().to_owned())))
        };
        runtime.vm.with(runtime.prelude().words, collect).unwrap();
        let mut written =
            documented(&["arg.", "argument:", "cellargument:", "seatargument:", "kindargument:", "pattern:"]);
        written.extend(super::entries().into_iter().filter(|entry| entry.name == entry.word()).map(|entry| entry.name));
        assert_eq!(written, bound);
    }
}
