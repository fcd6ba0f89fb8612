//! What house rules lay over a game: hooks, named checks, verbs, `forbid`, `ensure` and `after`.

use super::common_keys::Script;
use super::reader::Reader;
use crate::base::{Place, Result, text};
use crate::mechanics::Reaches;
use crate::rules::{Callback, Ensure, Hooks, MoveHook, MoveRule, NamedCheck, PROTECTION, Rules, Setting, Test};
use crate::script::bind;
use crate::script::raw::{Out, Tag};
use crate::state::Schema;
use crate::variant::Node;

const EVENTS: [&str; 9] =
    ["start", "turn_start", "turn_end", "round_end", "enter", "leave", "destroyed", "finish", "edit"];
const CORE_VERBS: [&str; 4] = ["destroy", "win", "tie", "eliminate"];
/// Methods of `game` that came after the first release. A script's own verb of such a name takes its place.
const YIELDING_METHODS: [&str; 13] = [
    "announce",
    "unseen",
    "could_be",
    "lookahead",
    "winners",
    "position",
    "try",
    "perform",
    "ally",
    "directions",
    "turns",
    "attacked",
    "has_fog",
];

/// Objects to a name that the game lacks, unless the script expects that.
fn missing<S: AsRef<str>>(
    script: &Script,
    node: &Node,
    what: &str,
    name: &str,
    names: impl IntoIterator<Item = S>,
) -> Result<()> {
    if script.if_present {
        Ok(())
    } else {
        Err(node.error(format!("`{}` does not fit this game: {}", script.name, text::unknown(what, name, names))))
    }
}

pub fn hooks(reader: &Reader) -> Result<Hooks> {
    let mut hooks = Hooks::default();
    for script in &reader.scripts {
        if let Some((name, node)) = script.on.iter().find(|(name, _)| !EVENTS.contains(&name.as_str())) {
            return Err(node.error(text::unknown("event", name, EVENTS)));
        }
        for (name, node) in
            script.hooks.iter().copied().chain(script.on.iter().map(|(name, node)| (name.as_str(), node)))
        {
            let list = match name {
                "setup" => &mut hooks.setup,
                "start" => &mut hooks.start,
                "turn_start" => &mut hooks.turn_start,
                "turn_end" => &mut hooks.turn_end,
                "round_end" => &mut hooks.round_end,
                "enter" => &mut hooks.enter,
                "leave" => &mut hooks.leave,
                "destroyed" => &mut hooks.destroyed,
                "finish" => &mut hooks.finish,
                "edit" => &mut hooks.edit,
                "notation" => &mut hooks.notation,
                "ending" => &mut hooks.ending,
                "defer" => &mut hooks.defer,
                "standstill" => &mut hooks.standstill,
                "stuck" => &mut hooks.stuck,
                "sight" => &mut hooks.sight,
                "status" => &mut hooks.status,
                "describe" => &mut hooks.describe,
                "explain" => &mut hooks.explain,
                "imagine" => &mut hooks.imagine,
                "likely" => &mut hooks.likely,
                "evaluate" => &mut hooks.evaluate,
                "forced" => &mut hooks.forced,
                _ => &mut hooks.promising,
            };
            list.push(reader.callback(node, &script.name, name)?);
        }
    }
    for hook in &hooks.destroyed {
        reader.runtime.call_prelude("listen", &[Out::from(hook)], |_| Ok(()))?;
    }
    Ok(hooks)
}

pub fn checks(reader: &Reader, reaches: &Reaches, options: &[Setting]) -> Result<Vec<NamedCheck>> {
    let mut checks = Vec::new();
    if reaches.protects.kinds != 0 {
        checks.push(NamedCheck {
            name: PROTECTION.into(),
            help: "A cell that a rival protects is closed.".into(),
            test: Test::Protection,
            waived: false,
        });
    }
    for declared in reader.named("check")? {
        let mut fields = declared.node.fields()?;
        let (name, help) = (fields.require("name")?.name()?.to_owned(), fields.text("help")?.unwrap_or_default());
        let callback = |node| reader.callback(node, &declared.script, &name);
        let test = match (fields.get("refuse"), fields.get("ensure"), fields.get("most_crossings")) {
            (_, None, None) => Test::Script(callback(fields.require("refuse")?)?),
            (None, Some(ensure), None) => Test::Ensure(callback(ensure)?),
            (None, None, Some(turns)) => Test::Shuttling(reader.number_or_option(turns, options, 0)?),
            _ => return Err(declared.node.error("a check has just one of `refuse`, `ensure` and `most_crossings`")),
        };
        fields.finish()?;
        checks.retain(|check| check.name != name);
        checks.push(NamedCheck { name, help, test, waived: false });
    }
    Ok(checks)
}

pub fn waive(reader: &Reader, rules: &mut Rules) -> Result<()> {
    for script in &reader.scripts {
        for node in script.waive {
            let name = node.text()?;
            match rules.checks.iter_mut().find(|check| text::fold(&check.name) == text::fold(name)) {
                Some(check) => check.waived = true,
                None => missing(script, node, "check", name, rules.checks.iter().map(|check| &check.name))?,
            }
        }
    }
    Ok(())
}

pub fn publish_verbs(reader: &Reader, rules: &mut Rules) -> Result<()> {
    rules.verbs = CORE_VERBS.map(|verb| (verb.into(), String::new())).into();
    for declared in reader.named("verb")? {
        let mut fields = declared.node.fields()?;
        let (name, help) = (fields.require("name")?.name()?, fields.text("help")?.unwrap_or_default());
        let apply = reader.callback(fields.require("apply")?, &declared.script, name)?;
        fields.finish()?;
        if bind::GAME.member_names().any(|member| member == name) && !YIELDING_METHODS.contains(&name) {
            return Err(declared.node.error(format!("`game` has `{name}` already; a verb is changed with `wrap`")));
        }
        reader.runtime.set_entry(reader.runtime.prelude().game_methods, name, Out::from(&apply))?;
        rules.verbs.push((name.into(), help));
    }
    Ok(())
}

pub fn wrap_verbs(reader: &Reader, rules: &mut Rules) -> Result<()> {
    let (game, methods) = (Out::object(Tag::Game, 0), Out::Kept(reader.runtime.prelude().game_methods));
    let wrap = |verb: &str, wrapper, place: Option<&Place>| {
        let (file, line) = place.map(|place| (&*place.file, place.line)).unzip();
        reader.runtime.call_prelude(
            "wrap",
            &[game, methods, verb.into(), wrapper, file.into(), line.into()],
            |_| Ok(()),
        )
    };
    for script in &reader.scripts {
        for (verb, node) in script.wrap {
            if rules.verbs.iter().any(|(known, _)| known == verb) {
                let wrapper = reader.callback(node, &script.name, verb)?;
                let own_place = wrapper.place.as_ref().filter(|place| !reader.runtime.files.is_bundled(place));
                wrap(verb, Out::from(&wrapper), own_place)?;
                rules.is_destroy_wrapped |= verb == "destroy";
            } else {
                missing(script, node, "verb", verb, rules.verbs.iter().map(|(name, _)| name))?;
            }
        }
    }
    if !rules.hooks.destroyed.is_empty() {
        wrap("destroy", Out::Kept(reader.runtime.prelude().functions["announce_destroyed"]), None)?;
        rules.is_destroy_wrapped = true;
    }
    Ok(())
}

pub fn attach_hooks(reader: &Reader, rules: &mut Rules) -> Result<()> {
    for script in &reader.scripts {
        for (key, entries) in [("forbid", script.forbid), ("after", script.after)] {
            for (name, node) in entries {
                let callback: Callback = reader.callback(node, &script.name, &format!("{key} {name}"))?;
                let is_named = |rule: &MoveRule| text::fold(&rule.name) == text::fold(name);
                // A move that is called `special` keeps that name.
                let is_for_specials = name == "special" && !rules.moves.iter().any(is_named);
                let takes_args = name != "any" && !is_for_specials;
                let hook = MoveHook { callback, takes_args, credit: Some(script.name.clone()) };
                let is_meant =
                    |rule: &MoveRule| name == "any" || is_named(rule) || (is_for_specials && rule.special.is_some());
                let mut is_used = is_for_specials;
                for rule in rules.moves.iter_mut().filter(|rule| is_meant(rule)) {
                    let hooks = if key == "forbid" { &mut rule.checks } else { &mut rule.after };
                    hooks.push(hook.clone());
                    is_used = true;
                }
                if !is_used {
                    missing(script, node, "move", name, rules.moves.iter().map(|rule| &rule.name))?;
                }
            }
        }
    }
    Ok(())
}

/// Has the `ensure` of each named check, game and house rule bind every move of `play`.
pub fn attach_ensures(reader: &Reader, schema: &Schema, rules: &mut Rules) -> Result<()> {
    let mut ensures = Vec::new();
    for check in rules.checks.iter().filter(|check| !check.waived) {
        if let Test::Ensure(callback) = &check.test {
            ensures.push((callback.clone(), &check.name));
        }
    }
    for script in &reader.scripts {
        for node in script.ensures {
            ensures.push((reader.callback(node, &script.name, "ensure")?, &script.name));
        }
    }
    for (callback, credit) in ensures {
        let hook = MoveHook { callback, takes_args: false, credit: Some(credit.clone()) };
        for rule in rules.moves.iter_mut().filter(|rule| rule.phases.contains(&schema.play)) {
            let is_listed = rule.ensures.iter().any(|own| own.hook.callback.function == hook.callback.function);
            rule.ensures.extend((!is_listed).then(|| Ensure { hook: hook.clone(), is_for_play: true }));
        }
    }
    Ok(())
}
