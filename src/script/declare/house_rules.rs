//! What house rules lay over a game: hooks, named checks, verbs, `forbid`, `ensure` and `after`.

use super::reader::Reader;
use super::script::Script;
use super::shop;
use crate::base::{Place, Result, text};
use crate::mechanics::Reaches;
use crate::rules::{Callback, Ensure, Hooks, MoveHook, MoveRule, NamedCheck, PROTECTION, Rules, Setting, Test};
use crate::script::bind;
use crate::script::raw::{Out, Tag};
use crate::state::Schema;
use crate::variant::Node;

pub const CORE_VERBS: [&str; 4] = ["destroy", "win", "tie", "eliminate"];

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
        // A shop's prices are among the status lines, just before those of the script that declares it.
        hooks.status.extend(shop::price_list(reader, script)?);
        for (hook, node) in &script.hooks {
            (hook.list)(&mut hooks).push(reader.callback(node, &script.name, hook.name)?);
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
        let name = fields.require("name")?.name()?.to_owned();
        let help = fields.text("help")?.unwrap_or_default();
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

/// Endings have been waived already, and are only looked up here.
pub fn waive(reader: &Reader, rules: &mut Rules) -> Result<()> {
    for script in &reader.scripts {
        for node in script.waive {
            let name = node.text()?;
            let is_meant = |own: &str| text::fold(own) == text::fold(name);
            if let Some(check) = rules.checks.iter_mut().find(|check| is_meant(&check.name)) {
                check.waived = true;
            } else if !rules.endings.iter().any(|ending| is_meant(&ending.name)) {
                let checks = rules.checks.iter().map(|check| &check.name);
                missing(
                    script,
                    node,
                    "check or ending",
                    name,
                    checks.chain(rules.endings.iter().map(|ending| &ending.name)),
                )?;
            }
        }
    }
    Ok(())
}

pub fn publish_verbs(reader: &Reader, rules: &mut Rules) -> Result<()> {
    rules.verbs = CORE_VERBS.map(|verb| (verb.into(), String::new())).into();
    for declared in reader.named("verb")? {
        let mut fields = declared.node.fields()?;
        let name = fields.require("name")?.name()?;
        let help = fields.text("help")?.unwrap_or_default();
        let apply = reader.callback(fields.require("apply")?, &declared.script, name)?;
        fields.finish()?;
        if CORE_VERBS.contains(&name) {
            return Err(declared
                .node
                .error(format!("`game` has the verb `{name}` already; it is changed with `wrap`")));
        }
        let methods = reader.runtime.prelude().game_methods;
        if bind::GAME.member_names().any(|member| member == name) {
            let file = declared.node.place.as_ref().map(|place| &*place.file);
            reader.runtime.call_prelude("take_name", &[Out::Kept(methods), name.into(), file.into()], |_| Ok(()))?;
        }
        reader.runtime.set_entry(methods, name, Out::from(&apply))?;
        rules.verbs.push((name.into(), help));
    }
    Ok(())
}

pub fn wrap_verbs(reader: &Reader, rules: &mut Rules) -> Result<()> {
    let game = Out::object(Tag::Game, 0);
    let methods = Out::Kept(reader.runtime.prelude().game_methods);
    let wrap = |verb: &str, wrapper, place: Option<&Place>| {
        let (file, line) = place.map(|place| (&*place.file, place.line)).unzip();
        let most = bind::most_arguments(reader.runtime, "game", verb).filter(|_| CORE_VERBS.contains(&verb));
        reader.runtime.call_prelude(
            "wrap",
            &[game, methods, verb.into(), wrapper, most.into(), file.into(), line.into()],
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
                let is_meant = |rule: &MoveRule| match name.as_str() {
                    "any" => true,
                    "special" => rule.special.is_some(),
                    _ => text::fold(&rule.name) == text::fold(name),
                };
                let takes_args = !matches!(name.as_str(), "any" | "special");
                let hook = MoveHook { callback, takes_args, credit: Some(script.name.clone()) };
                let mut is_used = !takes_args;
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
            if !is_listed {
                rule.ensures.push(Ensure { hook: hook.clone(), is_for_play: true });
            }
        }
    }
    Ok(())
}
