//! Kinds of piece, and a variant's `[army]` and `[pieces.KIND]`.

use super::helpers::{amend, at_most, insist_on_grid, is_army};
use super::reader::Reader;
use super::{looks, patterns, script, storage};
use crate::base::{Error, Result, text};
use crate::board::{Direction, Extent};
use crate::mechanics::{Patterns, Reach, Reaches};
use crate::script::bind;
use crate::state::{Data, Kind, MOST_KINDS, Portrait, Schema, VarSpec, Visibility, lookup};
use crate::variant::{Board, Item, Node, read_size};

const LARGEST_COUNT: i64 = 100_000;
const LONGEST_SIDE_OF_A_PIECE: i32 = 32;

fn name_of(kind: &Node) -> &str {
    kind.get("name").and_then(|name| name.text().ok()).unwrap_or("")
}

fn find(kinds: &[Node], name: &str, asker: &Node, advice: &str) -> Result<usize> {
    let names = kinds.iter().map(name_of);
    text::position(names.clone(), name)
        .ok_or_else(|| asker.error(format!("{}{advice}", text::unknown("kind of piece", name, names))))
}

/// A new kind that starts as a copy of another, and counts as one for `piece:is`.
fn copy(kinds: &[Node], like: &Node, name: &Node) -> Result<Node> {
    let original = &kinds[find(kinds, like.text()?, like, "")?];
    let mut tags: Vec<Node> =
        ["tags", "inherited"].into_iter().filter_map(|key| original.get(key)).flat_map(Node::each).cloned().collect();
    tags.push(Node::text_of("tags", name_of(original)));
    let mut kind = original.clone();
    for key in ["title", "count", "help", "symbol", "letter", "picture"] {
        kind.remove(key);
    }
    kind.overlay(&name.under("name"));
    kind.overlay(&Node { item: Item::Table(tags, Vec::new()), ..like.clone() }.under("inherited"));
    Ok(kind)
}

fn change(kind: &mut Node, top: &Node) {
    if top.get("symbol").is_some() {
        kind.remove("letter");
    }
    amend(kind, top);
    kind.remove("like");
}

fn lay_pieces(reader: &Reader, kinds: &mut Vec<Node>, layer: &Node) -> Result<()> {
    for (name, top) in layer.entries()? {
        let own_name = top.text_here("name", name);
        let is_defined = ["symbol", "count"].iter().all(|key| top.get(key).is_some());
        let index = match (
            find(kinds, name, top, " (a new kind needs `like`, or a `symbol` and a `count`)"),
            top.get("like"),
        ) {
            (Ok(index), None) => index,
            (Ok(_), Some(like)) => {
                return Err(like.error(format!("`{name}` is a kind already, and `like` makes a new one")));
            }
            (Err(unknown), None) if !is_defined => return Err(unknown),
            (Err(_), like) => {
                kinds.push(like.map_or_else(|| Ok(own_name.under("name")), |like| copy(kinds, like, &own_name))?);
                at_most(kinds, MOST_KINDS, "kinds of piece").map_err(|error| top.blame(error))?;
                kinds.len() - 1
            }
        };
        let mut changes = top.name_as_title()?;
        for later in reader.ages.overrides_after(top).filter(|node| &*node.key == "piece" && node.is_called(name)) {
            changes.give_way_to(later);
        }
        change(&mut kinds[index], &changes);
    }
    Ok(())
}

/// An army is whole: kinds that it leaves out have no pieces, unless a house rule or its own file counts them.
fn lay_army(reader: &Reader, kinds: &mut [Node], army: &Node, brought: &[usize]) -> Result<()> {
    let is_counted_later = |kind: &Node| {
        let counts_it = |node: &Node| node.is_called(name_of(kind)) && node.get("count").is_some();
        reader.ages.overrides_after(army).any(counts_it)
    };
    for (index, kind) in kinds.iter_mut().enumerate() {
        let is_counted_elsewhere = kind.get("count").is_some_and(|count| count.file() != army.file());
        if is_counted_elsewhere && !brought.contains(&index) && !is_counted_later(kind) {
            kind.remove("count");
        }
    }
    for (key, value) in army.entries()? {
        let counts: Vec<(&String, Node)> = match value.entries() {
            Ok(counts) => counts.iter().map(|(name, count)| (name, count.under(key))).collect(),
            Err(_) => vec![(key, value.clone())],
        };
        for (name, count) in counts {
            let kind = &mut kinds[find(kinds, name, &count, "")?];
            if !is_counted_later(kind) {
                kind.overlay(&count.under("count"));
            }
        }
    }
    Ok(())
}

fn counts(schema: &Schema, node: Option<&Node>) -> Result<Vec<u32>> {
    let mut counts = vec![0; schema.seats.len()];
    match node {
        Some(by_seat) if by_seat.is_table() => {
            for (seat, count) in by_seat.entries()? {
                counts[schema.find_seat(seat).map_err(|error| count.blame(error))?.index()] =
                    count.number(0..=LARGEST_COUNT)? as u32;
            }
        }
        Some(count) => counts.fill(count.number(0..=LARGEST_COUNT)? as u32),
        None => {}
    }
    Ok(counts)
}

fn size(schema: &Schema, node: &Node) -> Result<Extent> {
    let size = read_size(node)?;
    let board = schema.grid.extent();
    if size == Extent::ONE {
        return Ok(size);
    }
    insist_on_grid(schema, node, "size")?;
    if schema.grid.is_absent() {
        return Err(node.error(format!("a piece's `size` is for a board, and {}", Board::NO_SHAPE)));
    }
    if size.longest_side() > LONGEST_SIDE_OF_A_PIECE {
        return Err(
            node.blame(Error::limit(format!("a piece covers at most {LONGEST_SIDE_OF_A_PIECE} columns and rows")))
        );
    }
    if size.columns > board.columns || size.rows > board.rows {
        return Err(node.error(format!("a piece of size {size} does not fit on a board of {board}")));
    }
    Ok(size)
}

fn add_piece_var(reader: &Reader, schema: &mut Schema, name: &str, node: &Node, start: Option<Data>) -> Result<()> {
    if bind::YIELDING.contains(&name) {
        reader.runtime.classes.give_way(&reader.runtime.vm, &bind::PIECE, name)?;
    } else if bind::PIECE.member_names().any(|member| member == name) {
        return Err(node.error(format!("every piece has `{name}` already; give the value another name")));
    }
    let var = storage::var(name, node, Visibility::Known)?;
    schema.piece_vars.push(VarSpec { start: start.unwrap_or(var.start.clone()), ..var });
    at_most(&schema.piece_vars, 200, "piece values").map_err(|error| node.blame(error))
}

fn kind_nodes(reader: &Reader) -> Result<Vec<Node>> {
    let mut kinds = Vec::<Node>::new();
    let mut brought = Vec::new();
    for declared in reader.named("piece")? {
        let mut kind = declared.node.clone();
        if let Some((like, name)) = declared.node.get("like").zip(declared.node.get("name")) {
            kind = copy(&kinds, like, name)?;
            change(&mut kind, &declared.node);
        }
        if declared.script != reader.game().name {
            brought.push(kinds.len());
        }
        kinds.push(kind);
        at_most(&kinds, MOST_KINDS, "kinds of piece").map_err(|error| declared.node.blame(error))?;
    }
    for layer in reader.variant.layers("pieces") {
        if is_army(layer) {
            lay_army(reader, &mut kinds, layer, &brought)?
        } else {
            lay_pieces(reader, &mut kinds, layer)?
        }
    }
    Ok(kinds)
}

/// A piece that goes by its facing must start with one that the board has.
fn check_facing(schema: &Schema, kind: &Kind, patterns: &Patterns) -> Result<()> {
    let Some(Data::Plain(start)) = patterns.facing().map(|index| &kind.values[index]) else { return Ok(()) };
    match start.text().and_then(Direction::parse).filter(|&way| schema.grid.tiling().offset(way).is_none()) {
        Some(way) => Err(Error::script(schema.grid.tiling().no_such_way(way.name()))),
        None => Ok(()),
    }
}

/// Whether it is `attacks = "moves"`. In a game that has that, a kind which gives no `attacks` has it too.
fn stands_for_moves(attacks: &Node) -> bool {
    attacks.text().is_ok_and(|word| text::fold(word) == "moves")
}

/// It gives each kind's `picture` too, which is read later.
pub fn read(reader: &Reader, schema: &mut Schema) -> Result<(Reaches, Vec<Option<Node>>)> {
    let mut nodes = kind_nodes(reader)?;
    for (name, node) in script::gather(&reader.scripts, "variable", |script| script.piece_vars)? {
        add_piece_var(reader, schema, name, node, None)?;
    }
    for values in nodes.iter().filter_map(|kind| kind.get("values")) {
        for (name, node) in values.entries()? {
            if schema.piece_vars.iter().all(|var| var.name != *name) {
                add_piece_var(reader, schema, name, node, Some(Data::NIL))?;
            }
        }
    }
    let do_moves_attack = nodes.iter().filter_map(|kind| kind.get("attacks")).any(stands_for_moves);
    let mut moves = Vec::new();
    let mut attacks = Vec::new();
    let mut protects = Vec::new();
    let mut portraits = Vec::new();
    for node in &mut nodes {
        let inherited = node.remove("inherited").map_or(Ok(Vec::new()), |tags| tags.names())?;
        let mut fields = node.fields()?;
        let name = fields.require("name")?.name()?.to_owned();
        let mut values: Vec<Data> = schema.piece_vars.iter().map(|var| var.start.clone()).collect();
        for (value, start) in fields.entries("values")? {
            values[lookup(&schema.piece_vars, value)?] = storage::var(value, start, Visibility::Known)?.start;
        }
        let shown = |shows: &Node| lookup(&schema.piece_vars, shows.text()?).map_err(|error| shows.blame(error));
        let (look, seat_looks) = looks::kind_looks(&mut fields, &name)?;
        let kind = Kind {
            word: schema.words.intern(&name)?,
            title: reader.title(fields.get("title"), &name)?,
            help: fields.text("help")?.unwrap_or_default(),
            look,
            seat_looks,
            portrait: Portrait::None,
            shows: fields.get("shows").map(shown).transpose()?,
            rank: fields.get("rank").map(Node::real).transpose()?,
            worth: fields.get("worth").map(Node::real).transpose()?,
            size: fields.get("size").map_or(Ok(Extent::ONE), |node| size(schema, node))?,
            counts: counts(schema, fields.get("count"))?,
            hidden: fields.flag("hidden")?.unwrap_or(false),
            tags: [fields.get("tags").map_or(Ok(Vec::new()), Node::names)?, inherited].concat(),
            traits: fields.get("traits").map_or(Ok(Data::list([])), |traits| traits.entries().and(traits.data()))?,
            values,
            name,
        };
        let own_moves = patterns::read_with_manoeuvres(schema, fields.each("moves"), fields.entries("manoeuvres")?)?;
        attacks.push(if fields.get("attacks").map_or(do_moves_attack, stands_for_moves) {
            own_moves.as_attacks(&schema.grid)
        } else {
            patterns::read(schema, fields.each("attacks"), false)?
        });
        if kind.size != Extent::ONE && own_moves.rays().iter().any(|ray| ray.hurdle.is_some()) {
            return Err(node.error("a piece that covers several cells cannot `hop`"));
        }
        moves.push(own_moves);
        portraits.push(fields.get("picture").cloned());
        protects.push(patterns::read(schema, fields.each("protects"), false)?);
        for patterns in [&moves, &attacks, &protects].into_iter().filter_map(|all| all.last()) {
            check_facing(schema, &kind, patterns).map_err(|error| node.blame(error))?;
        }
        fields.get("like");
        fields.finish()?;
        schema.has_large_pieces |= kind.size != Extent::ONE;
        schema.kinds.push(kind);
    }
    let is_public = |var: &VarSpec| matches!(var.visible, Visibility::All | Visibility::Known);
    let is_protection_public = schema.kinds.iter().all(|kind| !kind.hidden) && schema.piece_vars.iter().all(is_public);
    let [moves, attacks, protects] = [moves, attacks, protects].map(Reach::new);
    Ok((Reaches { moves, attacks, protects, is_protection_public }, portraits))
}
