//! What house rules lay over a game: hooks, named checks, verbs, `forbid` and `after`.

use super::Reader;
use super::script::Script;
use crate::base::{Result, text};
use crate::lua::raw::{Out, Tag};
use crate::lua::{Callback, Hooks, NamedCheck, PROTECTION, Rider, Rules, Setting, Test, bind};
use crate::moves::Reaches;
use crate::variant::Node;

const EVENTS: [&str; 8] = ["start", "turn_start", "turn_end", "round_end", "enter", "leave", "destroyed", "finish"];
const CORE_VERBS: [&str; 4] = ["destroy", "win", "tie", "eliminate"];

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

impl Reader<'_> {
    pub(super) fn hooks(&self) -> Result<Hooks> {
        let mut hooks = Hooks::default();
        for script in &self.scripts {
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
                    "ending" => &mut hooks.ending,
                    "standstill" => &mut hooks.standstill,
                    "sight" => &mut hooks.sight,
                    "status" => &mut hooks.status,
                    "describe" => &mut hooks.describe,
                    "imagine" => &mut hooks.imagine,
                    "evaluate" => &mut hooks.evaluate,
                    _ => &mut hooks.promising,
                };
                list.push(self.callback(node, &script.name, name)?);
            }
        }
        for hook in &hooks.destroyed {
            self.host.run_time("listen", &[Out::Kept(hook.function)], |_| Ok(()))?;
        }
        Ok(hooks)
    }

    pub(super) fn checks(&self, reaches: &Reaches, options: &[Setting]) -> Result<Vec<NamedCheck>> {
        let mut checks = Vec::new();
        if reaches.protects.kinds != 0 {
            checks.push(NamedCheck {
                name: PROTECTION.into(),
                help: "A cell that a rival protects is closed.".into(),
                test: Test::Protection,
                waived: false,
            });
        }
        for declared in self.named("check")? {
            let mut fields = declared.node.fields()?;
            let (name, help) = (fields.require("name")?.name()?.to_owned(), fields.text("help")?.unwrap_or_default());
            let test = match fields.get("most_crossings") {
                Some(turns) => Test::Shuttling(self.number_or_option(turns, options, 0)?),
                None => Test::Script(self.callback(fields.require("refuse")?, &declared.book, &name)?),
            };
            fields.finish()?;
            checks.retain(|check| check.name != name);
            checks.push(NamedCheck { name, help, test, waived: false });
        }
        Ok(checks)
    }

    pub(super) fn waive(&self, rules: &mut Rules) -> Result<()> {
        for script in &self.scripts {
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

    pub(super) fn publish_verbs(&self, rules: &mut Rules) -> Result<()> {
        rules.verbs = CORE_VERBS.map(|verb| (verb.into(), String::new())).into();
        for declared in self.named("verb")? {
            let mut fields = declared.node.fields()?;
            let (name, help) = (fields.require("name")?.name()?, fields.text("help")?.unwrap_or_default());
            let apply = self.callback(fields.require("apply")?, &declared.book, name)?;
            fields.finish()?;
            if bind::GAME.member_names().any(|member| member == name) {
                return Err(declared.node.error(format!("`game` has `{name}` already; a verb is changed with `wrap`")));
            }
            self.host.set_entry(self.host.prelude().game_methods, name, Out::Kept(apply.function))?;
            rules.verbs.push((name.into(), help));
        }
        Ok(())
    }

    pub(super) fn wrap_verbs(&self, rules: &Rules) -> Result<()> {
        let (game, methods) = (Out::object(Tag::Game, 0), Out::Kept(self.host.prelude().game_methods));
        let wrap = |verb: &str, wrapper| self.host.run_time("wrap", &[game, methods, verb.into(), wrapper], |_| Ok(()));
        for script in &self.scripts {
            for (verb, node) in script.wrap {
                if rules.verbs.iter().any(|(known, _)| known == verb) {
                    wrap(verb, Out::Kept(self.callback(node, &script.name, verb)?.function))?;
                } else {
                    missing(script, node, "verb", verb, rules.verbs.iter().map(|(name, _)| name))?;
                }
            }
        }
        if rules.hooks.destroyed.is_empty() {
            Ok(())
        } else {
            wrap("destroy", Out::Kept(self.host.prelude_value("announce_destroyed")))
        }
    }

    pub(super) fn attach_riders(&self, rules: &mut Rules) -> Result<()> {
        for script in &self.scripts {
            for (key, entries) in [("forbid", script.forbid), ("after", script.after)] {
                for (name, node) in entries {
                    let callback: Callback = self.callback(node, &script.name, &format!("{key} {name}"))?;
                    let rider = Rider { callback, takes_args: name != "any", credit: Some(script.name.clone()) };
                    let mut is_used = false;
                    for rule in rules
                        .moves
                        .iter_mut()
                        .filter(|rule| name == "any" || text::fold(&rule.name) == text::fold(name))
                    {
                        if key == "forbid" { &mut rule.checks } else { &mut rule.after }.push(rider.clone());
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
}
