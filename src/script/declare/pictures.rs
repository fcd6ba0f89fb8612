//! The pictures of kinds and of cards.

use std::collections::BTreeMap;

use super::reader::Reader;
use super::stencil;
use crate::base::{Error, Result, text};
use crate::mechanics::Reaches;
use crate::state::{KindId, Portrait, Schema};
use crate::variant::Node;

/// Each kind's `picture`, in the order of the kinds. The seats must know their way forward by now.
pub fn portraits(reader: &Reader, schema: &mut Schema, reaches: &Reaches, declared: &[Option<Node>]) -> Result<()> {
    for (kind, node) in declared.iter().enumerate() {
        let Some(node) = node else { continue };
        schema.kinds[kind].portrait = portrait(reader, schema, reaches, kind as KindId, node)?;
    }
    Ok(())
}

fn portrait(reader: &Reader, schema: &Schema, reaches: &Reaches, kind: KindId, node: &Node) -> Result<Portrait> {
    if node.is_table() {
        return by_seat(reader, schema, node);
    }
    let reach = match &*text::fold(node.text().unwrap_or_default()) {
        "moves" => &reaches.moves,
        "attacks" => &reaches.attacks,
        "protects" => &reaches.protects,
        _ => return Ok(reader.gallery.picture(node)?.map_or(Portrait::None, Portrait::Shared)),
    };
    if schema.grid.points().is_some() {
        return Ok(Portrait::None);
    }
    let for_seat = |seat| reader.gallery.drawn(&stencil::draw(schema.grid.tiling(), seat, reach.of_kind(kind).rays()));
    schema.seats.iter().map(for_seat).collect::<Result<_>>().map(Portrait::Patterns)
}

/// A bundled game may be played by other seats than it has pictures for.
fn by_seat(reader: &Reader, schema: &Schema, node: &Node) -> Result<Portrait> {
    let mut pictures = vec![None; schema.seats.len()];
    for (name, picture) in node.entries()? {
        match schema.find_seat(name) {
            Ok(seat) => pictures[seat.index()] = reader.gallery.picture(picture)?,
            Err(_) if reader.gallery.is_of_stock(picture) => {}
            Err(unknown) => return Err(picture.blame(unknown)),
        }
    }
    Ok(Portrait::BySeat(pictures))
}

/// Each special move's `picture`, and the `pictures` of scripts and variants. The latest for a name is taken.
pub fn cards(reader: &Reader, schema: &mut Schema) -> Result<()> {
    let of_scripts = reader.scripts.iter().filter_map(|script| script.pictures.as_ref());
    let mut latest = BTreeMap::new();
    for layer in reader.ages.oldest_first(of_scripts.chain(reader.variant.layers("pictures"))) {
        for (name, picture) in layer.entries()? {
            if !layer.is_in_script() && !reader.gallery.is_of_stock(layer) {
                insist_on_card(schema, &latest, name).map_err(|error| picture.blame(error))?;
            }
            latest.insert(text::fold(name), picture);
        }
    }
    for (name, picture) in latest {
        schema.card_pictures.extend(reader.gallery.picture(picture)?.map(|image| (name, image)));
    }
    Ok(())
}

/// A script may name an item that only its own code makes. A variant has no code, so there it is a slip.
fn insist_on_card(schema: &Schema, pictured: &BTreeMap<String, &Node>, name: &str) -> Result<()> {
    let held = schema.piles.iter().flat_map(|pile| &pile.holds).map(|&item| schema.words.text(item).to_string());
    let known: Vec<String> = held.chain(pictured.keys().cloned()).collect();
    match text::position(known.iter().map(String::as_str), name) {
        Some(_) => Ok(()),
        None => Err(Error::file(text::unknown("card", name, &known))),
    }
}
