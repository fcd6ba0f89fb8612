//! `inspect`: all that the viewer knows of one cell.

use std::ops::ControlFlow::{Break, Continue};

use super::{Reply, Session};
use crate::base::{Result, text};
use crate::game::sandbox;
use crate::moves::ArgSort;
use crate::render::{Picture, json, wrap};
use crate::state::{Arg, Cell, Data, EdgeSort, Move, PieceId};

const MOST_MOVES: usize = 12;

fn with_help(name: &str, help: &str) -> String {
    if help.is_empty() { name.into() } else { format!("{name}. {help}") }
}

/// The lines on a piece and, if it is hidden, the kinds that it could be.
fn piece_lines(picture: &Picture, id: PieceId) -> (Vec<String>, Option<Vec<String>>) {
    let (view, state, schema, piece) = (&picture.view, picture.state(), picture.schema(), picture.state().piece(id));
    let kind = state.known_kind(view.viewer, id).map(|kind| schema.kind(kind));
    let mut facts = vec![state.describe(view.viewer, id)];
    facts.extend(kind.and_then(|kind| kind.rank).map(|rank| format!("rank {rank}")));
    facts.extend(
        view.values(id)
            .map(|(name, value)| format!("{name}={}", state.spell(view.viewer, &Data::Plain(value.clone())))),
    );
    if kind.is_none_or(|kind| kind.hidden) {
        facts.push(if piece.moved { "has moved" } else { "has not been seen to move" }.into());
        facts.extend(piece.known.covers(schema.all_seats()).then(|| "known to all".into()));
    }
    let mut lines = vec![with_help(&facts.join(", "), kind.map_or("", |kind| &kind.help))];
    if kind.is_some() {
        return (lines, None);
    }
    let unseen = view.unseen(piece.owner);
    let kinds: Vec<_> = schema.kinds_in(view.could_be(id, &unseen)).collect();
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

fn ground_lines(picture: &Picture, cell: Cell) -> Vec<String> {
    let (state, schema, viewer) = (picture.state(), picture.schema(), picture.view.viewer);
    let mut lines = Vec::new();
    for key in state.marks_at(viewer, cell) {
        let (mark, owner) = (
            &schema.marks[key.mark as usize],
            key.owner.map_or(String::new(), |seat| format!("{}'s ", schema.seat(seat).title)),
        );
        lines.push(with_help(&format!("{owner}{}", mark.name), &mark.help));
    }
    let located = |id| {
        format!(
            "{} at {}",
            state.describe(viewer, id),
            state.piece(id).cell.map_or(String::new(), |at| schema.grid.name(at))
        )
    };
    let across = |sort| {
        state
            .edges(viewer, sort)
            .filter(|&(a, b)| a == cell || b == cell)
            .map(|(a, b)| schema.grid.name(if a == cell { b } else { a }))
            .collect()
    };
    let lists: [(&str, Vec<String>); 4] = [
        ("protected by", picture.protectors(cell).into_iter().map(located).collect()),
        ("walled off from", across(EdgeSort::Wall)),
        ("linked to", across(EdgeSort::Link)),
        (
            "part of",
            schema
                .regions
                .iter()
                .filter(|region| region.cells.contains(cell))
                .map(|region| region.name.replacen('.', "'s ", 1))
                .collect(),
        ),
    ];
    lines.extend(
        lists
            .iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(words, items)| format!("{words} {}", items.join(", "))),
    );
    lines.extend((!state.sees_cell(viewer, cell)).then(|| "out of sight".into()));
    lines
}

impl Session {
    pub(super) fn inspect(&mut self, name: &str) -> Result<Reply> {
        let (engine, picture, viewer) = (self.engine()?, self.picture()?, self.viewer());
        let (state, schema) = (picture.state(), picture.schema());
        let cell = if name.is_empty() { Err(sandbox::usage("inspect CELL")) } else { sandbox::cell(schema, name) }?;
        let (terrain, piece) = (&schema.terrains[state.terrain(cell) as usize], state.seen_at(viewer, cell));
        let (mut lines, could_be) = piece.map_or((vec!["no piece".into()], None), |id| piece_lines(&picture, id));
        lines.extend(ground_lines(&picture, cell));
        lines.extend(engine.lines(&engine.rules().hooks.describe, viewer, &[cell.into()])?);
        lines.extend(self.moves_at(cell)?);
        let heading = Reply::text(format!("{}: {}", schema.grid.name(cell), with_help(&terrain.name, &terrain.help)));
        let reply = lines.iter().fold(heading, |reply, line| reply.and(wrap("  ", line, self.screen.text_width())));
        let piece = piece.map(|id| json::piece(&picture.view, id));
        Ok(reply
            .field("cell", schema.grid.name(cell))
            .field("terrain", terrain.name.as_str())
            .field("piece", piece)
            .field("could_be", could_be)
            .field("notes", lines))
    }

    /// The first few legal moves that begin with a cell.
    fn moves_at(&self, cell: Cell) -> Result<Option<String>> {
        let (engine, mut found) = (self.engine()?, Vec::new());
        for rule in if self.sees_moves() { engine.playable_rules()? } else { Default::default() } {
            let mut start = Move::new(rule);
            start.push(Arg::Cell(cell));
            let begins_with_cell =
                engine.rules().moves[rule].args.first().is_some_and(|arg| matches!(arg.spec.sort, ArgSort::Cell(_)));
            if begins_with_cell && engine.is_admissible(&start)? {
                let _ = engine.each_legal(start, |action| {
                    found.push(engine.rules().spell(engine.schema(), action));
                    if found.len() > MOST_MOVES { Break(()) } else { Continue(()) }
                })?;
            }
        }
        let more = if found.len() > MOST_MOVES { ", …" } else { "" };
        Ok((!found.is_empty())
            .then(|| format!("legal here: {}{more}", text::join(found.iter().take(MOST_MOVES), ", "))))
    }
}
