//! `step`, `slide`, `leap` and `hop` as rays.

use std::rc::Rc;

use super::helpers::{self, for_each_seat, insist_on_grid};
use crate::base::{Error, Result, text};
use crate::board::{Direction, LONGEST_SIDE, Offset, Tiling};
use crate::mechanics::{Heading, Hurdle, Patterns, Ray, Start};
use crate::state::Schema;
use crate::variant::Node;

const MOST_RAYS: usize = 256;
const SIDE: i64 = LONGEST_SIDE as i64;

/// Each word for some directions, with its steps; `None` if the board has no such way.
fn words(tiling: Tiling) -> [(&'static str, Heading, Option<&'static [Offset]>); 8] {
    let on_squares = |offsets: &'static [Offset]| (tiling == Tiling::Square).then_some(offsets);
    [
        ("orthogonal", Heading::Compass, Some(tiling.sides())),
        ("diagonal", Heading::Compass, on_squares(&Offset::DIAGONAL)),
        ("any", Heading::Compass, Some(tiling.neighbours())),
        ("forward", Heading::Forward, Some(&[Offset::FORWARD])),
        ("backward", Heading::Forward, Some(&[Offset::BACKWARD])),
        ("sideways", Heading::Forward, Some(&Offset::SIDEWAYS)),
        ("forward-diagonal", Heading::Forward, on_squares(&Offset::FORWARD_DIAGONAL)),
        ("backward-diagonal", Heading::Forward, on_squares(&Offset::BACKWARD_DIAGONAL)),
    ]
}

fn offset(owner: &Node, numbers: &[Node]) -> Result<Offset> {
    let [columns, rows] = numbers else { return Err(owner.error("an offset is two numbers: columns, and rows")) };
    match (columns.number(-SIDE..=SIDE)?, rows.number(-SIDE..=SIDE)?) {
        (0, 0) => Err(owner.error("an offset of 0, 0 goes nowhere")),
        (columns, rows) => Ok(Offset::new(columns as i32, rows as i32)),
    }
}

fn ways(schema: &Schema, way: &Node) -> Result<Vec<(Heading, Offset)>> {
    if way.is_table() {
        insist_on_grid(schema, way, "step({ … })")?;
        return Ok(vec![(Heading::Forward, offset(way, way.each())?)]);
    }
    let word = way.text()?;
    let tiling = schema.grid.tiling();
    let words = words(tiling);
    let meaningless = || way.error(tiling.no_such_way(word));
    // A step over a side is one that follows links, and on points there is no other.
    if tiling == Tiling::Points && !matches!(word, "orthogonal" | "any") {
        return Err(meaningless());
    }
    if let Some((_, heading, offsets)) = words.iter().find(|(name, ..)| *name == word) {
        Ok(offsets.ok_or_else(meaningless)?.iter().map(|&offset| (*heading, offset)).collect())
    } else if let Some(direction) = Direction::parse(word) {
        Ok(vec![(Heading::Compass, tiling.offset(direction).ok_or_else(meaningless)?)])
    } else if let Some(value) = schema.piece_vars.iter().position(|var| var.name == word) {
        Ok(vec![(Heading::Facing(value), Offset::FORWARD)])
    } else {
        Err(way.error(text::unknown("direction", word, words.iter().map(|(name, ..)| *name).chain(Direction::NAMES))))
    }
}

/// A variant's `{ slide = "orthogonal", range = 2, capturing = true }`, as the calls that a script would make.
fn written_links(node: &Node) -> Result<Vec<(&str, &[Node])>> {
    let mut fields = node.fields()?;
    let mut links = Vec::new();
    links.extend(["step", "slide", "leap", "hop"].into_iter().filter_map(|key| Some((key, fields.get(key)?.each()))));
    let sorts = links.len();
    links.extend(["range", "over", "from"].into_iter().filter_map(|key| Some((key, fields.get(key)?.each()))));
    for key in ["capturing", "only_capturing", "onto_friend", "unmoved"] {
        links.extend(fields.flag(key)?.filter(|&is_set| is_set).map(|_| (key, &[][..])));
    }
    fields.finish()?;
    if sorts == 1 { Ok(links) } else { Err(node.error("a pattern has one of `step`, `slide`, `leap` and `hop`")) }
}

fn rays(schema: &Schema, node: &Node, is_for_moving: bool) -> Result<Vec<Ray>> {
    let is_written = node.is_table() && helpers::tag(node).is_none();
    let links = if is_written {
        written_links(node)
    } else {
        helpers::links(node, "pattern", "patterns, such as step(\"orthogonal\")")
    }?;
    let (sort, given) = links[0];
    if let Some((word, _)) = links.iter().find(|(word, _)| matches!(*word, "slide" | "leap" | "hop" | "range")) {
        insist_on_grid(schema, node, word)?;
    }
    let ray = shaped(schema, node, sort, &links[1..], is_for_moving)?;
    let found = match (sort, given) {
        ("leap", _) if schema.grid.tiling() == Tiling::Hex => {
            return Err(
                node.error("`leap` has no meaning on hexagons; list the offsets, as in step({ 1, 2 }, { 2, 1 })")
            );
        }
        ("leap", _) => {
            let turned = offset(node, given)?.reflections();
            text::distinct(turned).into_iter().map(|offset| (Heading::Compass, offset)).collect()
        }
        (_, []) => return Err(node.error(format!("`{sort}` needs a direction, as in {sort}(\"orthogonal\")"))),
        _ => given.iter().map(|way| ways(schema, way)).collect::<Result<Vec<_>>>()?.concat(),
    };
    Ok(found.into_iter().map(|(heading, offset)| Ray { heading, offset, ..ray.clone() }).collect())
}

/// A ray of some sort with all that its methods say. It has yet to be given its direction.
fn shaped(schema: &Schema, node: &Node, sort: &str, methods: &[(&str, &[Node])], is_for_moving: bool) -> Result<Ray> {
    let longest = schema.grid.longest_ray();
    let (least, most) = match sort {
        "slide" => (1, longest),
        "hop" => (2, 2),
        _ => (1, 1),
    };
    let mut ray = Ray {
        offset: Offset::FORWARD,
        heading: Heading::Compass,
        least,
        most,
        onto_empty: true,
        onto_enemy: !is_for_moving,
        onto_other: !is_for_moving,
        over_pieces: false,
        over_terrain: false,
        over_walls: false,
        hurdle: (sort == "hop").then_some(Hurdle::Any),
        start: None,
        manoeuvre: None,
    };
    let steps = |number: &Node| number.number(1..=SIDE).map(|steps| steps as u32);
    let mut start = Start::default();
    for &method in methods {
        match method {
            ("capturing", []) => ray.onto_enemy = true,
            ("only_capturing", []) => {
                ray.onto_empty = false;
                ray.onto_enemy = true;
                ray.onto_other = false;
            }
            ("onto_friend", []) => {
                ray.onto_empty = false;
                ray.onto_enemy = false;
                ray.onto_other = true;
            }
            ("range", [most]) => ray.most = steps(most)?.min(longest),
            ("range", [least, most]) => {
                ray.least = steps(least)?;
                ray.most = steps(most)?.min(longest);
            }
            ("over", obstacles @ [_, ..]) => {
                for obstacle in obstacles {
                    let_pass(&mut ray, obstacle)?;
                }
            }
            ("from", [region]) => start.regions = for_each_seat(schema, region, Schema::region_of)?,
            ("unmoved", []) => start.must_be_unmoved = true,
            (name, _) => {
                return Err(node.error(format!("`:{name}` has the wrong arguments; see `houserules api {name}`")));
            }
        }
    }
    Ok(Ray { start: (start != Start::default()).then(|| Rc::new(start)), ..ray })
}

/// What `over` names. A hop goes over a piece in any case, and so can only be held to an enemy.
fn let_pass(ray: &mut Ray, obstacle: &Node) -> Result<()> {
    let pieces = if ray.hurdle.is_some() { "enemy" } else { "pieces" };
    match obstacle.choice(&[pieces, "terrain", "walls"].map(|word| (word, word)))? {
        "enemy" => ray.hurdle = Some(Hurdle::Enemy),
        "pieces" => ray.over_pieces = true,
        "terrain" => ray.over_terrain = true,
        _ => ray.over_walls = true,
    }
    Ok(())
}

fn add_rays(all: &mut Vec<Ray>, schema: &Schema, nodes: &[Node], is_for_moving: bool) -> Result<()> {
    for node in nodes {
        all.extend(rays(schema, node, is_for_moving)?);
        if all.len() > MOST_RAYS {
            return Err(node.blame(Error::limit(format!("a piece's patterns may have at most {MOST_RAYS} directions"))));
        }
    }
    Ok(())
}

/// A pattern for moving lands on empty cells unless it says more; one for attacking or protecting covers anything.
pub fn read(schema: &Schema, nodes: &[Node], is_for_moving: bool) -> Result<Patterns> {
    let mut all = Vec::new();
    add_rays(&mut all, schema, nodes, is_for_moving)?;
    Ok(Patterns::new(&schema.grid, all, is_for_moving))
}

/// A kind's `moves`, and after them its `manoeuvres`, each of which may be false.
pub fn read_with_manoeuvres(schema: &Schema, moves: &[Node], manoeuvres: &[(String, Node)]) -> Result<Patterns> {
    let mut all = Vec::new();
    add_rays(&mut all, schema, moves, true)?;
    for (name, patterns) in manoeuvres.iter().filter(|(_, patterns)| patterns.flag().unwrap_or(true)) {
        let first = all.len();
        add_rays(&mut all, schema, patterns.each(), true)?;
        for ray in &mut all[first..] {
            ray.manoeuvre = Some(schema.words.intern(name)?);
        }
    }
    Ok(Patterns::new(&schema.grid, all, true))
}
