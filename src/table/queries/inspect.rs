//! `inspect`: all that the viewer knows of one cell.

use super::facts::value_facts;
use crate::base::{Result, text};
use crate::board::Cell;
use crate::engine::{Engine, edits};
use crate::mechanics::frontier;
use crate::picture::{Picture, common_lines};
use crate::rules::ArgSort;
use crate::state::{Arg, EdgeSort, Move, PieceId};
use crate::table::reply::CellReport;
use crate::table::{Client, CommandName, Reply, Table};

const MOST_MOVES: usize = 12;

pub fn inspect(table: &Table, client: &Client, name: &str) -> Result<Reply> {
    let engine = table.engine()?;
    let picture = table.picture(client)?;
    if name.is_empty() {
        return Err(CommandName::Inspect.misused());
    }
    let cell = edits::cell(picture.schema(), name)?;
    let (mut notes, could_be) = match picture.seen().piece_at(cell) {
        Some(id) => piece_lines(&picture, id),
        None => (vec!["no piece".into()], None),
    };
    notes.extend(stack_line(&picture, cell));
    let kind = picture.seen().piece_at(cell).and_then(|id| picture.seen().known_kind(id));
    let explained =
        |viewer| kind.map_or(Ok(Vec::new()), |kind| engine.remarks().explain(viewer, picture.schema().kind(kind)));
    let scripts_lines = |viewer| Ok([engine.remarks().describe(viewer, cell)?, explained(viewer)?].concat());
    notes.extend(ground_lines(&picture, cell));
    notes.extend(match picture.is_shared {
        true => common_lines(picture.schema(), scripts_lines)?,
        false => scripts_lines(picture.view.viewer)?,
    });
    if table.shows_moves_to(client) {
        notes.extend(moves_at(engine, cell, picture.is_shared)?);
    }
    Ok(Reply::Cell(CellReport { picture: Box::new(picture), cell, could_be, notes }))
}

/// The lines on a piece and, if it is hidden, the kinds that it could be.
fn piece_lines(picture: &Picture, id: PieceId) -> (Vec<String>, Option<Vec<String>>) {
    let view = &picture.view;
    let schema = picture.schema();
    let piece = picture.state().pieces[id];
    let kind = picture.seen().known_kind(id).map(|kind| schema.kind(kind));
    let mut facts = vec![picture.seen().describe(id)];
    facts.extend(kind.and_then(|kind| kind.rank).map(|rank| format!("rank {rank}")));
    facts.extend(value_facts(view.seen(), id, |_| true));
    if piece.is_large() {
        facts.push(format!(
            "covers {}",
            text::join(picture.state().pieces.cells(&piece).iter().map(|&cell| schema.grid.name(cell)), " ")
        ));
    }
    facts.extend(piece.guise.map(|guise| format!("passes for {}", text::with_article(&schema.kind(guise).title))));
    if kind.is_none_or(|kind| kind.hidden) {
        facts.push(
            if piece.moved && !picture.seen().is_foggy() { "has moved" } else { "has not been seen to move" }.into(),
        );
        if piece.known.covers(schema.all_seats()) {
            facts.push("known to all".into());
        }
    }
    let mut lines = vec![text::with_help(&facts.join(", "), kind.map_or("", |kind| &kind.help))];
    if kind.is_some() {
        return (lines, None);
    }
    let unseen = view.seen().unseen(piece.owner);
    let kinds: Vec<_> = schema.kinds_in(view.seen().could_be(id, &unseen)).collect();
    let counted = kinds.iter().map(|kind| {
        if unseen.count(kind.word) > 1 {
            format!("{}×{}", kind.title, unseen.count(kind.word))
        } else {
            kind.title.clone()
        }
    });
    lines.push(format!("it could be: {}", text::join(counted, ", ")));
    (lines, Some(kinds.iter().map(|kind| kind.name.clone()).collect()))
}

fn stack_line(picture: &Picture, cell: Cell) -> Option<String> {
    let seen = picture.seen();
    let piece = |id| {
        let values = value_facts(seen, id, |_| true);
        if values.is_empty() { seen.describe(id) } else { format!("{} ({})", seen.describe(id), values.join(" ")) }
    };
    let pieces: Vec<String> = seen.stack(cell).map(piece).collect();
    let run =
        |alike: &[String]| if alike.len() > 1 { format!("{}×{}", alike[0], alike.len()) } else { alike[0].clone() };
    let runs = text::join(pieces.chunk_by(|a, b| a == b).map(run), ", ");
    (pieces.len() > 1).then(|| format!("a stack of {}, from the bottom: {runs}", pieces.len()))
}

fn ground_lines(picture: &Picture, cell: Cell) -> Vec<String> {
    let schema = picture.schema();
    let mut lines = Vec::new();
    for key in picture.seen().marks_at(cell) {
        let mark = &schema.marks[key.mark as usize];
        let owner = key.owner.map_or(String::new(), |seat| format!("{}'s ", schema.seat(seat).title));
        lines.push(text::with_help(&format!("{owner}{}", mark.name), &mark.help));
    }
    let across = |sort| {
        picture
            .seen()
            .edges(sort)
            .filter(|&(a, b)| a == cell || b == cell)
            .map(|(a, b)| schema.grid.name(if a == cell { b } else { a }))
            .collect()
    };
    let lists: [(&str, Vec<String>); 4] = [
        ("protected by", picture.protectors(cell).into_iter().filter_map(|id| picture.seen().locate(id)).collect()),
        ("walled off from", across(EdgeSort::Wall)),
        ("linked to", across(EdgeSort::Link)),
        (
            "part of",
            schema.regions.iter().filter(|region| region.cells.contains(cell)).map(|region| region.title()).collect(),
        ),
    ];
    lines.extend(
        lists
            .iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(words, items)| format!("{words} {}", items.join(", "))),
    );
    if !frontier::contains(picture.seen(), cell) {
        lines.push("beyond the frontier".into());
    }
    if !picture.seen().sees_cell(cell) {
        lines.push("out of sight".into());
    }
    lines
}

/// The first few legal moves that begin with a cell. Special ones would tell a room what the mover holds.
fn moves_at(engine: &Engine, cell: Cell, is_for_room: bool) -> Result<Option<String>> {
    let mut found = Vec::new();
    for rule in engine.moves().playable_rules()? {
        let declared = &engine.rules().moves[rule];
        let begins_with_cell =
            declared.args.first().map_or(declared.path.is_some(), |arg| matches!(arg.spec.sort, ArgSort::Cell(_)));
        let start = engine.rules().followed_by(&Move::new(rule), Arg::Cell(cell));
        let is_shown = !is_for_room || declared.special.is_none();
        if is_shown && begins_with_cell && engine.moves().is_admissible(&start)? {
            found.extend(
                engine.moves().first_legal(start, MOST_MOVES + 1)?.iter().map(|action| engine.reader().spell(action)),
            );
        }
    }
    let more = if found.len() > MOST_MOVES { ", …" } else { "" };
    Ok((!found.is_empty()).then(|| format!("legal here: {}{more}", text::join(found.iter().take(MOST_MOVES), ", "))))
}
