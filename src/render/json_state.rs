//! A position as JSON, as one viewer sees it.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use crate::board::{Points, Tiling, Wrap};
use crate::engine::StatusLine;
use crate::picture::Picture;
use crate::state::{Data, EdgeSort, MarkKey, PieceId, PileId, Schema, Seat, Value, View, Word};

#[derive(Serialize)]
pub struct StateJson<'a> {
    variant: &'a str,
    viewer: &'a str,
    seats: Vec<&'a str>,
    phase: &'a str,
    round: u32,
    to_move: Option<&'a str>,
    result: Option<ResultJson<'a>>,
    board: BoardJson<'a>,
    pieces: Vec<PieceJson<'a>>,
    marks: Vec<MarkJson<'a>>,
    /// A hidden item is null, and so is a pile whose size is secret.
    piles: IndexMap<&'a str, Option<Vec<Option<String>>>>,
    /// For each pile that has any, the items that the viewer has ruled out and cannot place elsewhere.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    ruled_out: IndexMap<&'a str, Vec<String>>,
    /// For each seat whose player began in another, that seat.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    began_as: IndexMap<&'a str, &'a str>,
    vars: IndexMap<String, ValueJson>,
    status: &'a [StatusLine],
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct ResultJson<'a> {
    winners: Vec<&'a str>,
    reason: &'a str,
}

#[derive(Serialize)]
struct BoardJson<'a> {
    columns: i32,
    rows: i32,
    first_row: i32,
    /// These two are left out for plain squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<IndexMap<&'a str, [f64; 2]>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stacks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    frontier: Option<i32>,
    holes: Vec<String>,
    /// Of the cells that are not plain land.
    terrain: IndexMap<String, &'a str>,
    walls: Vec<[String; 2]>,
    links: Vec<[String; 2]>,
}

#[derive(Serialize)]
pub struct PieceJson<'a> {
    at: Option<String>,
    owner: Option<&'a str>,
    kind: Option<&'a str>,
    attrs: IndexMap<&'a str, ValueJson>,
    /// If it covers more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passes_for: Option<&'a str>,
}

#[derive(Serialize)]
struct MarkJson<'a> {
    at: String,
    name: &'a str,
    owner: Option<&'a str>,
}

/// What a variable holds. A cell or a seat is its name.
#[derive(Serialize)]
#[serde(untagged)]
enum ValueJson {
    Nil,
    Whole(i64),
    Real(f64),
    Truth(bool),
    Text(String),
    Piece { piece_at: Option<String> },
    List(Vec<ValueJson>),
    Table(BTreeMap<String, ValueJson>),
}

pub(super) fn seat_name(schema: &Schema, seat: Option<Seat>) -> Option<&str> {
    seat.map(|seat| &*schema.seat(seat).name)
}

fn cell_of(view: &View, piece: PieceId) -> Option<String> {
    view.state.pieces[piece].cell.map(|cell| view.state.grid().name(cell))
}

impl<'a> StateJson<'a> {
    pub fn of(picture: &'a Picture, seed: Option<u64>) -> Self {
        let view = &picture.view;
        let state = picture.state();
        let schema = picture.schema();
        let seen = picture.seen();
        let result = state.order.final_verdict().map(|verdict| ResultJson {
            winners: verdict.winners.iter().map(|seat| &*schema.seat(seat).name).collect(),
            reason: &verdict.reason,
        });
        let mark = |key: MarkKey| MarkJson {
            at: schema.grid.name(key.cell),
            name: &schema.marks[key.mark as usize].name,
            owner: seat_name(schema, key.owner),
        };
        let item = |&word: &Word| (word != Word::HIDDEN).then(|| schema.words.text(word).to_string());
        let items = |pile: PileId| seen.items(pile).map(|items| items.iter().map(item).collect());
        let absent = |pile| seen.ruled_out(pile).iter().filter_map(item).collect::<Vec<_>>();
        let ruled_out = schema.piles.iter().enumerate().map(|(pile, spec)| (&*spec.name, absent(pile)));

        let name = |seat| &*schema.seat(seat).name;
        Self {
            ruled_out: ruled_out.filter(|(_, items)| !items.is_empty()).collect(),
            began_as: state.order.seating().changed().map(|(seat, player)| (name(seat), name(player))).collect(),
            variant: &picture.variant,
            viewer: schema.viewer_name(view.viewer),
            seats: schema.seats.iter().map(|seat| &*seat.name).collect(),
            phase: &schema.phase(state.turn().phase).name,
            round: state.turn().round,
            to_move: seat_name(schema, state.to_move()),
            result,
            board: BoardJson::of(picture),
            pieces: seen.pieces(None).map(|id| PieceJson::of(view, id)).collect(),
            marks: seen.marks().map(mark).collect(),
            piles: schema.piles.iter().enumerate().map(|(pile, spec)| (&*spec.name, items(pile))).collect(),
            vars: view.vars().map(|(name, value)| (name, ValueJson::of(view, value))).collect(),
            status: &picture.status,
            seed,
        }
    }
}

fn name_unless_usual<T: Default + PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
    names.iter().find(|(_, named)| *named == value && value != T::default()).map(|(name, _)| *name)
}

impl<'a> BoardJson<'a> {
    fn of(picture: &'a Picture) -> Self {
        let state = picture.state();
        let grid = picture.grid();
        let rough = grid.cells().iter().filter(|&cell| state.terrain(cell) != 0);
        let edges = |sort| picture.seen().edges(sort).map(|(a, b)| [grid.name(a), grid.name(b)]).collect();
        let site = |points: &'a Points, cell| (points.name(cell), [points.site(cell).x, points.site(cell).y]);
        Self {
            points: grid.points().map(|points| points.cells().map(|cell| site(points, cell)).collect()),
            stacks: state.schema.has_stacks,
            frontier: state.schema.frontier,
            columns: grid.extent().columns,
            rows: grid.extent().rows,
            first_row: grid.row_number(0),
            grid: name_unless_usual(&Tiling::NAMES, grid.tiling()),
            wrap: name_unless_usual(&Wrap::NAMES, grid.shape().wrap),
            holes: grid.holes().map(|cell| grid.name(cell)).collect(),
            terrain: rough.map(|cell| (grid.name(cell), &*state.schema.terrain(state.terrain(cell)).name)).collect(),
            walls: edges(EdgeSort::Wall),
            links: edges(EdgeSort::Link),
        }
    }
}

impl<'a> PieceJson<'a> {
    pub(super) fn of(view: &'a View, id: PieceId) -> Self {
        let schema = &view.state.schema;
        let piece = &view.state.pieces[id];
        let cells = || view.state.pieces.cells(piece).into_iter().map(|cell| schema.grid.name(cell)).collect();
        Self {
            cells: piece.is_large().then(cells),
            passes_for: piece.guise.map(|kind| &*schema.kind(kind).name),
            at: cell_of(view, id),
            owner: seat_name(schema, view.state.pieces[id].owner),
            kind: view.seen().known_kind(id).map(|kind| &*schema.kind(kind).name),
            attrs: view.values(id).map(|(name, value)| (name, ValueJson::of(view, value))).collect(),
        }
    }
}

impl ValueJson {
    fn of(view: &View, value: &Value) -> Self {
        Self::of_data(view, &view.state.vars.export(value))
    }

    fn of_data(view: &View, data: &Data) -> Self {
        let key = |key: &Value| match key {
            Value::Piece(id) => format!("piece at {}", cell_of(view, *id).as_deref().unwrap_or("?")),
            _ => view.seen().spell(&Data::Plain(key.clone())),
        };
        match data {
            Data::Plain(Value::Nil) => Self::Nil,
            Data::Plain(Value::Int(whole)) => Self::Whole(*whole),
            Data::Plain(Value::Real(real)) => Self::Real(real.0),
            Data::Plain(Value::Bool(truth)) => Self::Truth(*truth),
            Data::Plain(Value::Piece(id)) => Self::Piece { piece_at: cell_of(view, *id) },
            Data::Plain(_) => Self::Text(view.seen().spell(data)),
            Data::Table(entries) if Data::is_list(entries) => {
                Self::List(entries.iter().map(|(_, item)| Self::of_data(view, item)).collect())
            }
            Data::Table(entries) => {
                Self::Table(entries.iter().map(|(name, item)| (key(name), Self::of_data(view, item))).collect())
            }
        }
    }
}
