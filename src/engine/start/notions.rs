//! What a seat remembers of a pile, as `[start.progress]` has it: a list of clumps, each a list of clues.

use crate::base::{Result, text};
use crate::state::{Clue, Clump, Notion, PileId, Seat, State};
use crate::variant::Node;
use crate::variant::toml_file::{self, key};

/// The key for what those who watch remember. No seat has this name.
const EVERYBODY: &str = "all";

pub fn read(state: &mut State, pile: PileId, readers: &[(String, Node)]) -> Result<()> {
    for (name, node) in readers {
        let seat = || state.schema.find_seat(name).map_err(|error| node.blame(error));
        let reader = if name == EVERYBODY { Seat::WATCHER } else { seat()? };
        let clump = |clump: &Node| clump.each().iter().map(|clue| read_clue(state, clue)).collect::<Result<_>>();
        let notion = Notion(node.each().iter().map(|node| clump(node).map(Clump)).collect::<Result<_>>()?);
        let size: usize = notion.clues().map(|(_, count)| *count as usize).sum();
        if state.schema.piles[pile].counted && size != state.piles.items(pile).len() {
            return Err(node.error("the counts must add up to the size of the pile"));
        }
        state.piles.set_notion(pile, reader, notion);
    }
    Ok(())
}

fn read_clue(state: &State, node: &Node) -> Result<(Clue, u32)> {
    let mut fields = node.fields()?;
    let count = fields.number("count", 1..=1_000_000)?.unwrap_or(1) as u32;
    let intern = |item: &Node| state.schema.words.intern(&item.as_text()?).map_err(|error| item.blame(error));
    let one_of = fields.each("is").iter().map(intern).collect::<Result<Vec<_>>>()?;
    let none_of = fields.each("is_not").iter().map(intern).collect::<Result<Vec<_>>>()?;
    fields.finish()?;
    Ok((if one_of.is_empty() { Clue::NoneOf(none_of) } else { Clue::OneOf(one_of).without(&none_of) }, count))
}

/// Empty if nobody remembers anything of the pile.
pub fn write(state: &State, pile: PileId) -> String {
    let schema = &state.schema;
    let names = schema.all_seats().iter().map(|seat| (seat, schema.seat(seat).name.as_str()));
    let mut entries = Vec::new();
    for (reader, name) in names.chain([(Seat::WATCHER, EVERYBODY)]) {
        let Some(notion) = state.piles.notion(pile, reader) else { continue };
        let clump =
            |clump: &Clump| format!("[{}]", text::join(clump.0.iter().map(|clue| write_clue(state, clue)), ", "));
        entries.push(format!("{} = [{}]", key(name), text::join(notion.0.iter().map(clump), ", ")));
    }
    if entries.is_empty() { String::new() } else { format!("{{ {} }}", entries.join(", ")) }
}

fn write_clue(state: &State, (clue, count): &(Clue, u32)) -> String {
    let (name, items) = match clue {
        Clue::OneOf(items) => ("is", items),
        Clue::NoneOf(items) => ("is_not", items),
    };
    let items = toml_file::list(items.iter().map(|&item| state.schema.words.text(item)));
    format!("{{ count = {count}, {name} = {items} }}")
}
