//! `shop` and `answer_phase`, by which `lib.shop` and `lib.answers` say what their parts are for.

use super::helpers::{for_each_seat, phase};
use super::reader::Reader;
use super::script::Script;
use crate::base::{Error, Result, text};
use crate::rules::{Callback, Rules, Shop, SpecialPiles};
use crate::state::{PhaseId, Schema, lookup};
use crate::variant::Node;

/// The error for a game that lacks what one of those two libraries declares.
pub fn undeclared(key: &str, library: &str) -> Error {
    Error::script(format!(
        "this special move needs a script that declares `{key}`, and your `{library}` does not; \
         see `houserules api {key}`, or remove your copy of that file"
    ))
}

pub fn answer_phase(reader: &Reader, schema: &Schema) -> Result<Option<PhaseId>> {
    let mut found = None;
    for name in reader.scripts.iter().filter_map(|script| script.answer_phase) {
        let named = phase(schema, name)?;
        if found.replace(named).is_some_and(|earlier| earlier != named) {
            return Err(name
                .error("the game has another `answer_phase` already; to change that, `houserules copy lib.answers`"));
        }
    }
    Ok(found)
}

pub fn price_list(reader: &Reader, script: &Script) -> Result<Option<Callback>> {
    let hook = script.shop.and_then(|shop| shop.get("price_list"));
    hook.map(|hook| reader.callback(hook, &script.name, "price_list")).transpose()
}

fn move_name(rules: &Rules, name: &Node) -> Result<String> {
    let wanted = name.text()?;
    let names = rules.moves.iter().map(|rule| rule.name.as_str());
    let index =
        text::position(names.clone(), wanted).ok_or_else(|| name.error(text::unknown("move", wanted, names)))?;
    Ok(rules.moves[index].name.clone())
}

/// It comes after the moves, since it names two of them, and sells the special ones.
pub fn read(reader: &Reader, schema: &mut Schema, rules: &mut Rules) -> Result<()> {
    let mut declared = reader.scripts.iter().filter_map(|script| Some((script, script.shop?)));
    let Some((script, node)) = declared.next() else {
        return match rules.specials().next() {
            Some((rule, _)) => Err(undeclared("shop", "lib.shop").at_known(rule.place.as_ref())),
            None => Ok(()),
        };
    };
    if let Some((_, second)) = declared.next() {
        return Err(second.error("the game has a `shop` already; to change that, `houserules copy lib.shop`"));
    }
    let mut fields = node.fields()?;
    let paid = fields.require("paid")?;
    rules.shop = Some(Shop {
        phase: phase(schema, fields.require("phase")?)?,
        buy: move_name(rules, fields.require("buy")?)?,
        leave: move_name(rules, fields.require("leave")?)?,
        paid: lookup(&schema.seat_vars, paid.text()?).map_err(|error| paid.blame(error))?,
        price_list: price_list(reader, script)?.map(|hook| hook.function),
    });
    let held = for_each_seat(schema, fields.require("held")?, Schema::pile_of)?;
    let spent = for_each_seat(schema, fields.require("played")?, Schema::pile_of)?;
    fields.get("price_list");
    fields.finish()?;

    let for_sale: Vec<_> = rules.specials().map(|(_, special)| special.word).collect();
    if for_sale.is_empty() {
        return Ok(());
    }
    for (held, spent) in held.into_iter().zip(spent) {
        schema.piles[held].holds.clone_from(&for_sale);
        schema.piles[spent].holds.clone_from(&for_sale);
        rules.special_piles.push(SpecialPiles { held, spent });
    }
    Ok(())
}
