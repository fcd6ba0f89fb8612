//! Symbols and colours, and the things that are little more than that: terrain and marks.

use unicode_width::UnicodeWidthChar;

use super::helpers::at_most;
use super::reader::Reader;
use super::storage;
use crate::base::{Result, text};
use crate::state::{Look, MarkSpec, Rgb, TerrainSpec, Visibility};
use crate::variant::{Fields, Node, read_color};

const WIDEST_SYMBOL: usize = 3;

/// As much of a symbol as fits in a cell.
fn fitted(node: Option<&Node>) -> Result<Option<String>> {
    let Some(symbol) = node.map(Node::as_text).transpose()? else { return Ok(None) };
    let mut width = 0;
    let letters = symbol.chars().filter(|&letter| !text::is_unprintable(letter) && !letter.is_whitespace()).take(12);
    let fitting: String = letters
        .take_while(|letter| {
            width += letter.width().unwrap_or(0);
            width <= WIDEST_SYMBOL
        })
        .collect();
    Ok((width > 0).then_some(fitting))
}

fn look(fields: &mut Fields, name: &str) -> Result<Look> {
    let symbol = fields.get("symbol");
    look_with(symbol, fields, name)
}

/// A kind's look and, if its `symbol` is a list, the look of each item in that.
pub fn kind_looks(fields: &mut Fields, name: &str) -> Result<(Look, Vec<Look>)> {
    let symbols = fields.each("symbol");
    let by_seat = symbols.iter().filter(|_| symbols.len() > 1).map(|symbol| look_with(Some(symbol), fields, name));
    let by_seat = by_seat.collect::<Result<_>>()?;
    Ok((look_with(symbols.first(), fields, name)?, by_seat))
}

fn look_with(symbol: Option<&Node>, fields: &mut Fields, name: &str) -> Result<Look> {
    let symbol = fitted(symbol)?;
    let letter = fitted(fields.get("letter"))?;
    let initial = || name.chars().find(char::is_ascii_alphanumeric).unwrap_or('*').to_ascii_uppercase().to_string();
    let letter = letter.into_iter().chain(symbol.clone()).find(|letter| letter.is_ascii()).unwrap_or_else(initial);
    Ok(Look {
        symbol: symbol.unwrap_or_else(|| letter.clone()),
        letter,
        color: fields.get("color").map(read_color).transpose()?,
    })
}

/// Every game has `land` and `lake`, unless it declares its own.
pub fn terrains(reader: &Reader) -> Result<Vec<TerrainSpec>> {
    let standard = |name: &str, symbol: &str, letter: &str, color, blocks| {
        let look = Look { symbol: symbol.into(), letter: letter.into(), color };
        let help = if blocks { "No piece enters it." } else { "" };
        TerrainSpec { name: name.into(), help: help.into(), look, picture: None, blocks }
    };
    let mut terrains =
        vec![standard("land", "·", ".", None, false), standard("lake", "≈", "~", Some(Rgb(135, 190, 240)), true)];
    for declared in reader.named("terrain")? {
        let mut fields = declared.node.fields()?;
        let name = fields.require("name")?.name()?.to_owned();
        let help = fields.text("help")?.unwrap_or_default();
        let blocks = fields.flag("blocks")?.unwrap_or(false);
        let picture = reader.gallery.picture_in(&mut fields)?;
        let terrain = TerrainSpec { look: look(&mut fields, &name)?, picture, name, help, blocks };
        fields.finish()?;
        match terrains.iter().position(|known| known.name == terrain.name) {
            Some(index) => terrains[index] = terrain,
            None => terrains.push(terrain),
        }
        at_most(&terrains, 100, "terrains").map_err(|error| declared.node.blame(error))?;
    }
    Ok(terrains)
}

pub fn marks(reader: &Reader) -> Result<Vec<MarkSpec>> {
    let mut marks = Vec::new();
    for declared in reader.named("mark")? {
        let mut fields = declared.node.fields()?;
        let name = fields.require("name")?.name()?.to_owned();
        let visible = fields.get("visible").map_or(Ok(Visibility::All), storage::visibility)?;
        marks.push(MarkSpec {
            look: look(&mut fields, &name)?,
            picture: reader.gallery.picture_in(&mut fields)?,
            help: fields.text("help")?.unwrap_or_default(),
            name,
            visible,
        });
        fields.finish()?;
        at_most(&marks, 200, "marks").map_err(|error| declared.node.blame(error))?;
    }
    Ok(marks)
}
