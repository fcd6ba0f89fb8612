//! The seats: the game's, changed by each house rule and variant in its turn.

use super::reader::Reader;
use crate::base::{Error, Result, text};
use crate::board::{Direction, Offset, Tiling};
use crate::state::{MOST_SEATS, Schema, Seat, SeatSet, SeatSpec};
use crate::variant::{COLORS, Node, read_color};

/// Words that stand for something else where a seat's name is typed.
const RESERVED: [&str; 5] = ["none", "all", "referee", "mover", "draw"];

/// A list replaces the seats, and a table changes those that it names.
fn overlay(seats: &mut Vec<Node>, top: &Node) -> Result<()> {
    let Ok(changes) = top.entries() else {
        let spelt_out = |seat: &Node| if seat.is_table() { seat.clone() } else { seat.under("name") };
        *seats = top.each().iter().map(spelt_out).collect();
        if seats.len() > MOST_SEATS {
            return Err(top.blame(Error::limit(format!("a game may have at most {MOST_SEATS} seats"))));
        }
        return Ok(());
    };
    for (name, change) in changes {
        let names = seats.iter().map(|seat| seat.fields()?.require("name")?.name()).collect::<Result<Vec<_>>>()?;
        let index = text::position(names.iter().copied(), name)
            .ok_or_else(|| change.error(text::unknown("seat", name, &names)))?;
        seats[index].overlay(&change.name_as_title()?);
    }
    Ok(())
}

fn seat_nodes(reader: &Reader) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    let declared = reader.scripts.iter().filter_map(|script| script.seats);
    for seats in reader.ages.oldest_first(declared.chain(reader.variant.layers("seats"))) {
        overlay(&mut nodes, &reader.computed(seats)?)?;
    }
    if nodes.is_empty() {
        return Err(reader.game().node.error("a game needs `seats`, such as { \"black\", \"white\" }"));
    }
    Ok(nodes)
}

/// The way that a seat is declared to face, if it is one that a seat may face on such a board.
fn facing(node: &Node, tiling: Tiling) -> Result<Direction> {
    let word = node.text()?;
    let facings = tiling.facings();
    Direction::parse(word).filter(|way| facings.contains(way)).ok_or_else(|| match tiling {
        Tiling::Square | Tiling::Points => node.mismatch("n, e, s or w"),
        Tiling::Hex => {
            node.error(format!("`forward = \"{word}\"` has no meaning on hexagons, where a seat faces ne or sw"))
        }
    })
}

/// This comes after the pieces are read: what is wrong with their patterns says more about why a game and a board
/// differ.
pub fn turn_forward(reader: &Reader, schema: &mut Schema) -> Result<()> {
    let tiling = schema.grid.tiling();
    for (index, (seat, node)) in schema.seats.iter_mut().zip(seat_nodes(reader)?).enumerate() {
        let declared = node.fields()?.get("forward").map(|node| facing(node, tiling)).transpose()?;
        seat.forward = declared.unwrap_or(tiling.facings()[index % 2]);
        seat.ahead = tiling.offset(seat.forward).unwrap_or(Offset::FORWARD);
    }
    Ok(())
}

/// They all face north until `turn_forward`.
pub fn read(reader: &Reader) -> Result<Vec<SeatSpec>> {
    let nodes = seat_nodes(reader)?;
    let mut seats = Vec::<SeatSpec>::new();
    let mut teams = Vec::new();
    let named_color = |name: &str| COLORS.iter().find(|(color, _)| *color == text::fold(name)).map(|(_, color)| *color);
    let taken: Vec<_> = nodes.iter().filter_map(|node| named_color(node.get("name")?.text().ok()?)).collect();
    let mut spare = COLORS.iter().map(|(_, color)| *color).filter(|color| !taken.contains(color));
    for node in &nodes {
        let mut fields = node.fields()?;
        let name = fields.require("name")?.name()?.to_owned();
        if RESERVED.contains(&&*text::fold(&name))
            || seats.iter().any(|seat| text::fold(&seat.name) == text::fold(&name))
        {
            return Err(node.error(format!("a seat cannot be called `{name}`: the name is taken")));
        }
        let color = fields.get("color").map(read_color).transpose()?.or(named_color(&name)).or_else(|| spare.next());
        fields.get("forward");
        let title = reader.title(fields.get("title"), &name)?;
        teams.push(fields.get("team").map(Node::as_text).transpose()?);
        fields.finish()?;
        let color = color.unwrap_or(COLORS[0].1);
        let forward = Direction::ALL[0];
        seats.push(SeatSpec { name, title, color, forward, ahead: Offset::FORWARD, team: SeatSet::NONE });
    }
    for (index, seat) in seats.iter_mut().enumerate() {
        let is_ally = |&other: &usize| other == index || (teams[index].is_some() && teams[other] == teams[index]);
        seat.team = (0..teams.len()).filter(is_ally).map(|ally| Seat(ally as u8)).collect();
    }
    Ok(seats)
}
