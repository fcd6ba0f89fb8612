//! What every reader of declarations uses: the prelude's tagged tables, and the errors that they share.

use crate::base::{Error, Result, text};
use crate::board::Tiling;
use crate::state::{PhaseId, Schema, Seat, lookup};
use crate::variant::{Item, Node};

/// The tag of what `option`, `private`, `arg.cell`, `step` and their like return.
pub fn tag(node: &Node) -> Option<&str> {
    node.get("@")?.text().ok()
}

/// The calls of a chain such as `arg.cell("to"):empty()`: each one's name, and its arguments.
pub fn links<'a>(node: &'a Node, family: &str, example: &str) -> Result<Vec<(&'a str, &'a [Node])>> {
    let links =
        node.get("links").filter(|_| tag(node) == Some(family)).map(Node::each).filter(|links| !links.is_empty());
    let link = |link: &'a Node| match &link.item {
        Item::Table(name, call) if name.len() == 1 && call.len() == 1 => Ok((name[0].text()?, call[0].1.each())),
        _ => Err(node.mismatch(example)),
    };
    links.ok_or_else(|| node.mismatch(example))?.iter().map(link).collect()
}

/// The error for a second declaration of one name.
pub fn clash(what: &str, name: &str, later: &Node, earlier: &Node) -> Error {
    let first = earlier.place.as_ref().map_or_else(String::new, |place| format!(" at {place}"));
    later
        .error(format!("the {what} `{name}` is declared already{first}; choose another name, or say `replaces = true`"))
}

/// Whether one of a variant's layers of pieces is an `[army]`.
pub fn is_army(layer: &Node) -> bool {
    text::fold(&layer.key) == "army"
}

pub fn at_most<T>(declared: &[T], most: usize, what: &str) -> Result<()> {
    if declared.len() > most { Err(Error::limit(format!("a game may have at most {most} {what}"))) } else { Ok(()) }
}

/// Refuses a word that means nothing on a board of points.
pub fn insist_on_grid(schema: &Schema, node: &Node, word: &str) -> Result<()> {
    if schema.grid.points().is_some() { Err(node.error(Tiling::needs_grid(word))) } else { Ok(()) }
}

pub fn phase(schema: &Schema, name: &Node) -> Result<PhaseId> {
    let index = lookup(&schema.phases, name.text()?).map_err(|error| name.blame(error))?;
    Ok(index as PhaseId)
}

/// What each seat means by a name, such as its own `home` or `hand`.
pub fn for_each_seat(
    schema: &Schema,
    name: &Node,
    find: fn(&Schema, Seat, &str) -> Result<usize>,
) -> Result<Vec<usize>> {
    schema.all_seats().iter().map(|seat| find(schema, seat, name.text()?).map_err(|error| name.blame(error))).collect()
}

/// Lays one declaration over another. A new symbol is to be seen, so the old picture goes.
pub fn amend(declaration: &mut Node, top: &Node) {
    if top.get("symbol").is_some() {
        declaration.remove("picture");
    }
    declaration.overlay(top);
}
