//! `help` and `rules`.

use serde_json::{Map, Value as Json};

use super::commands::COMMANDS;
use super::playing::no_arguments;
use super::{Reply, Session};
use crate::base::{Error, Result, text};
use crate::game::Engine;
use crate::lua::{BookSort, MoveRule};
use crate::render::{table, wrap};
use crate::state::{Data, Kind};

/// Paragraphs from a script or variant, flowed to the screen's width.
fn prose(words: &str, width: usize) -> String {
    let paragraphs = words.split("\n\n").map(|paragraph| text::join(paragraph.split_whitespace(), " "));
    text::join(
        paragraphs.filter(|paragraph| !paragraph.is_empty()).map(|paragraph| wrap("", &paragraph, width)),
        "\n\n",
    )
}

fn section(reply: Reply, title: &str, rows: &[Vec<String>], width: usize) -> Reply {
    if rows.is_empty() { reply } else { reply.and(format!("\n{title}\n{}", table(rows, width))) }
}

fn move_row(engine: &Engine, rule: &MoveRule) -> Vec<String> {
    let phases = text::join(rule.phases.iter().map(|&phase| &engine.schema().phase(phase).name), ", ");
    let mut facts: Vec<String> =
        rule.special.iter().map(|special| text::count(special.price as usize, "credit")).collect();
    facts.extend(rule.special.iter().filter_map(|special| special.limit).map(|limit| format!("at most {limit}")));
    facts.extend((rule.phases != [engine.schema().play]).then(|| format!("phase {phases}")));
    let title =
        if text::fold(&rule.title) == text::fold(&rule.name) { String::new() } else { format!("{}. ", rule.title) };
    vec![
        rule.usage(),
        format!(
            "{title}{}{}",
            rule.help,
            if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) }
        ),
    ]
}

fn kind_row(kind: &Kind, is_ascii: bool) -> Vec<String> {
    let counts =
        text::join(text::tally(kind.counts.iter().filter(|_| kind.is_in_army())).iter().map(|(count, _)| count), "/");
    let mut facts: Vec<String> = kind.rank.iter().map(|rank| format!("rank {rank}")).collect();
    facts.extend((!counts.is_empty()).then(|| format!("×{counts}")));
    facts.extend((text::fold(&kind.title) != text::fold(&kind.name)).then(|| format!("also `{}`", kind.name)));
    let about = [facts.join(", "), kind.help.clone()].into_iter().filter(|part| !part.is_empty());
    vec![
        if is_ascii { &kind.look.letter } else { &kind.look.symbol }.clone(),
        kind.title.clone(),
        text::join(about, ". "),
    ]
}

fn move_rows(engine: &Engine, is_wanted: impl Fn(&MoveRule) -> bool) -> Vec<Vec<String>> {
    engine.rules().moves.iter().filter(|rule| is_wanted(rule)).map(|rule| move_row(engine, rule)).collect()
}

impl Session {
    pub(super) fn help(&mut self, word: &str) -> Result<Reply> {
        let (width, engine) = (self.screen.text_width(), self.engine().ok());
        if !word.is_empty() {
            return self.help_on(word);
        }
        let mut reply = Reply::text("Type a move or a command. Tab completes; `help WORD` says more.");
        for group in COMMANDS.chunk_by(|a, b| a.group == b.group) {
            reply = section(
                reply,
                group[0].group,
                &group.iter().map(|command| vec![command.usage.into(), command.help.into()]).collect::<Vec<_>>(),
                width,
            );
        }
        Ok(engine.into_iter().fold(reply, |reply, engine| {
            let phase = engine.state().turn().phase;
            let shortcuts = engine
                .rules()
                .shortcuts
                .iter()
                .filter(|shortcut| shortcut.phases.contains(&phase))
                .map(|shortcut| vec![shortcut.usage(), shortcut.help.clone()]);
            section(
                reply,
                "Moves in this phase",
                &[move_rows(engine, |rule| rule.phases.contains(&phase)), shortcuts.collect()].concat(),
                width,
            )
        }))
    }

    /// Everything that has help, by name.
    pub(super) fn topics(&self) -> Vec<(String, String)> {
        let mut topics = Vec::new();
        if let Ok(engine) = self.engine() {
            let (rules, schema) = (engine.rules(), engine.schema());
            for rule in &rules.moves {
                let names = [&rule.name, &rule.title].into_iter().chain(&rule.aliases);
                topics.extend(names.map(|name| {
                    (name.clone(), text::join(move_row(engine, rule).iter().filter(|part| !part.is_empty()), ": "))
                }));
            }
            for kind in &schema.kinds {
                let row = kind_row(kind, self.screen.is_ascii);
                topics.extend(
                    [&kind.name, &kind.title]
                        .map(|name| (name.clone(), format!("the piece {} ({}): {}", row[1], row[0], row[2]))),
                );
            }
            let mut add =
                |what: &str, name: &String, help: &str| topics.push((name.clone(), format!("{what} {name}: {help}")));
            rules
                .books
                .iter()
                .filter(|book| book.sort != BookSort::Special)
                .for_each(|book| add("the rules of", &book.name, &format!("{} {}", book.help, book.text)));
            rules.checks.iter().for_each(|check| add("the check", &check.name, &check.help));
            rules
                .verbs
                .iter()
                .filter(|(_, help)| !help.is_empty())
                .for_each(|(name, help)| add("the verb", name, help));
            schema.marks.iter().for_each(|mark| add("the mark", &mark.name, &mark.help));
            schema
                .terrains
                .iter()
                .filter(|terrain| !terrain.help.is_empty())
                .for_each(|terrain| add("the terrain", &terrain.name, &terrain.help));
            rules.options.iter().for_each(|option| {
                add(
                    "the option",
                    &option.name,
                    &format!("{}. {}", engine.state().spell(None, &option.value), option.help),
                )
            });
            topics.extend(
                rules
                    .shortcuts
                    .iter()
                    .map(|shortcut| (shortcut.name.clone(), format!("{}: {}", shortcut.usage(), shortcut.help))),
            );
        }
        topics.extend(
            COMMANDS.iter().map(|command| (command.name().into(), format!("{}: {}", command.usage, command.help))),
        );
        topics
    }

    fn help_on(&self, word: &str) -> Result<Reply> {
        let (topics, wanted) = (self.topics(), text::fold(word.trim_start_matches(':')));
        let found = text::tally(
            topics
                .iter()
                .filter(|(name, _)| text::fold(name) == wanted)
                .map(|(_, help)| prose(help, self.screen.text_width())),
        );
        if found.is_empty() {
            return Err(Error::syntax(text::unknown("help on", word, topics.iter().map(|(name, _)| name))));
        }
        Ok(Reply::text(text::join(found.iter().map(|(help, _)| help), "\n")))
    }

    pub(super) fn rules(&mut self, arguments: &str) -> Result<Reply> {
        no_arguments("rules", arguments)?;
        let (engine, width) = (self.engine()?, self.screen.text_width());
        let (rules, schema, variant) = (engine.rules(), engine.schema(), &engine.variant);
        let game = rules.books.iter().filter(|book| book.sort == BookSort::Game);
        let about = game.clone().map(|book| &book.help).find(|_| variant.about.is_empty()).unwrap_or(&variant.about);
        let paragraphs = game
            .map(|book| variant.rules.as_ref().unwrap_or(&book.text))
            .chain(&variant.notes)
            .map(|words| prose(words, width))
            .filter(|words| !words.is_empty());
        let mut reply = paragraphs
            .fold(Reply::text(wrap("", &format!("{}: {about}", variant.name), width)), |reply, words| {
                reply.and(format!("\n{words}"))
            });

        let has_armies = schema.kinds.iter().any(Kind::is_in_army);
        let kinds = schema
            .kinds
            .iter()
            .filter(|kind| !has_armies || kind.is_in_army() || !kind.hidden)
            .map(|kind| kind_row(kind, self.screen.is_ascii));
        let shortcuts = rules.shortcuts.iter().map(|shortcut| vec![shortcut.usage(), shortcut.help.clone()]);
        let house_rules = rules.books.iter().filter(|book| book.sort == BookSort::Rule);
        let value = |value: &Data| text::clip(&engine.state().spell(None, value), 24);
        let checks = rules.checks.iter().map(|check| {
            vec![format!("{}{}", check.name, if check.waived { " (waived)" } else { "" }), check.help.clone()]
        });
        let sections = [
            ("Pieces", kinds.collect()),
            ("Moves", [move_rows(engine, |rule| rule.special.is_none()), shortcuts.collect()].concat()),
            ("Special moves", move_rows(engine, |rule| rule.special.is_some())),
            (
                "House rules",
                house_rules
                    .map(|book| {
                        vec![
                            book.name.clone(),
                            text::join(format!("{} {}", book.help, book.text).split_whitespace(), " "),
                        ]
                    })
                    .collect(),
            ),
            (
                "Options",
                rules
                    .options
                    .iter()
                    .map(|option| vec![format!("{} = {}", option.name, value(&option.value)), option.help.clone()])
                    .collect(),
            ),
            ("Checks to waive", checks.collect()),
            ("Verbs to wrap", vec![vec![text::join(rules.verbs.iter().map(|(name, _)| name), ", ")]]),
        ];
        for (title, rows) in sections {
            reply = section(reply, title, &rows, width);
        }
        let prices: Map<_, _> =
            rules.specials().map(|(rule, special)| (rule.name.clone(), Json::from(special.price))).collect();
        let text = reply.shown(&self.screen);
        Ok(reply.field("text", text).field("prices", prices))
    }
}
