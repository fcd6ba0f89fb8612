//! Objects to what a later file says of a piece, in a game that has no use for it.

use super::helpers::is_army;
use super::reader::Reader;
use crate::base::{Result, text};
use crate::rules::{ArgSort, CellArg, Rules};
use crate::state::Schema;
use crate::variant::Node;

/// What the variants say of each kind under `[pieces]`.
fn changes<'a>(reader: &Reader<'a>) -> impl Iterator<Item = &'a (String, Node)> {
    let layers = reader.variant.layers("pieces").iter().filter(|layer| !is_army(layer));
    layers.flat_map(|layer| layer.entries().unwrap_or_default())
}

fn pieces<'a>(reader: &Reader<'a>) -> impl Iterator<Item = &'a Node> {
    reader.declared.iter().map(|declared| &declared.node).filter(|node| &*node.key == "piece")
}

/// Refuses a variant's key that no script gives to any piece, unless some move has an argument that heeds it.
fn insist_on_use(reader: &Reader, rules: &Rules, key: &str, heeds_it: fn(&CellArg) -> bool) -> Result<()> {
    let mut args = rules.moves.iter().flat_map(|rule| &rule.args);
    if pieces(reader).any(|piece| piece.get(key).is_some())
        || args.any(|arg| matches!(&arg.spec.sort, ArgSort::Cell(cell) if heeds_it(cell)))
    {
        return Ok(());
    }
    let given = changes(reader).find_map(|(_, kind)| kind.get(key));
    given.map_or(Ok(()), |node| {
        reader.refuse_idle_key(node, "would have no effect, since no move of this game heeds it")
    })
}

/// A `count` of 0 is left alone, since it is how a variant says that it means a new kind.
fn insist_on_armies(reader: &Reader, schema: &Schema) -> Result<()> {
    if schema.piles.iter().any(|pile| pile.is_army) || schema.kinds.iter().any(|kind| kind.hidden) {
        return Ok(());
    }
    let mut counts = changes(reader).filter_map(|(_, kind)| kind.get("count"));
    let army = reader.variant.layers("pieces").iter().find(|layer| is_army(layer));
    let given = army.or_else(|| counts.find(|count| count.number(0..=0).is_err()));
    given.map_or(Ok(()), |node| {
        reader.refuse_idle_key(node, "would have no effect, since this game has no armies to place; put pieces in a `[start]`, and give a new kind `count = 0`")
    })
}

fn insist_on_known_manoeuvres(reader: &Reader) -> Result<()> {
    let kinds = pieces(reader).chain(changes(reader).map(|(_, kind)| kind));
    let manoeuvres = kinds.filter_map(|kind| kind.get("manoeuvres")?.entries().ok()).flatten();
    let (taken_away, given): (Vec<_>, Vec<_>) = manoeuvres.partition(|(_, node)| node.flag().is_ok());
    for (name, node) in taken_away {
        if given.iter().all(|(known, _)| known != name) {
            return Err(node.error(text::unknown("manoeuvre", name, given.iter().map(|(known, _)| known.as_str()))));
        }
    }
    Ok(())
}

pub fn check(reader: &Reader, schema: &Schema, rules: &Rules) -> Result<()> {
    insist_on_known_manoeuvres(reader)?;
    // Nothing can tell what a user's own function will read.
    if reader.runtime.files.run.borrow().iter().any(|file| !file.is_bundled()) {
        return Ok(());
    }
    insist_on_use(reader, rules, "moves", CellArg::follows_own_moves)?;
    insist_on_use(reader, rules, "protects", CellArg::must_be_unprotected)?;
    insist_on_armies(reader, schema)
}
