//! `step`, `slide` and `leap` as rays.

use super::helpers;
use crate::base::{Error, Result, text};
use crate::board::{Direction, LONGEST_SIDE, Offset};
use crate::mechanics::{Heading, Patterns, Ray};
use crate::state::Schema;
use crate::variant::Node;

const MOST_RAYS: usize = 256;
const SIDE: i64 = LONGEST_SIDE as i64;

type Offsets = &'static [Offset];

const WORDS: [(&str, Heading, Offsets); 8] = [
    ("orthogonal", Heading::Compass, &Offset::ORTHOGONAL),
    ("diagonal", Heading::Compass, &Offset::DIAGONAL),
    ("any", Heading::Compass, &Direction::OFFSETS),
    ("forward", Heading::Forward, &[Offset::FORWARD]),
    ("backward", Heading::Forward, &[Offset::BACKWARD]),
    ("sideways", Heading::Forward, &Offset::SIDEWAYS),
    ("forward-diagonal", Heading::Forward, &Offset::FORWARD_DIAGONAL),
    ("backward-diagonal", Heading::Forward, &Offset::BACKWARD_DIAGONAL),
];

fn offset(owner: &Node, numbers: &[Node]) -> Result<Offset> {
    let [columns, rows] = numbers else { return Err(owner.error("an offset is two numbers: columns, and rows")) };
    match (columns.number(-SIDE..=SIDE)?, rows.number(-SIDE..=SIDE)?) {
        (0, 0) => Err(owner.error("an offset of 0, 0 goes nowhere")),
        (columns, rows) => Ok(Offset::new(columns as i32, rows as i32)),
    }
}

fn ways(schema: &Schema, way: &Node) -> Result<Vec<(Heading, Offset)>> {
    if way.is_table() {
        return Ok(vec![(Heading::Forward, offset(way, way.each())?)]);
    }
    let word = way.text()?;
    if let Some((_, heading, offsets)) = WORDS.iter().find(|(name, ..)| *name == word) {
        Ok(offsets.iter().map(|&offset| (*heading, offset)).collect())
    } else if let Some(direction) = Direction::parse(word) {
        Ok(vec![(Heading::Compass, direction.offset())])
    } else if let Some(value) = schema.piece_vars.iter().position(|var| var.name == word) {
        Ok(vec![(Heading::Facing(value), Offset::FORWARD)])
    } else {
        Err(way.error(text::unknown("direction", word, WORDS.iter().map(|(name, ..)| *name).chain(Direction::NAMES))))
    }
}

/// A variant's `{ slide = "orthogonal", range = 2, capturing = true }`, as the calls that a script would make.
fn written_links(node: &Node) -> Result<Vec<(&str, &[Node])>> {
    let (mut fields, mut links) = (node.fields()?, Vec::new());
    links.extend(["step", "slide", "leap"].into_iter().filter_map(|key| Some((key, fields.get(key)?.each()))));
    let sorts = links.len();
    links.extend(["range", "over"].into_iter().filter_map(|key| Some((key, fields.get(key)?.each()))));
    for key in ["capturing", "only_capturing"] {
        links.extend(fields.flag(key)?.filter(|&is_set| is_set).map(|_| (key, &[][..])));
    }
    fields.finish()?;
    if sorts == 1 { Ok(links) } else { Err(node.error("a pattern has one of `step`, `slide` and `leap`")) }
}

fn rays(schema: &Schema, node: &Node, is_for_moving: bool) -> Result<Vec<Ray>> {
    let is_written = node.is_table() && helpers::tag(node).is_none();
    let links = if is_written {
        written_links(node)
    } else {
        helpers::links(node, "pattern", "patterns, such as step(\"orthogonal\")")
    }?;
    let (sort, given) = links[0];
    let longest = schema.grid.longest_ray();
    let mut ray = Ray {
        offset: Offset::FORWARD,
        heading: Heading::Compass,
        least: 1,
        most: if sort == "slide" { longest } else { 1 },
        onto_empty: true,
        onto_enemy: !is_for_moving,
        onto_other: !is_for_moving,
        over_pieces: false,
        over_terrain: false,
        over_walls: false,
    };
    let steps = |number: &Node| number.number(1..=SIDE).map(|steps| steps as u32);
    for &link in &links[1..] {
        match link {
            ("capturing", []) => ray.onto_enemy = true,
            ("only_capturing", []) => (ray.onto_empty, ray.onto_enemy, ray.onto_other) = (false, true, false),
            ("range", [most]) => ray.most = steps(most)?.min(longest),
            ("range", [least, most]) => (ray.least, ray.most) = (steps(least)?, steps(most)?.min(longest)),
            ("over", obstacles @ [_, ..]) => {
                for obstacle in obstacles {
                    let flags = [&mut ray.over_pieces, &mut ray.over_terrain, &mut ray.over_walls];
                    *flags[obstacle.choice(&[("pieces", 0), ("terrain", 1), ("walls", 2)])?] = true;
                }
            }
            (name, _) => {
                return Err(node.error(format!("`:{name}` has the wrong arguments; see `houserules api {name}`")));
            }
        }
    }
    let found = match (sort, given) {
        ("leap", _) => {
            let turned = offset(node, given)?.reflections();
            text::tally(turned).into_iter().map(|(offset, _)| (Heading::Compass, offset)).collect()
        }
        (_, []) => return Err(node.error(format!("`{sort}` needs a direction, as in {sort}(\"orthogonal\")"))),
        _ => given.iter().map(|way| ways(schema, way)).collect::<Result<Vec<_>>>()?.concat(),
    };
    Ok(found.into_iter().map(|(heading, offset)| Ray { heading, offset, ..ray }).collect())
}

/// A pattern for moving lands on empty cells unless it says more; one for attacking or protecting covers anything.
pub fn read(schema: &Schema, nodes: &[Node], is_for_moving: bool) -> Result<Patterns> {
    let mut all = Vec::new();
    for node in nodes {
        all.extend(rays(schema, node, is_for_moving)?);
        if all.len() > MOST_RAYS {
            return Err(node.blame(Error::limit(format!("a piece's patterns may have at most {MOST_RAYS} directions"))));
        }
    }
    Ok(Patterns::new(all))
}
