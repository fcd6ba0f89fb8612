//! Moves, special moves and shortcuts.

use super::move_keys::MoveKeys;
use super::namesakes::{self, PhasedMove, phases};
use super::reader::{Declared, Reader};
use super::{arguments, helpers};
use crate::base::{Error, Result};
use crate::rules::{
    ArgRule, ArgSort, CellArg, DEAREST, Ensure, MoveHook, MoveRule, Rules, Shortcut, ShuttleLimit, Special, Test,
};
use crate::state::{MOST_ARGS, PhaseId, Schema};
use crate::variant::Node;

fn is_journey(args: &[ArgRule]) -> bool {
    let cell = |arg: &ArgRule, is_fit: fn(&CellArg) -> bool| {
        matches!(&arg.spec.sort, ArgSort::Cell(cell) if is_fit(cell)) && arg.among.is_none() && !arg.spec.optional
    };
    let is_rider = |arg: &ArgRule| {
        !arg.spec.conditions.is_empty() && arg.among.is_none() && matches!(arg.spec.sort, ArgSort::Choice(_))
    };
    match args {
        [from, to, rest @ ..] if rest.len() < 2 && rest.iter().all(is_rider) => {
            cell(from, CellArg::is_own_piece) && cell(to, CellArg::follows_own_moves)
        }
        _ => false,
    }
}

pub fn read(reader: &Reader, schema: &Schema, rules: &mut Rules) -> Result<()> {
    let nodes = namesakes::moves(reader, schema)?;
    for PhasedMove { declared, phases } in &nodes {
        let rule = move_rule(reader, schema, rules, declared, phases)?;
        if let Some(special) = &rule.special {
            rules.aliases.extend(rule.names().map(|name| (name.clone(), special.word)));
        }
        rules.moves.push(rule);
    }
    for (index, PhasedMove { declared, .. }) in nodes.iter().enumerate() {
        if let Some(answers) = declared.node.get("answers") {
            link_answers(schema, rules, index, answers)?;
        }
    }
    let in_phase = |phase| {
        (0..rules.moves.len())
            .filter(|&index| rules.moves[index].listed && rules.moves[index].phases.contains(&phase))
            .collect()
    };
    rules.by_phase = (0..schema.phases.len() as PhaseId).map(in_phase).collect();
    if rules.by_phase[schema.play as usize].is_empty() {
        return Err(reader.game().node.error("a game needs at least one `move` in phase `play`"));
    }
    set_prices(reader, rules)?;
    set_worths(reader, rules)
}

fn move_rule(
    reader: &Reader,
    schema: &Schema,
    rules: &Rules,
    declared: &Declared,
    phases: &[PhaseId],
) -> Result<MoveRule> {
    let mut fields = declared.node.fields()?;
    let is_special = &*declared.node.key == "special";
    let name = fields.require("name")?.name()?.to_owned();
    let title = fields.text("title")?.unwrap_or_else(|| name.clone());
    reader.title(fields.get("title"), &name)?;
    let help = fields.text("help")?.unwrap_or_default();
    let keys = MoveKeys::read(&mut fields, is_special)?;
    if !is_special {
        fields.finish()?;
    }
    if keys.args.len() > MOST_ARGS {
        return Err(keys.args[0].blame(Error::limit(format!("a move may have at most {MOST_ARGS} arguments"))));
    }
    let mut args = Vec::new();
    let mut path = None;
    for arg in keys.args {
        if path.is_some() {
            return Err(arg.error(format!("a path must be the last argument of `{name}`")));
        }
        path = arguments::read_path(reader, schema, arg, &args, &declared.script)?;
        if path.is_none() {
            args.push(arguments::read(reader, schema, rules, arg, &args, &declared.script)?);
        }
    }
    let callback = |node, key: &str| {
        let what = if name == declared.script { key.to_owned() } else { format!("{name} {key}") };
        reader.callback(node, &declared.script, &what)
    };
    let own_hook = |node, key| {
        let credit = is_special.then(|| name.clone());
        callback(node, key).map(|callback| MoveHook { callback, takes_args: true, credit })
    };
    let mut ensures = keys.ensures.iter().map(|node| own_hook(node, "ensure")).collect::<Result<Vec<_>>>()?;
    let mut checks = Vec::new();
    let mut shuttle_limit = None;
    for check in keys.checks {
        let Ok(credit) = check.text().map(String::from) else {
            checks.push(own_hook(check, "check")?);
            continue;
        };
        let named = rules.named_check(&credit).map_err(|error| check.blame(error))?;
        match &named.test {
            Test::Protection => return Err(check.error("protection is checked by `:unprotected()` on an argument")),
            _ if named.waived => {}
            Test::Script(refuse) => {
                checks.push(MoveHook { callback: refuse.clone(), takes_args: true, credit: Some(credit) })
            }
            Test::Ensure(ensure) => {
                ensures.push(MoveHook { callback: ensure.clone(), takes_args: true, credit: Some(credit) })
            }
            Test::Shuttling(turns) => shuttle_limit = (*turns > 0).then_some(ShuttleLimit { turns: *turns, credit }),
        }
    }
    let special = Special {
        word: schema.words.intern(&name)?,
        price: keys.price,
        limit: keys.limit,
        uses: keys.uses,
        cooldown: keys.cooldown,
        worth: None,
    };
    Ok(MoveRule {
        aliases: keys.aliases.iter().map(|alias| alias.text().map(String::from)).collect::<Result<_>>()?,
        place: declared.node.place.clone(),
        phases: phases.to_vec(),
        precheck: keys.precheck.map(|node| callback(node, "precheck")).transpose()?,
        apply: keys.apply.map(|node| callback(node, "apply")).transpose()?,
        area: keys.area.map(|node| callback(node, "area")).transpose()?,
        after: Vec::new(),
        special: is_special.then_some(special),
        answers: Vec::new(),
        is_answered: false,
        is_journey: !is_special && path.is_none() && !schema.has_large_pieces && is_journey(&args),
        free: keys.free,
        secret: keys.secret,
        listed: !keys.unlisted,
        yields: keys.yields,
        idle: keys.idle,
        main: keys.main,
        repeats: keys.repeats,
        name,
        title,
        help,
        args,
        path,
        shuttle_limit,
        checks,
        ensures: ensures.into_iter().map(|hook| Ensure { hook, is_for_play: false }).collect(),
    })
}

fn set_prices(reader: &Reader, rules: &mut Rules) -> Result<()> {
    for (age, layer) in reader.variant.layers("prices").iter().enumerate() {
        for (name, price) in layer.entries()? {
            let index = match rules.find_special(name) {
                Err(_) if age < reader.variant.outlived_prices => continue,
                found => found.map_err(|error| price.blame(error))?,
            };
            let rule = &mut rules.moves[index];
            let gives_a_price = |special: &Node| special.is_called(&rule.name) && special.get("price").is_some();
            if !reader.ages.overrides_after(price).any(gives_a_price)
                && let Some(special) = &mut rule.special
            {
                special.price = price.number(0..=DEAREST)?;
            }
        }
    }
    Ok(())
}

fn set_worths(reader: &Reader, rules: &mut Rules) -> Result<()> {
    for (age, layer) in reader.variant.layers("worths").iter().enumerate() {
        for (name, worth) in layer.entries()? {
            let points = worth.real()?;
            if points.abs() > 100.0 {
                return Err(worth.mismatch("a number of points from -100 to 100"));
            }
            let index = match rules.find_special(name) {
                Err(_) if age < reader.variant.inherited_worths => continue,
                found => found.map_err(|error| worth.blame(error))?,
            };
            if let Some(special) = &mut rules.moves[index].special {
                special.worth = Some(points);
            }
        }
    }
    Ok(())
}

pub fn shortcuts(reader: &Reader, schema: &Schema) -> Result<Vec<Shortcut>> {
    let read = |Declared { node, script }: &Declared| {
        let mut fields = node.fields()?;
        let name = fields.require("name")?.name()?.to_owned();
        let file = fields.get("arg").map(|arg| match helpers::links(arg, "arg", arguments::EXAMPLE)?[0] {
            ("file", [name]) => name.text().map(String::from),
            _ => Err(arg.error("a shortcut's `arg` is arg.file(NAME)")),
        });
        let shortcut = Shortcut {
            help: fields.text("help")?.unwrap_or_default(),
            phases: phases(schema, fields.each("phase"))?,
            arg_name: file.transpose()?,
            words: fields.get("words").map_or(Ok(Vec::new()), Node::names)?,

            bots_word: fields.text("bot")?,
            write: fields.get("write").map(|write| reader.callback(write, script, &name)).transpose()?,
            expand: reader.callback(fields.require("expand")?, script, &name)?,
            name,
        };
        if let Some(bot) =
            fields.get("bot").filter(|bot| !shortcut.words.iter().any(|word| bot.text().ok() == Some(word)))
        {
            reader.refuse_idle_key(bot, "must be one of the shortcut's `words`")?;
        }
        fields.finish()?;
        Ok(shortcut)
    };
    reader.named("shortcut")?.iter().map(read).collect()
}

/// A special may name moves that the game lacks, as long as it has one of them.
fn link_answers(schema: &Schema, rules: &mut Rules, special: usize, answers: &Node) -> Result<()> {
    let names = answers.names()?;
    let is_for_specials = names.iter().any(|name| name == "special") && !schema.quirks.answers_only_by_name;
    // To ask about a secret move would give it away.
    let is_meant =
        |rule: &MoveRule| names.contains(&rule.name) || (is_for_specials && rule.special.is_some() && !rule.secret);
    let answered: Vec<usize> = (0..rules.moves.len()).filter(|&index| is_meant(&rules.moves[index])).collect();
    let name = rules.moves[special].name.clone();
    if answered.is_empty() {
        return Err(answers
            .error(format!("`{name}` answers {}, which this game lacks; add it with `--with`", names.join(" or "))));
    }
    for &index in &answered {
        let rule = &mut rules.moves[index];
        let is_in_answer_phase = schema.answer_phase.is_some_and(|phase| rule.phases.contains(&phase));
        if rule.secret || (is_in_answer_phase && rule.special.is_none()) {
            return Err(answers
                .error(format!("`{name}` cannot answer `{}`, which is secret or only lets a move happen", rule.name)));
        }
        rule.is_answered = true;
    }
    rules.moves[special].answers = answered;
    Ok(())
}
