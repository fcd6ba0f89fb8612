//! `help` and `rules`: what the scripts say about themselves.

use super::reply::{Described, PieceHelp, RulesReport, Topic};
use super::{COMMANDS, Reply};
use crate::base::{Error, Result, text};
use crate::engine::Engine;
use crate::rules::{CREDITS, MoveRule, NamedCheck, ScriptInfo, ScriptSort, Setting, Shortcut};
use crate::state::{Kind, Seat, Value};

pub fn help(engine: Option<&Engine>, word: &str) -> Result<Reply> {
    if word.is_empty() {
        return Ok(Reply::Help { moves: engine.map_or(Vec::new(), present_moves) });
    }
    let wanted = text::fold(word.trim_start_matches(':'));
    let (found, others): (Vec<_>, Vec<_>) =
        topics(engine).into_iter().partition(|(name, _)| text::fold(name) == wanted);
    if found.is_empty() {
        return Err(Error::syntax(text::unknown("help on", word, others.iter().map(|(name, _)| name))));
    }
    Ok(Reply::Topics(found.into_iter().map(|(_, topic)| topic).collect()))
}

fn present_moves(engine: &Engine) -> Vec<Described> {
    let (rules, phase) = (engine.rules(), engine.state().turn().phase);
    let mut moves = describe_moves(engine, |rule| rule.phases.contains(&phase));
    moves.extend(rules.shortcuts.iter().filter(|shortcut| shortcut.phases.contains(&phase)).map(describe_shortcut));
    moves
}

/// Everything that has help, by name.
pub fn topics(engine: Option<&Engine>) -> Vec<(String, Topic)> {
    let mut topics = engine.map_or(Vec::new(), game_topics);
    for command in COMMANDS {
        topics.push((command.word().into(), Topic::Words(format!("{}: {}", command.usage, command.help))));
    }
    topics
}

fn game_topics(engine: &Engine) -> Vec<(String, Topic)> {
    let (rules, schema, mut topics) = (engine.rules(), engine.schema(), Vec::new());
    for rule in &rules.moves {
        let Described { name: usage, about } = describe_move(engine, rule);
        let words = if about.is_empty() { usage } else { format!("{usage}: {about}") };
        topics.extend(rule.names().map(|name| (name.clone(), Topic::Words(words.clone()))));
    }
    for kind in &schema.kinds {
        topics.extend([&kind.name, &kind.title].map(|name| (name.clone(), Topic::Piece(describe_kind(kind)))));
    }
    let mut add = |what: &str, name: &String, help: &str| {
        topics.push((name.clone(), Topic::Words(format!("{what} {name}: {help}"))));
    };
    for script in rules.scripts.iter().filter(|script| script.sort != ScriptSort::Special) {
        add("the rules of", &script.name, &format!("{} {}", script.help, script.text));
    }
    for check in &rules.checks {
        add("the check", &check.name, &check.help);
    }
    for (name, help) in rules.verbs.iter().filter(|(_, help)| !help.is_empty()) {
        add("the verb", name, help);
    }
    for mark in &schema.marks {
        add("the mark", &mark.name, &mark.help);
    }
    for terrain in schema.terrains.iter().filter(|terrain| !terrain.help.is_empty()) {
        add("the terrain", &terrain.name, &terrain.help);
    }
    for option in &rules.options {
        add("the option", &option.name, &format!("{}. {}", spell_option(engine, option), option.help));
    }
    for shortcut in &rules.shortcuts {
        topics.push((shortcut.name.clone(), Topic::Words(format!("{}: {}", shortcut.usage(), shortcut.help))));
    }
    topics
}

pub fn rules(engine: &Engine) -> Reply {
    let (rules, schema, variant) = (engine.rules(), engine.schema(), &engine.variant);
    let scripts = |sort| rules.scripts.iter().filter(move |script| script.sort == sort);
    let game = scripts(ScriptSort::Game).next();
    let about = game.filter(|_| variant.about.is_empty()).map_or(&variant.about, |game| &game.help);
    let game_rules = game.map(|game| variant.rules.as_ref().unwrap_or(&game.text));
    let has_armies = schema.kinds.iter().any(Kind::is_in_army);
    let kinds = schema.kinds.iter().filter(|kind| !has_armies || kind.is_in_army() || !kind.hidden);
    let mut moves = describe_moves(engine, |rule| rule.special.is_none());
    moves.extend(rules.shortcuts.iter().map(describe_shortcut));
    let option = |option: &Setting| Described {
        name: format!("{} = {}", option.name, text::clip(&spell_option(engine, option), 24)),
        about: option.help.clone(),
    };
    let handicap = |(seat, credits): &(Seat, Value)| Described {
        name: format!("{CREDITS}.{} = {}", schema.seat(*seat).name, credits.spell_plain()),
        about: "A handicap.".into(),
    };
    Reply::Rules(Box::new(RulesReport {
        variant: variant.name.clone(),
        about: about.clone(),
        prose: game_rules.into_iter().chain(&variant.notes).cloned().collect(),
        pieces: kinds.map(describe_kind).collect(),
        moves,
        specials: describe_moves(engine, |rule| rule.special.is_some()),
        house_rules: scripts(ScriptSort::Rule).map(describe_house_rule).collect(),
        options: rules.options.iter().map(option).chain(rules.handicaps.iter().map(handicap)).collect(),
        checks: rules.checks.iter().map(describe_check).collect(),
        verbs: rules.verbs.iter().map(|(name, _)| name.clone()).collect(),
        prices: rules.specials().map(|(rule, special)| (rule.name.clone(), special.price)).collect(),
    }))
}

fn spell_option(engine: &Engine, option: &Setting) -> String {
    engine.state().seen_by(None).spell(&option.value)
}

fn describe_moves(engine: &Engine, is_wanted: impl Fn(&MoveRule) -> bool) -> Vec<Described> {
    engine.rules().moves.iter().filter(|rule| is_wanted(rule)).map(|rule| describe_move(engine, rule)).collect()
}

fn describe_move(engine: &Engine, rule: &MoveRule) -> Described {
    let (schema, mut facts) = (engine.schema(), Vec::new());
    if let Some(special) = &rule.special {
        facts.push(text::count(special.price as usize, "credit"));
        facts.extend(special.limit.map(|limit| format!("at most {limit}")));
        facts.extend((special.uses > 1).then(|| format!("{} uses", special.uses)));
        let cooldown = text::count(special.cooldown as usize, "turn");
        facts.extend((special.cooldown > 0).then(|| format!("a cooldown of {cooldown}")));
    }
    if rule.phases != [schema.play] {
        facts.push(format!("phase {}", text::join(rule.phases.iter().map(|&phase| &schema.phase(phase).name), ", ")));
    }
    let has_own_title = text::fold(&rule.title) != text::fold(&rule.name);
    let title = if has_own_title { format!("{}. ", rule.title) } else { String::new() };
    let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
    Described { name: rule.usage(), about: format!("{title}{}{facts}", rule.help) }
}

fn describe_shortcut(shortcut: &Shortcut) -> Described {
    Described { name: shortcut.usage(), about: shortcut.help.clone() }
}

fn describe_kind(kind: &Kind) -> PieceHelp {
    let mut facts: Vec<String> = kind.rank.iter().map(|rank| format!("rank {rank}")).collect();
    if kind.is_in_army() {
        facts.push(format!("×{}", text::join(text::tally(&kind.counts).iter().map(|(count, _)| count), "/")));
    }
    if text::fold(&kind.title) != text::fold(&kind.name) {
        facts.push(format!("also `{}`", kind.name));
    }
    let about = [facts.join(", "), kind.help.clone()].into_iter().filter(|part| !part.is_empty());
    PieceHelp { look: kind.look.clone(), title: kind.title.clone(), about: text::join(about, ". ") }
}

fn describe_house_rule(rule: &ScriptInfo) -> Described {
    let about = text::join(format!("{} {}", rule.help, rule.text).split_whitespace(), " ");
    Described { name: rule.name.clone(), about }
}

fn describe_check(check: &NamedCheck) -> Described {
    Described {
        name: format!("{}{}", check.name, if check.waived { " (waived)" } else { "" }),
        about: check.help.clone(),
    }
}
