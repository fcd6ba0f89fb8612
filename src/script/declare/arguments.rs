//! `arg.cell("to"):empty()` and its like.

use super::helpers::{self, for_each_seat, insist_on_grid};
use super::patterns;
use super::reader::Reader;
use crate::base::{Result, text};
use crate::board::LONGEST_SIDE;
use crate::rules::{ArgRule, ArgSort, ArgSpec, CellArg, Course, Filter, PROTECTION, PathRule, Range, Rules};
use crate::state::{KindSet, Schema, lookup};
use crate::variant::{Board, Node};

pub const EXAMPLE: &str = "a list of arguments, such as { arg.cell(\"centre\") }";

fn wrong(node: &Node, word: &str) -> crate::base::Error {
    node.error(format!("`{word}` has the wrong arguments; see `houserules api {word}`"))
}

fn kinds(schema: &Schema, names: &[Node]) -> Result<KindSet> {
    names.iter().try_fold(0, |all, node| {
        let name = node.text()?;
        match schema.kinds_where(|kind| schema.kind(kind).is(name)) {
            0 => Err(node.error(text::unknown("kind of piece", name, schema.kinds.iter().map(|kind| &kind.name)))),
            kinds => Ok(all | kinds),
        }
    })
}

/// A number, or one for each of some kinds. Any other kind has the largest of those.
fn range(schema: &Schema, node: &Node) -> Result<Range> {
    let steps = |node: &Node| node.number(1..=LONGEST_SIDE.into()).map(|steps| steps as i32);
    if !node.is_table() {
        return Ok(Range { most: steps(node)?, by_kind: Vec::new() });
    }
    let mut by_kind = vec![None; schema.kinds.len()];
    for (name, own) in node.entries()? {
        by_kind[usize::from(schema.find_kind(name).map_err(|error| own.blame(error))?)] = Some(steps(own)?);
    }
    let most = by_kind.iter().flatten().copied().max().ok_or_else(|| wrong(node, "within"))?;
    Ok(Range { most, by_kind: by_kind.into_iter().map(|steps| steps.unwrap_or(most)).collect() })
}

/// The index of the earlier argument that has this name, and is a cell.
fn earlier_cell(name: &Node, earlier: &[ArgRule]) -> Result<usize> {
    let wanted = name.text()?;
    let is_cell = |arg: &&ArgRule| matches!(arg.spec.sort, ArgSort::Cell(_) | ArgSort::Column);
    let names = earlier.iter().filter(is_cell).map(|arg| &arg.spec.name);
    let unknown = || name.error(text::unknown("earlier cell argument", wanted, names));
    earlier.iter().position(|arg| is_cell(&arg) && arg.spec.name == wanted).ok_or_else(unknown)
}

/// One of the conditions of `:when`, which is an earlier cell argument with further filters.
fn condition(schema: &Schema, node: &Node, earlier: &[ArgRule]) -> Result<(usize, CellArg)> {
    let links = helpers::links(node, "arg", "earlier arguments with filters, such as arg.cell(\"to\"):empty()")?;
    let ("cell", [name]) = links[0] else { return Err(wrong(node, "when")) };
    let filters = links[1..].iter().map(|&link| filter(schema, node, link, earlier)).collect::<Result<_>>()?;
    Ok((earlier_cell(name, earlier)?, CellArg::new(filters)))
}

/// A game need have no board, unless a move names a cell.
fn insist_on_board(schema: &Schema, node: &Node) -> Result<()> {
    let complaint =
        || node.error(format!("this argument names a cell, and the game has no `board`; {}", Board::NO_SHAPE));
    if schema.grid.is_absent() { Err(complaint()) } else { Ok(()) }
}

fn filter(schema: &Schema, node: &Node, link: (&str, &[Node]), earlier: &[ArgRule]) -> Result<Filter> {
    let other = |name: &Node| earlier_cell(name, earlier);
    let terrain =
        |name: &Node| lookup(&schema.terrains, name.text()?).map(|id| id as u8).map_err(|error| name.blame(error));
    if matches!(link.0, "flanking" | "hopping") {
        insist_on_grid(schema, node, link.0)?;
    }
    Ok(match link {
        ("empty", []) => Filter::Empty,
        ("mine", []) => Filter::Mine,
        ("enemy", []) => Filter::Enemy,
        ("occupied", []) => Filter::Occupied,
        ("mobile", []) => Filter::Mobile,
        ("unprotected", []) => Filter::Unprotected,
        ("flanking", []) => Filter::Flanking,
        ("hopping", []) => Filter::Hopping,
        ("kind", names @ [_, ..]) => Filter::Kinds(kinds(schema, names)?),
        ("room_for", [kind]) => {
            let kind = schema.find_kind(kind.text()?).map_err(|error| kind.blame(error))?;
            Filter::RoomFor(schema.kind(kind).size)
        }
        ("inside", [region]) => Filter::Inside(for_each_seat(schema, region, Schema::region_of)?),
        ("terrain", names @ [_, ..]) => Filter::Terrain(names.iter().map(terrain).collect::<Result<_>>()?),
        ("reached_from", [from]) => Filter::ReachedFrom(other(from)?, None),
        ("reached_from", [from, given @ ..]) => {
            Filter::ReachedFrom(other(from)?, Some(patterns::read(schema, given, true)?))
        }
        ("beside", [from]) => Filter::Beside(other(from)?),
        ("within", [steps, from]) => Filter::Within(range(schema, steps)?, other(from)?),
        ("paired_with", [first]) => Filter::PairedWith(other(first)?),
        (word, _) => return Err(wrong(node, word)),
    })
}

/// `None` for any other sort of argument.
pub fn read_path(
    reader: &Reader,
    schema: &Schema,
    node: &Node,
    earlier: &[ArgRule],
    script: &str,
) -> Result<Option<PathRule>> {
    let links = helpers::links(node, "arg", EXAMPLE)?;
    let (word @ ("path" | "hops"), given) = links[0] else { return Ok(None) };
    let [name, given @ ..] = given else { return Err(wrong(node, word)) };
    let name = name.text()?;
    insist_on_board(schema, node)?;
    if earlier.last().is_some_and(|arg| arg.spec.optional) {
        return Err(node.error(format!("the path `{name}` cannot follow an optional argument")));
    }
    if word == "hops" {
        insist_on_grid(schema, node, "arg.hops")?;
    }
    let callback = |function| reader.callback(function, script, &format!("argument {name}"));
    let course = match (word, given) {
        ("path", [next]) if next.is_function() => Course::Scripted(callback(next)?),
        ("hops", [from]) => Course::Hops { from: earlier_cell(from, earlier)?, stops: None },
        ("hops", [from, stops]) if stops.is_function() => {
            Course::Hops { from: earlier_cell(from, earlier)?, stops: Some(callback(stops)?) }
        }
        _ => return Err(wrong(node, word)),
    };
    Ok(Some(PathRule { name: name.into(), course, secret: links[1..].iter().any(|(word, _)| *word == "secret") }))
}

pub fn read(
    reader: &Reader,
    schema: &Schema,
    rules: &Rules,
    node: &Node,
    earlier: &[ArgRule],
    script: &str,
) -> Result<ArgRule> {
    let links = helpers::links(node, "arg", EXAMPLE)?;
    let (word, [name, given @ ..]) = links[0] else { return Err(wrong(node, links[0].0)) };
    let name = name.text()?;
    let callback = |function| reader.callback(function, script, &format!("argument {name}")).map(Some);
    let mut filters = Vec::new();
    let mut among = None;
    let mut default = None;
    let mut secret = false;
    let mut optional = false;
    let mut rival = false;
    let mut conditions = Vec::new();
    let mut wanted_kinds: KindSet = !0;
    if matches!(word, "cell" | "column") {
        insist_on_board(schema, node)?;
    }
    if matches!(word, "column" | "direction") {
        insist_on_grid(schema, node, &format!("arg.{word}"))?;
    }
    if word == "column" && schema.frontier.is_some() {
        return Err(node.error("`arg.column` does not go with `frontier`, since it needs the board's bottom edge"));
    }
    filters.extend(schema.frontier.map(|_| Filter::Frontier));
    for &link in &links[1..] {
        match link {
            ("secret", []) => secret = true,
            ("optional", []) => optional = true,
            ("when", given @ [_, ..]) => {
                optional = true;
                for given in given {
                    conditions.push(condition(schema, given, earlier)?);
                }
            }
            ("rival", []) => rival = true,
            ("mobile", []) if word == "kind" => wanted_kinds &= rules.reaches.moves.kinds,
            ("except", names @ [_, ..]) => wanted_kinds &= !kinds(schema, names)?,
            ("among", [function]) => among = callback(function)?,
            ("default", [function]) => default = callback(function)?,
            ("unprotected", []) if rules.checks.iter().any(|check| check.name == PROTECTION && check.waived) => {}
            _ => filters.push(filter(schema, node, link, earlier)?),
        }
    }
    let bound =
        |number: &Node| reader.computed(number)?.number(i32::MIN.into()..=i32::MAX.into()).map(|whole| whole as i32);
    let sort = match (word, given) {
        ("cell", []) => ArgSort::Cell(CellArg::new(filters)),
        ("column", []) => ArgSort::Column,
        ("kind", []) if schema.kinds_in(wanted_kinds).next().is_none() => {
            return Err(node.error(format!("no kind of piece is left for the argument `{name}`")));
        }
        ("kind", []) => ArgSort::Choice(schema.kinds_in(wanted_kinds).map(|kind| kind.word).collect()),
        ("seat", []) => ArgSort::Seat { rival },
        ("direction", []) => ArgSort::Direction,
        ("number", [low, high]) if bound(low)? <= bound(high)? => ArgSort::Number(bound(low)?, bound(high)?),
        ("item", [pile]) => ArgSort::Item(for_each_seat(schema, pile, Schema::pile_of)?),
        ("choice", [function]) if function.is_function() => {
            among = callback(function)?;
            ArgSort::Computed
        }
        ("choice", [words]) if (1..=10_000).contains(&words.each().len()) => {
            let intern = |word: &Node| schema.words.intern(&word.as_text()?).map_err(|error| word.blame(error));
            let words = words.each().iter().map(intern).collect::<Result<Vec<_>>>()?;
            ArgSort::Choice(text::distinct(words))
        }
        _ => return Err(wrong(node, word)),
    };
    if !optional && earlier.last().is_some_and(|arg| arg.spec.optional) {
        return Err(node.error(format!("`{name}` follows an optional argument, so it must be optional too")));
    }
    Ok(ArgRule { spec: ArgSpec { name: name.into(), sort, secret, optional, conditions }, among, default })
}
